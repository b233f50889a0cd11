"""Turns outcomes and the rubric's points into scores, in exact decimal arithmetic."""

import math
from collections.abc import Collection, Iterable
from decimal import Decimal
from fractions import Fraction
from textwrap import indent

from msgspec import structs

from grader.result.findings import Findings, Outcome
from grader.result.model import CriterionResult, Evidence, Result
from grader.rubric.model import AssignmentRubric, Rubric

MANUAL_RULE = "A person marks this."
_FOR_A_PERSON = Outcome("review", evidence=Evidence("This waits for a person's mark."))
_BONUS_BY_HAND = Outcome("review", evidence=Evidence("A person may award this bonus."))


def scored(findings: Findings, rubric: Rubric) -> Result:
    """Return the result of applying a rubric to the findings. No student code is run."""
    result = findings.unscored
    if result.reason or not result.assignment:
        return result
    own = rubric.assignments[result.assignment]
    rules = findings.rules | own.rules | {name: rule for name, rule in own.manual.items() if rule}
    criteria = [
        _criterion(name, findings, rules.get(name, MANUAL_RULE), own) for name in own.in_force
    ]
    shown = [
        criterion.id
        for criterion in criteria
        if criterion.status == "passed" and not criterion.hidden
    ]
    notes = result.notes
    if in_part := ", ".join(name for name in findings.judged_in_part if name in shown):
        notes += (
            f"These passed, but another mistake stopped some of their tests: {in_part}. "
            "Check them again after you fix it.",
        )
    hashes = structs.replace(result.hashes, rubric=rubric.digest(result.assignment))
    return _with_criteria(structs.replace(result, notes=notes, hashes=hashes), criteria)


def narrowed(result: Result, names: Collection[str]) -> Result:
    """Return a result with only the named criteria, and its totals and status recomputed."""
    if result.status == "ungraded":
        return result
    return _with_criteria(
        result, [criterion for criterion in result.criteria if criterion.id in names]
    )


def _with_criteria(result: Result, criteria: list[CriterionResult]) -> Result:
    return structs.replace(
        result,
        criteria=tuple(criteria),
        status="review" if any(criterion.score is None for criterion in criteria) else "graded",
        score=total(criterion.score for criterion in criteria),
        max_score=total(criterion.max_score for criterion in criteria if not criterion.bonus),
    )


def _outcome(name: str, findings: Findings, rubric: AssignmentRubric) -> Outcome:
    if name in rubric.manual:
        return _BONUS_BY_HAND if name in rubric.bonus else _FOR_A_PERSON
    outcome = findings.outcomes[name]
    return (outcome.by_share or outcome) if name in rubric.by_share else outcome


def _criterion(
    name: str, findings: Findings, rule: str, rubric: AssignmentRubric
) -> CriterionResult:
    outcome = _outcome(name, findings, rubric)
    points = rubric.points[name] or Decimal(0)
    # Most students never get a mark for a manual bonus, so it is 0 until they do.
    waits = outcome.status == "review" and outcome is not _BONUS_BY_HAND
    message = message_of(outcome.evidence) if outcome.evidence else ""
    if message and outcome.tally:
        message = f"{outcome.tally}\n{message}"
    cause = findings.outcomes[name].cause if name not in rubric.manual else None
    return CriterionResult(
        id=name,
        status=outcome.status,
        score=None if waits else _share(points, outcome.credit),
        max_score=total([points]),
        rule=rule,
        hidden=name in rubric.hidden,
        message=message,
        location=outcome.location,
        evidence=outcome.evidence,
        stand_ins=outcome.stand_ins,
        bonus=name in rubric.bonus,
        tally=outcome.tally,
        in_worker=name in findings.in_worker and name not in rubric.manual,
        cause=cause if cause in rubric.in_force and cause not in rubric.hidden else None,
    )


def total(amounts: Iterable[Decimal | None]) -> Decimal:
    """Return the sum, skipping None, without trailing zeros: 7.50 as 7.5, and 100 as 100."""
    exact = sum((amount for amount in amounts if amount), Decimal(0))
    return Decimal(f"{exact.normalize():f}")


def _share(points: Decimal, credit: Fraction) -> Decimal:
    """Return the points earned for a fraction of credit.

    They are rounded down, so that a fault always costs something. Halves and quarters stay exact.
    """
    places = 2 + max(0, -int(points.normalize().as_tuple().exponent))
    rounded_down = math.floor(Fraction(points) * credit * 10**places)
    return total([Decimal(rounded_down).scaleb(-places)])


def message_of(evidence: Evidence) -> str:
    lines = [evidence.summary]
    for heading, text in evidence.parts():
        if "\n" in text:
            lines.append(f"{heading}:\n{indent(text, '    ')}")
        else:
            lines.append(f"{heading}: {text}")
    return "\n".join(lines)
