"""Groups a class by the mistake that was recognised, or else by the smallest failing example."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from grader.course.grades import Grade
from grader.files.storage import short_hash
from grader.reports.feedback import losses
from grader.result.model import CriterionResult, Evidence, Location, Result


@dataclass
class Mistake:
    id: str
    title: str
    # The shortest evidence in the group, and the submission that it came from.
    evidence: Evidence
    shown_for: str
    # For each submission: the criteria that the mistake cost, and where it is.
    costs: dict[str, set[str]] = field(default_factory=dict)
    places: dict[str, Location | None] = field(default_factory=dict)
    # From each student's file name to their name.
    students: dict[str, str] = field(default_factory=dict)

    @property
    def criteria(self) -> list[str]:
        return sorted(set().union(*self.costs.values()))


class Mistakes:
    def __init__(self) -> None:
        self._groups: dict[tuple[str | None, ...], Mistake] = {}

    def add(
        self, result: Result, grades: list[Grade], marked: Mapping[str, Decimal | None] | None
    ) -> None:
        """Add a team's mistakes. With `marked`, those that a mark has forgiven are left out."""
        for first, *others in losses(result, marked):
            if first.status == "review" or first.evidence is None or first.evidence.unwritten:
                continue
            key, title = _identity(first, first.evidence, result.language)
            new = Mistake(short_hash(key), title, first.evidence, result.submission)
            group = self._groups.setdefault(key, new)
            if _size(new) < _size(group):
                group.evidence = new.evidence
                group.shown_for = new.shown_for
            cost = group.costs.setdefault(result.submission, set())
            cost.update(criterion.id for criterion in (first, *others))
            group.places.setdefault(result.submission, first.location)
            group.students |= {
                grade.file_name: grade.person.name or grade.person.key for grade in grades
            }

    def largest_first(self) -> list[Mistake]:
        return sorted(
            self._groups.values(),
            key=lambda mistake: (
                -len(mistake.students),
                mistake.title,
                mistake.criteria,
                _size(mistake),
            ),
        )


def _identity(
    first: CriterionResult, evidence: Evidence, language: str | None
) -> tuple[tuple[str | None, ...], str]:
    """Return the key by which a mistake is grouped, and the group's title."""
    if first.status == "blocked" and evidence.trace:
        title = f"A {str(language).title()} file does not parse, compile or load."
        return ("blocked", language), title
    if evidence.hint:
        return (evidence.hint,), evidence.hint
    return (first.id, evidence.summary, evidence.expected), evidence.summary


def _size(mistake: Mistake) -> tuple[int, str]:
    return sum(len(text) for _, text in mistake.evidence.parts()), mistake.shown_for
