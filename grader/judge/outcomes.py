"""Gathers what each check found into one outcome for each criterion."""

from collections import Counter, defaultdict
from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from grader.files.text import counted
from grader.remote.failures import CallFailed, Failure
from grader.remote.log import Trail
from grader.result.findings import Outcome
from grader.result.model import Evidence

_PRECEDENCE = {"failed": 0, "blocked": 1, "review": 2, "partial": 3}
# The suspect of a failure that could come from any of the code.
ANYWHERE = "*"


class Blame(NamedTuple):
    """Where the fault behind a failure lies, in classes and methods: "Class" or "Class.method"."""

    # The one that failed. If its object is not declared, also the method that gave that out.
    culprits: tuple[str, ...]
    # Wherever the fault may really be, since one method can spoil an object for the next.
    suspects: frozenset[str]
    # All that the example used.
    used: frozenset[str]
    # The culprit left its object wrongly stored, which other calls may trip over.
    is_in_storage: bool = False


class Case(NamedTuple):
    """Which of a check's cases failed."""

    # A property's example, and those that passed.
    example: bytes | None = None
    passing: tuple[bytes, ...] = ()
    # It is the case that `shrinks_to` gives.
    is_smaller: bool = False


_UNKNOWN = Blame((), frozenset([ANYWHERE]), frozenset())


class ExplainedFailure(Failure):
    """A failure with its evidence, taken while the calls that led to it were still in the log."""

    def __init__(
        self, failure: Failure, outcome: Outcome, blame: Blame = _UNKNOWN, calls: int = 0
    ) -> None:
        super().__init__(failure.summary, credit=failure.credit)
        self.failure = failure
        self.outcome = outcome
        self.blame = blame
        # How many calls led to it.
        self.calls = calls
        self.case = Case()
        self.trail = Trail()
        # Whether running it again, traced, could tell more.
        self.is_traceable = False
        # Whether its line is that of an exception or a trap, or is the check's own choice.
        self.has_exact_line = False

    @property
    def is_slow(self) -> bool:
        """Whether it went past a limit, which makes it costly to repeat."""
        return isinstance(self.failure, CallFailed) and self.failure.problem.needs_new_worker

    def is_like(self, other: "ExplainedFailure") -> bool:
        """Return whether either could be shown for the other, with no change to any score."""

        def verdict(found: ExplainedFailure) -> object:
            return found.outcome.status, found.credit, found.blame.culprits, found.blame.suspects

        return verdict(self) == verdict(other)


class Outcomes:
    def __init__(self) -> None:
        self.notes: list[str] = []
        # Each class and method that some failure was blamed on.
        self.at_fault: set[str] = set()
        # Those in which a fault may lie that has cost points.
        self._suspects: set[str] = set()
        self._failures: dict[str, list[Outcome]] = defaultdict(list)
        self._charges: dict[str, list[Outcome]] = defaultdict(list)
        self._passes: dict[str, set[str]] = {}
        self._checks_passed: Counter[str] = Counter()
        self._passed_over: dict[str, str] = {}
        self._blames: list[tuple[str, Blame]] = []

    def snapshot(self) -> "Outcomes":
        copied = copy(self)
        vars(copied).update((name, copy(value)) for name, value in vars(self).items())
        for lists in (copied._failures, copied._charges):
            lists.update({criterion: found[:] for criterion, found in lists.items()})
        return copied

    def revise(self, criterion: str, old: Outcome, new: Outcome) -> None:
        """Put a better explanation of a failure in place of the first."""
        failures = self._failures[criterion]
        failures[:] = [new if found is old else found for found in failures]

    def add_notes(self, notes: list[str]) -> None:
        self.notes += notes

    def record_pass(self, criterion: str, stand_ins: set[str]) -> None:
        self._passes.setdefault(criterion, set()).update(stand_ins)
        self._checks_passed[criterion] += 1

    def record_failure(
        self, criterion: str, failure: ExplainedFailure, by_own_check: bool = True
    ) -> None:
        (self._failures if by_own_check else self._charges)[criterion].append(failure.outcome)
        if failure.outcome.status in ("failed", "partial"):
            self.record_cost(failure)
            self._blames.append((criterion, failure.blame))
            for culprit in failure.blame.culprits:
                self.at_fault |= {culprit, culprit.partition(".")[0]}

    def record_cost(self, failure: ExplainedFailure) -> None:
        self._suspects |= failure.blame.suspects

    def has_cost(self, failure: ExplainedFailure) -> bool:
        """Return whether a failure may come from a fault that has cost points already."""
        return not self._suspects.isdisjoint({ANYWHERE, *failure.blame.used})

    def withdraw_pass(self, criterion: str) -> None:
        self._checks_passed[criterion] -= 1

    def record_passing_over(self, criterion: str, reason: str) -> None:
        self._passed_over.setdefault(criterion, reason)

    def has_example(self, criterion: str) -> bool:
        return any(outcome.status == "failed" for outcome in self._failures[criterion])

    def has_lost(self, criterion: str) -> bool:
        judged = criterion in self._passes or criterion in self._passed_over
        failed = self._failures[criterion] or self._charges[criterion]
        return bool(failed or (judged and criterion not in self._passes))

    def outcome(self, criterion: str) -> Outcome:
        whole = self._all_or_nothing(criterion)
        by_share = self._by_share(criterion, whole)
        return replace(whole, by_share=by_share, cause=self._cause_of(criterion))

    def _cause_of(self, criterion: str) -> str | None:
        """Return a criterion whose fault in how an object is stored was met by this one's calls."""
        own = [blame for name, blame in self._blames if name == criterion]
        used = {member for blame in own if not blame.is_in_storage for member in blame.used}
        causes = (
            name
            for name, blame in self._blames
            if name != criterion and blame.is_in_storage and used.intersection(blame.culprits)
        )
        return next(causes, None)

    def judged_in_part(self) -> list[str]:
        return [name for name in self._passed_over if self.outcome(name).status == "passed"]

    def _all_or_nothing(self, criterion: str) -> Outcome:
        # A criterion's own check shrinks its example, so that one is preferred to a charge.
        failures = self._failures[criterion] + self._charges[criterion]
        if failures:
            return min(failures, key=lambda found: (_PRECEDENCE[found.status], found.credit))
        if criterion in self._passes:
            return Outcome("passed", Fraction(1), stand_ins=tuple(sorted(self._passes[criterion])))
        reason = self._passed_over[criterion]
        summary = f"Another mistake stops this check, so fix that one first: {reason}"
        return Outcome("blocked", evidence=Evidence(summary))

    def _by_share(self, criterion: str, whole: Outcome) -> Outcome:
        """Return the outcome in which each check that could be judged has an equal part."""
        passed, failures = self._checks_passed[criterion], self._failed_checks(criterion)
        tally = _tally(passed, failures)
        if not failures:
            return replace(whole, tally=tally) if passed else whole
        if criterion in self._passed_over:
            tally += " Checks that another mistake stops are not counted."
        if doubts := [found for found in failures if found.status == "review"]:
            return replace(doubts[0], tally=tally)
        shown = min(failures, key=lambda found: (_PRECEDENCE[found.status], *_size(found)))
        if earned := passed + sum(found.credit for found in failures):
            credit = Fraction(earned, passed + len(failures))
            return replace(shown, status="partial", credit=credit, tally=tally)
        return shown if shown.status == "blocked" else replace(shown, tally=tally)

    def _failed_checks(self, criterion: str) -> list[Outcome]:
        """Return the failures of a criterion's own checks, and at most one for all the charges.

        If an own check has lost as much, a charge is taken to be the same fault seen again.
        """
        own, charges = self._failures[criterion], self._charges[criterion]
        worst = min(
            charges, key=lambda found: (_PRECEDENCE[found.status], found.credit), default=None
        )
        if worst is None or any(found.credit <= worst.credit for found in own):
            return own
        return [*own, worst]


def _tally(passed: int, failures: list[Outcome]) -> str:
    checks = counted(passed + len(failures), "check")
    parts = [f"{passed} of {checks} {'passes' if passed == 1 else 'pass'}"]
    statuses = Counter[str](found.status for found in failures)
    remarks = {"partial": "with part credit", "blocked": "blocked", "review": "for a person"}
    parts += [f"{statuses[name]} {words}" for name, words in remarks.items() if statuses[name]]
    return "; ".join(parts) + "."


def _size(failure: Outcome) -> tuple[bool, int]:
    """Return a sort key that puts the shortest example first, and a failure without one last."""
    evidence = failure.evidence
    lines = evidence and (evidence.example or evidence.steps or evidence.transcript)
    return not lines, len(lines or "")
