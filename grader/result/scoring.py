"""Outcomes times points make scores, in exact decimal arithmetic."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from textwrap import indent

from msgspec import structs

from grader.result.model import CriterionResult, CriterionStatus, Evidence, Location, Result


@dataclass(frozen=True)
class Outcome:
    """What the checks found for one criterion, whatever it is worth."""

    status: CriterionStatus
    credit: Fraction = Fraction(0)
    evidence: Evidence | None = None
    location: Location | None = None
    stand_ins: tuple[str, ...] = ()


def score_criterion(
    criterion: str, outcome: Outcome, points: Decimal, rule: str, hidden: bool
) -> CriterionResult:
    return CriterionResult(
        id=criterion,
        status=outcome.status,
        score=None if outcome.status == "review" else _share(points, outcome.credit),
        max_score=total([points]),
        rule=rule,
        hidden=hidden,
        message=_message(outcome.evidence) if outcome.evidence else "",
        location=outcome.location,
        evidence=outcome.evidence,
        stand_ins=outcome.stand_ins,
    )


def narrowed(result: Result, names: Collection[str]) -> Result:
    """Keep only some criteria, with the sums and the status that those give."""
    if result.status == "ungraded":
        return result
    kept = tuple(each for each in result.criteria if each.id in names)
    return structs.replace(
        result,
        criteria=kept,
        status="review" if any(each.status == "review" for each in kept) else "graded",
        score=total(each.score for each in kept),
        max_score=total(each.max_score for each in kept),
    )


def total(amounts: Iterable[Decimal | None]) -> Decimal:
    """Add up, and write the sum with no needless zeros: 7.50 as 7.5, and 100 as 100."""
    exact = sum((amount for amount in amounts if amount), Decimal(0))
    return Decimal(f"{exact.normalize():f}")


def _share(points: Decimal, credit: Fraction) -> Decimal:
    """Round part credit down, so that a fault always costs. Halves and quarters stay exact."""
    places = 2 + max(0, -int(points.normalize().as_tuple().exponent))
    return total([Decimal(math.floor(Fraction(points) * credit * 10**places)).scaleb(-places)])


def _message(evidence: Evidence) -> str:
    lines = [evidence.summary]
    for heading, text in evidence.parts():
        lines.append(
            f"{heading}:\n{indent(text, '    ')}" if "\n" in text else f"{heading}: {text}"
        )
    return "\n".join(lines)
