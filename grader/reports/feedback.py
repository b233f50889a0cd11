"""Helpers that all reports share, for ordering, grouping and describing lost criteria."""

from collections.abc import Mapping
from decimal import Decimal

from grader.result.model import CriterionResult, Result


def losses(
    result: Result, marked: Mapping[str, Decimal | None] | None = None
) -> list[list[CriterionResult]]:
    """Group the criteria that were lost for one cause, with the first thing to fix first.

    `marked` has the scores after manual marks. A criterion is left out if a mark restored its full
    points, or supplied the score that it was waiting for.
    """
    groups: dict[object, list[CriterionResult]] = {}
    for criterion in sorted(result.criteria, key=_urgency):
        score = marked.get(criterion.id) if marked else None
        is_settled = score is not None and (
            criterion.score is None or score == criterion.max_score > 0
        )
        if criterion.evidence and not is_settled:
            groups.setdefault(
                (criterion.status, criterion.evidence, criterion.location), []
            ).append(criterion)
    return list(groups.values())


def title_of(group: list[CriterionResult]) -> str:
    if len(group) > 1:
        return f"{group[0].id} and {len(group) - 1} more"
    return group[0].id


def is_unwritten(criterion: CriterionResult) -> bool:
    return bool(criterion.evidence and criterion.evidence.unwritten)


def _urgency(criterion: CriterionResult) -> int:
    """Return a sort key that puts the most urgent problem first.

    The order is: files that do not load, failures, unwritten parts, partial credit and manual
    review, and last the criteria that something else blocked.
    """
    if is_unwritten(criterion):
        return 2
    if criterion.status == "blocked":
        return 0 if criterion.evidence and criterion.evidence.trace else 4
    return 1 if criterion.status == "failed" else 3


def plain_feedback(criterion: CriterionResult) -> str:
    """Return a criterion's rule, message and location as plain text."""
    lines = []
    if criterion.message:
        lines += [f"Rule: {criterion.rule}", criterion.message]
    if place := criterion.location:
        lines.append(f"Where: {place.file}, line {place.line}")
    return "\n".join(lines)
