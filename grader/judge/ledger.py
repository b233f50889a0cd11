"""Gathers what each check found into one outcome for each criterion."""

from collections import defaultdict
from fractions import Fraction

from grader.judge.failures import Failure
from grader.result.findings import Outcome
from grader.result.model import Evidence

_PRECEDENCE = {"failed": 0, "blocked": 1, "review": 2, "partial": 3}


class Ledger:
    def __init__(self) -> None:
        self.notes: list[str] = []
        # Each class and method that some failure was laid at.
        self.at_fault: set[str] = set()
        self._failures: dict[str, list[Outcome]] = defaultdict(list)
        self._charges: dict[str, list[Outcome]] = defaultdict(list)
        self._passes: dict[str, set[str]] = {}
        self._passed_over: dict[str, str] = {}

    def record_pass(self, criterion: str, stand_ins: set[str]) -> None:
        self._passes.setdefault(criterion, set()).update(stand_ins)

    def record_failure(self, criterion: str, failure: Failure, by_own_check: bool = True) -> None:
        assert failure.outcome is not None
        (self._failures if by_own_check else self._charges)[criterion].append(failure.outcome)
        if failure.outcome.status in ("failed", "partial") and failure.culprit:
            self.at_fault |= {failure.culprit, failure.culprit.partition(".")[0]}

    def record_passing_over(self, criterion: str, reason: str) -> None:
        self._passed_over.setdefault(criterion, reason)

    def has_example(self, criterion: str) -> bool:
        return any(each.status == "failed" for each in self._failures[criterion])

    def has_lost(self, criterion: str) -> bool:
        judged = criterion in self._passes or criterion in self._passed_over
        failed = self._failures[criterion] or self._charges[criterion]
        return bool(failed or (judged and criterion not in self._passes))

    def outcome(self, criterion: str) -> Outcome:
        # A criterion's own check shrinks its example, so that one is preferred to a charge.
        failures = self._failures[criterion] + self._charges[criterion]
        if failures:
            return min(failures, key=lambda each: (_PRECEDENCE[each.status], each.credit))
        if criterion in self._passes:
            return Outcome("passed", Fraction(1), stand_ins=tuple(sorted(self._passes[criterion])))
        reason = self._passed_over[criterion]
        return Outcome("blocked", evidence=Evidence(f"This could not be checked: {reason}"))

    def judged_in_part(self) -> list[str]:
        return [each for each in self._passed_over if self.outcome(each).status == "passed"]
