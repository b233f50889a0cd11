"""What every report agrees on: which losses come first, and which share an explanation."""

from collections.abc import Mapping
from decimal import Decimal

from grader.result.model import CriterionResult, Result


def losses(
    result: Result, marked: Mapping[str, Decimal | None] | None = None
) -> list[list[CriterionResult]]:
    """Group the criteria that were lost for one cause, with the first thing to fix first.

    `marked` has the scores after people's marks, which can give a loss back or end a wait.
    """
    groups: dict[object, list[CriterionResult]] = {}
    for each in sorted(result.criteria, key=_urgency):
        score = marked.get(each.id) if marked else None
        is_settled = score is not None and (each.score is None or score == each.max_score > 0)
        if each.evidence and not is_settled:
            groups.setdefault((each.status, each.evidence, each.location), []).append(each)
    return list(groups.values())


def title_of(group: list[CriterionResult]) -> str:
    return group[0].id + (f" and {len(group) - 1} more" if group[1:] else "")


def is_unwritten(criterion: CriterionResult) -> bool:
    return bool(criterion.evidence and criterion.evidence.unwritten)


def _urgency(criterion: CriterionResult) -> int:
    """A file that does not load hides most, a mistake comes before new work, and polish is last."""
    if is_unwritten(criterion):
        return 2
    if criterion.status == "blocked":
        return 0 if criterion.evidence and criterion.evidence.trace else 4
    return 1 if criterion.status == "failed" else 3


def plain_feedback(criterion: CriterionResult) -> str:
    place = criterion.location
    lines = [f"Rule: {criterion.rule}", criterion.message] if criterion.message else []
    return "\n".join(lines + ([f"Where: {place.file}, line {place.line}"] if place else []))
