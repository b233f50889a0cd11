"""Gathers what each check found into one outcome for each criterion."""

from collections import defaultdict
from fractions import Fraction

from grader.remote.failures import Failure
from grader.result.findings import Outcome
from grader.result.model import Evidence

_PRECEDENCE = {"failed": 0, "blocked": 1, "review": 2, "partial": 3}


class ExplainedFailure(Failure):
    """A failure with its evidence, taken while the calls that led to it were still in the log."""

    def __init__(self, failure: Failure, outcome: Outcome, culprit: str) -> None:
        super().__init__(failure.summary, credit=failure.credit)
        self.failure = failure
        self.outcome = outcome
        # The class or method at fault.
        self.culprit = culprit


class Outcomes:
    def __init__(self) -> None:
        self.notes: list[str] = []
        # Each class and method that some failure was blamed on.
        self.at_fault: set[str] = set()
        self._failures: dict[str, list[Outcome]] = defaultdict(list)
        self._charges: dict[str, list[Outcome]] = defaultdict(list)
        self._passes: dict[str, set[str]] = {}
        self._passed_over: dict[str, str] = {}

    def add_notes(self, notes: list[str]) -> None:
        self.notes += notes

    def record_pass(self, criterion: str, stand_ins: set[str]) -> None:
        self._passes.setdefault(criterion, set()).update(stand_ins)

    def record_failure(
        self, criterion: str, failure: ExplainedFailure, by_own_check: bool = True
    ) -> None:
        (self._failures if by_own_check else self._charges)[criterion].append(failure.outcome)
        if failure.outcome.status in ("failed", "partial") and failure.culprit:
            self.at_fault |= {failure.culprit, failure.culprit.partition(".")[0]}

    def record_passing_over(self, criterion: str, reason: str) -> None:
        self._passed_over.setdefault(criterion, reason)

    def has_example(self, criterion: str) -> bool:
        return any(outcome.status == "failed" for outcome in self._failures[criterion])

    def has_lost(self, criterion: str) -> bool:
        judged = criterion in self._passes or criterion in self._passed_over
        failed = self._failures[criterion] or self._charges[criterion]
        return bool(failed or (judged and criterion not in self._passes))

    def outcome(self, criterion: str) -> Outcome:
        # A criterion's own check shrinks its example, so that one is preferred to a charge.
        failures = self._failures[criterion] + self._charges[criterion]
        if failures:
            return min(failures, key=lambda found: (_PRECEDENCE[found.status], found.credit))
        if criterion in self._passes:
            return Outcome("passed", Fraction(1), stand_ins=tuple(sorted(self._passes[criterion])))
        reason = self._passed_over[criterion]
        return Outcome("blocked", evidence=Evidence(f"This could not be checked: {reason}"))

    def judged_in_part(self) -> list[str]:
        return [name for name in self._passed_over if self.outcome(name).status == "passed"]
