"""Helpers that all reports share, for ordering, grouping and describing lost criteria."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from grader.result.model import CriterionResult, Result
from grader.result.scoring import total

BONUS_HEADING = "Bonus not earned (this costs nothing)"


def losses(
    result: Result, marked: Mapping[str, Decimal | None] | None = None
) -> list[list[CriterionResult]]:
    """Group the criteria that were lost for one cause, with the first thing to fix first.

    `marked` has the scores after manual marks. A criterion is left out if a mark restored its full
    points, or supplied the score that it was waiting for. A bonus is never a loss.
    """
    return _by_cause((criterion for criterion in result.criteria if not criterion.bonus), marked)


def missed_bonuses(
    result: Result, marked: Mapping[str, Decimal | None] | None = None
) -> list[list[CriterionResult]]:
    """Group the bonuses that were not earned in full, as `losses` groups the other criteria."""
    return _by_cause((criterion for criterion in result.criteria if criterion.bonus), marked)


def _by_cause(
    criteria: Iterable[CriterionResult], marked: Mapping[str, Decimal | None] | None
) -> list[list[CriterionResult]]:
    groups: dict[object, list[CriterionResult]] = {}
    for criterion in causes_first(sorted(criteria, key=_urgency)):
        score = marked.get(criterion.id) if marked else None
        is_settled = score is not None and (
            criterion.status == "review" or score == criterion.max_score > 0
        )
        if criterion.evidence and not is_settled:
            key = criterion.status, criterion.tally, _fault_of(criterion)
            groups.setdefault(key, []).append(criterion)
    return list(groups.values())


def _fault_of(criterion: CriterionResult) -> object:
    """Return what two losses have in common if one mistake is behind both."""
    evidence, place = criterion.evidence, criterion.location
    if not (evidence and evidence.trace and place):
        return evidence, place
    # The same slip in one file, or the same exception from the same lines, whatever led to it.
    return (place.file, evidence.hint) if evidence.hint else (evidence.trace, evidence.summary)


def causes_first(criteria: Sequence[CriterionResult]) -> list[CriterionResult]:
    """Keep the order, but put a criterion before the first loss that its fault may have caused."""
    by_id = {criterion.id: criterion for criterion in criteria}
    names = (name for criterion in criteria for name in (criterion.cause, criterion.id))
    return [by_id[name] for name in dict.fromkeys(names) if name in by_id]


def status_word(criterion: CriterionResult) -> str:
    """Return the status to show. A bonus that earns nothing is missed, and has not failed."""
    is_missed = criterion.bonus and criterion.status in ("failed", "blocked")
    return "missed" if is_missed else criterion.status


def bonus_remark(result: Result) -> str:
    """Return the words that follow a score to say how much of it is bonus, or ""."""
    bonuses = [criterion for criterion in result.criteria if criterion.bonus]
    if not bonuses:
        return ""
    earned = total(criterion.score for criterion in bonuses)
    return f", with a bonus of {earned} out of {total(bonus.max_score for bonus in bonuses)}"


def title_of(group: list[CriterionResult]) -> str:
    if len(group) > 1:
        return f"{group[0].id} and {len(group) - 1} more"
    return group[0].id


def points_lost(group: list[CriterionResult], marked: Mapping[str, Decimal | None]) -> Decimal:
    """Return what a group of losses costs after manual marks. One that waits costs nothing yet."""
    scores = [(criterion, marked.get(criterion.id, criterion.score)) for criterion in group]
    return total(criterion.max_score - score for criterion, score in scores if score is not None)


def notes_and_flags(notes: Iterable[str], flags: Sequence[str]) -> list[str]:
    """List both for one reader. A flag that repeats a note, and goes on, takes its place."""
    return [*(note for note in notes if not any(flag.startswith(note) for flag in flags)), *flags]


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
        cell = f", cell {place.cell}" if place.cell else ""
        lines.append(f"Where: {place.file}{cell}, line {place.line}")
    return "\n".join(lines)
