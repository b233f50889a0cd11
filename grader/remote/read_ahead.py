"""Fetches a long iteration's items in batches, since a round trip for each would take a minute.

That runs the student's iterator further than the check has asked. If the check could notice, the
run is given up, and is made again one item at a time.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from grader.contract.messages import Results
from grader.contract.values import are_json_scalars
from grader.languages.calls import Call
from grader.remote.connection import Connection, Exchange

# So many items in a row are fetched singly, and then so many at a time.
_BATCH = 1000


class ReadTooFar(BaseException):
    """Ends a run of a check whose outcome reading ahead may have changed."""


class ReadAhead:
    def __init__(self) -> None:
        # Only whoever can run the check again switches this on.
        self.is_on = False
        self.went_too_far = False
        self._call: Call | None = None
        self._in_a_row = 0
        self._fetched: deque[Exchange] = deque()

    def forget(self) -> None:
        self._call, self._in_a_row = None, 0
        self._fetched.clear()

    def before_other_call(self) -> None:
        if self._fetched:
            self._give_up()
        self._call = None

    def next_item(
        self, call: Call, connection: Connection, send: Callable[[list[Call]], Exchange]
    ) -> Exchange:
        """Return the exchange for a call of `__next__`, as if it had been sent alone."""
        is_same = self._call is not None and self._call.subject is call.subject
        if is_same and self._fetched:
            return self._fetched.popleft()
        in_a_row = self._in_a_row if is_same else 0
        is_batch = self.is_on and in_a_row >= _BATCH
        exchange = send([call] * (_BATCH if is_batch else 1))
        results = exchange.results
        is_plain = are_json_scalars(results.values) and not exchange.involved_the_check
        self._call = call
        self._in_a_row = in_a_row + 1 if is_plain and not results.problem else 0
        if not is_batch:
            return exchange
        if results.problem and results.problem.needs_new_worker:
            connection.worker.stop(results.problem)
        if connection.worker.end or not is_plain:
            self._give_up()
        self._fetched.extend(_one_by_one(exchange))
        return self._fetched.popleft()

    def _give_up(self) -> NoReturn:
        self.went_too_far = True
        self.forget()
        raise ReadTooFar


def _one_by_one(batch: Exchange) -> list[Exchange]:
    results = batch.results
    share = batch.bytes_received // max(1, len(results.values))
    singles = [
        Exchange(Results(values=[value], location=results.location), batch.codec, share, False)
        for value in results.values
    ]
    if results.problem or not singles:
        singles.append(replace(batch, results=replace(results, values=[]), bytes_received=0))
    return singles
