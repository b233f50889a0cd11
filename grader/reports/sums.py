"""Lists the sums that lead from a student's scores to their grade."""

from decimal import Decimal
from typing import Literal, NamedTuple

from grader.course.facts import Terms
from grader.course.grades import Grade
from grader.files.text import signed
from grader.result.scoring import total


class Row(NamedTuple):
    # A sum is that of the parts above it. The grand total is the sum with the changes.
    kind: Literal["part", "sum", "change", "grand"]
    label: str
    amount: str


def sums_of(grade: Grade, terms: Terms) -> list[Row]:
    if grade.score is None:
        return []
    if grade.marks.final is not None:
        return [Row("grand", "final, set by hand", str(grade.marks.final))]
    criteria = total(grade.scores.values())
    changes = {
        "adjustment": grade.marks.added,
        "raised to zero": grade.score - criteria - grade.marks.added,
        "late penalty": -(grade.late_penalty or Decimal(0)),
    }
    rows = [Row("part", label, str(amount)) for label, amount in _parts(grade, terms).items()]
    if any(changes.values()):
        rows.append(Row("sum", "all criteria", str(criteria)))
        rows += [Row("change", name, _signed(amount)) for name, amount in changes.items() if amount]
    return [*rows, Row("grand", "so far" if grade.final is None else "final", str(grade.so_far))]


def _parts(grade: Grade, terms: Terms) -> dict[str, Decimal]:
    """Split the scores into the subtotals, the rest and the bonus. Each is in one part only."""
    parts: dict[str, list[Decimal | None]] = {name: [] for name in terms.subtotals}
    for criterion, score in grade.scores.items():
        names = [name for name, starts in terms.subtotals.items() if criterion.startswith(starts)]
        if names:
            part = " and ".join(names)
        elif criterion in grade.bonus:
            part = "bonus"
        else:
            part = "other criteria" if terms.subtotals else "criteria"
        parts.setdefault(part, []).append(score)
    found = {name: total(scores) for name, scores in parts.items() if scores}
    return found if len(found) > 1 else {}


def _signed(amount: Decimal) -> str:
    return signed(total([amount])).replace("-", "\N{MINUS SIGN}")
