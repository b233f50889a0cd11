"""Sends a session's calls to its worker within their time limits, and reads the answers."""

from collections import Counter

from grader.contract.messages import Measure, Results
from grader.contract.names import TEXT
from grader.contract.problems import Problem
from grader.files.storage import MB
from grader.languages.calls import Call, Link
from grader.remote.call_problems import members_of
from grader.remote.connection import Connection, Exchange
from grader.remote.console import Console
from grader.remote.exceptions import RaisedErrors
from grader.remote.failures import Blocked, Failure
from grader.remote.files import SharedFiles
from grader.remote.log import CallLog
from grader.remote.read_ahead import ReadAhead
from grader.remote.settings import Settings
from grader.remote.time_limits import TimeLimits

# Past either, a check that lists an iterator's items would wait, or fill the memory, for nothing.
_MOST_ITEMS = 100_000
_MOST_ITEM_BYTES = 32 * MB
_COST_OF_AN_ITEM = _MOST_ITEM_BYTES // _MOST_ITEMS


class Sender:
    def __init__(
        self,
        settings: Settings,
        *,
        log: CallLog,
        console: Console,
        files: SharedFiles,
        errors: RaisedErrors,
        time_limits: TimeLimits,
        read_ahead: ReadAhead,
    ) -> None:
        self._settings = settings
        self._log = log
        self._console = console
        self._files = files
        self._errors = errors
        self._time_limits = time_limits
        self._read_ahead = read_ahead
        self._item_costs: Counter[Link | None] = Counter()
        # Whether to notice a method that prints its text in place of returning it.
        self.is_traced = False

    def send(
        self, connection: Connection, calls: list[Call], measure: Measure, captures: bool
    ) -> Exchange:
        members = members_of(calls)
        self._read_ahead.before_other_call()
        try:
            if end := connection.worker.end:
                # The object died with its worker, of a problem that has been reported already.
                raise Blocked(f"The submission {end.in_words()}")
            seconds = self._time_limits.seconds_for(*members)
        except Failure as failure:
            if calls and calls[-1].action != "declared":
                self._errors.raise_fatal(failure)
            raise
        if self._files.has_temporary_folder:
            self._files.hand_over()
        asks_for_text = self.is_traced and bool(calls) and calls[-1].method == TEXT
        watches_text = asks_for_text and not self._console.is_followed
        exchange = connection.send(calls, seconds, measure, captures or watches_text)
        has_printed = watches_text and _prints_its_text(exchange.results)
        self._log.trail.printed_its_text = calls[-1].member if has_printed else None
        if exchange.results.problem is None:
            self._settings.times.record_returns(members)
        return exchange

    def read(self, connection: Connection, exchange: Exchange, calls: list[Call]) -> Problem | None:
        """Decode the answers, and return whatever has gone wrong."""
        unreadable = connection.read(exchange, calls)
        if problem := exchange.results.problem or unreadable:
            return problem
        if len(exchange.results.values) != len(calls):
            return Problem("garbled")
        if calls and _takes_item(last := calls[-1]):
            self._item_costs[last.subject] += max(exchange.bytes_received, _COST_OF_AN_ITEM)
            if self._item_costs[last.subject] > _MOST_ITEM_BYTES:
                return Problem("endless")
        return None

    def may_pass_item_limit(self, calls: list[Call], exchange: Exchange) -> bool:
        """Count the items that calls made ahead on one object took, erring on the high side."""
        subject = calls[0].subject
        if items := sum(map(_takes_item, calls)):
            self._item_costs[subject] += exchange.bytes_received + items * _COST_OF_AN_ITEM
        return self._item_costs[subject] > _MOST_ITEM_BYTES


def _prints_its_text(results: Results) -> bool:
    """Return whether a call for an object's text printed something, and returned no text."""
    if results.problem:
        is_blank = "returned non-string (type NoneType)" in results.problem.text
    else:
        is_blank = not "".join(str(value or "") for value in results.values[-1:]).strip()
    return is_blank and bool(results.printed and results.printed.out.strip())


def _takes_item(call: Call) -> bool:
    """Return whether a call is a step of an iteration. Indexing may be one too."""
    if call.name == "__getitem__":
        return bool(call.arguments) and type(call.arguments[0]) is int
    return (call.name or call.method) == "__next__"
