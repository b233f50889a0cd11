"""Makes a test's next calls ahead of it, as a run on an earlier submission foretells them.

A loop such as `ring.turn(); str(ring)` then takes one round trip, and not one for each call. Only
calls without arguments go ahead, so the worker sees none of the test's values early. A test that
fails, or could have noticed, must be run again without a forecast.
"""

from collections import deque
from collections.abc import Callable
from itertools import groupby
from typing import Any

from grader.contract.actions import Action
from grader.languages.calls import Call, Link
from grader.remote.connection import Connection, Exchange
from grader.remote.read_ahead import ReadTooFar

# A test that would save fewer trips is not worth the risk of a second run.
_FEWEST_TRIPS_SAVED = 10
_LONGEST_SERIES = 500

# A call without arguments: its action and its name.
Bare = tuple[Action, str]
# Each series of such calls on one object, by the number of calls that the test makes before it.
Plan = dict[int, list[Bare]]
# Makes calls in one request, and returns their answers. None if single calls might go otherwise.
SendAhead = Callable[[Connection, list[Call]], list[Any] | None]


class Forecast:
    """Follows one run of a test, and records it for the next."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # Each call so far. It has its object only if it could have been made ahead.
        self._calls: list[tuple[Link | None, Bare]] = []
        self._answers: deque[tuple[Bare, Any]] = deque()
        self._subject: Link | None = None
        self._bytes_received = 0
        self._has_missed = False
        self.was_used = False

    @property
    def came_true(self) -> bool:
        """Whether the test has asked for just the calls that were made ahead of it."""
        return not (self._has_missed or self._answers)

    def has_answer(self, call: Call, connection: Connection, send: SendAhead) -> bool:
        """Return whether a call is answered ahead. If it begins a series, that is sent now."""
        if self._answers:
            is_next = call.subject is self._subject and _bare(call) == self._answers[0][0]
            is_untouched = connection.worker.bytes_received == self._bytes_received
            self._has_missed |= not (is_next and is_untouched and connection.shares_nothing)
        elif not self._has_missed:
            series = self._plan.get(len(self._calls))
            if series and _bare(call) == series[0] and connection.shares_nothing:
                self._send(series, call, connection, send)
        if self._has_missed:
            # The test may catch this, so each of its later calls raises it too.
            raise ReadTooFar
        return bool(self._answers)

    def take_answer(self) -> Any:
        bare, value = self._answers.popleft()
        self._calls.append((self._subject, bare))
        return value

    def note(self, call: Call, exchange: Exchange) -> None:
        """Record a call that was made singly."""
        could_go_ahead = exchange.is_plain and _bare(call) is not None
        self._calls.append((call.subject if could_go_ahead else None, (call.action, call.name)))

    def next_plan(self) -> Plan:
        """Return the plan for a run that goes as this one did."""
        plan, start = {}, 0
        for subject, group in groupby(self._calls, key=lambda entry: entry[0]):
            calls = [bare for _, bare in group]
            if subject and len(calls) > 1:
                for offset in range(0, len(calls), _LONGEST_SERIES):
                    plan[start + offset] = calls[offset : offset + _LONGEST_SERIES]
            start += len(calls)
        trips_saved = sum(map(len, plan.values())) - len(plan)
        return plan if trips_saved >= _FEWEST_TRIPS_SAVED else {}

    def _send(
        self, series: list[Bare], first: Call, connection: Connection, send: SendAhead
    ) -> None:
        # It is a miss until the answers are in, since a callback may raise on the way.
        self.was_used = self._has_missed = True
        calls = {
            (action, name): first.replace(action=action, method=name, name=name)
            for action, name in set(series)
        }
        if answers := send(connection, [calls[bare] for bare in series]):
            self._answers.extend(zip(series, answers, strict=True))
            self._subject, self._bytes_received = first.subject, connection.worker.bytes_received
            self._has_missed = False


def _bare(call: Call) -> Bare | None:
    return None if call.arguments or call.keywords else (call.action, call.name)
