"""How long a method may take, once it has used up a limit. Without this, a loop costs minutes."""

from collections import Counter
from dataclasses import dataclass, field

from grader.judge.failures import CallFailed

# A method that has stalled gets this share of the limit. If it has ever returned, it gets this
# many tries in each check, and otherwise one.
_STALLED_SHARE = 0.1
_MOST_STALLS = 3


@dataclass
class StallRecord:
    """Which methods of one submission have ever stalled, and which have ever returned."""

    stalled: set[str] = field(default_factory=set)
    returned: set[str] = field(default_factory=set)

    def has_stalled(self, owner: str) -> bool:
        return any(each.partition(".")[0] == owner for each in self.stalled)


class Stalls:
    """Those of one run of one check."""

    def __init__(self, record: StallRecord, seconds: float, stand_ins: frozenset[str]) -> None:
        self._record = record
        self._seconds = seconds
        self._stand_ins = stand_ins
        self._counts: Counter[str] = Counter()
        self._failures: dict[str, CallFailed] = {}

    def add(self, member: str, failure: CallFailed) -> None:
        self._record.stalled.add(member)
        self._counts[member] += 1
        self._failures[member] = failure

    def time_limit(self, member: str) -> float:
        """Give a method's limit, or raise its last failure again if it has no try left."""
        if member not in self._record.stalled:
            return self._seconds
        if self._counts[member] >= (_MOST_STALLS if member in self._record.returned else 1):
            earlier = self._failures[member]
            raise CallFailed(earlier.summary, earlier.problem, at=member)
        has_stand_in = self._stand_ins & {member, member.partition(".")[0]}
        return self._seconds if has_stand_in else self._seconds * _STALLED_SHARE
