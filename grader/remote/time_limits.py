"""How long a call may take. Without shorter limits after a timeout, a loop would cost minutes."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from grader.errors import NotGradable
from grader.remote.failures import CallFailed
from grader.rubric.model import Limits

# A method that has timed out gets this share of the limit. If it has ever returned, it gets this
# many tries in each check, and otherwise one.
_SHARE_AFTER_TIMEOUT = 0.1
_MOST_TRIES = 3


class SubmissionTimes:
    """The time that one submission has taken, and which of its methods have timed out."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.timed_out: set[str] = set()
        self._returned: set[str] = set()
        self._started = time.monotonic()

    def restart_clock(self) -> None:
        self._started = time.monotonic()

    def begin_again(self) -> None:
        self.timed_out, self._returned = set(), set()
        self.restart_clock()

    def check_total(self) -> None:
        """Stop grading code that is slow in every call, though never past a call's own limit."""
        if time.monotonic() - self._started > self.limits.submission_seconds:
            raise NotGradable(
                f"Grading took over {self.limits.submission_seconds:g} seconds (the limit "
                "submission_seconds), though no single call went past its own limit."
            )

    def record_timeout(self, member: str) -> None:
        self.timed_out.add(member)

    def record_returns(self, members: Iterable[str]) -> None:
        self._returned.update(members)

    def tries_for(self, member: str) -> int:
        return _MOST_TRIES if member in self._returned else 1

    def has_timed_out(self, owner: str) -> bool:
        return any(member.partition(".")[0] == owner for member in self.timed_out)

    @contextmanager
    def without_lasting_effect(self) -> Iterator[None]:
        before = set(self.timed_out)
        yield
        self.timed_out = before


class TimeLimits:
    """The time limits for one run of one check, shortened for methods that have timed out."""

    def __init__(self, times: SubmissionTimes, stand_ins: frozenset[str]) -> None:
        self._times = times
        self._stand_ins = stand_ins
        self._counts: Counter[str] = Counter()
        self._failures: dict[str, CallFailed] = {}

    def record_timeout(self, member: str, failure: CallFailed) -> None:
        self._times.record_timeout(member)
        self._counts[member] += 1
        self._failures[member] = failure

    def renew_tries(self) -> None:
        self._counts.clear()

    def seconds_for(self, *members: str) -> float:
        """Return the methods' shortest limit. One that has no try left raises its last failure."""
        self._times.check_total()
        if self._times.timed_out.isdisjoint(members):
            return self._times.limits.cpu_seconds
        return min(map(self._shortened, members))

    def _shortened(self, member: str) -> float:
        seconds = self._times.limits.cpu_seconds
        if member not in self._times.timed_out:
            return seconds
        if self._counts[member] >= self._times.tries_for(member):
            earlier = self._failures[member]
            raise CallFailed(earlier.summary, earlier.problem, at=member)
        has_stand_in = self._stand_ins & {member, member.partition(".")[0]}
        return seconds if has_stand_in else seconds * _SHARE_AFTER_TIMEOUT
