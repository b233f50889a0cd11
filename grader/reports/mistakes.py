"""Groups a class by the mistake that was recognised, or else by the smallest failing example."""

from dataclasses import dataclass, field

from grader.course.grades import Grade
from grader.reports.feedback import losses
from grader.result.model import CriterionResult, Evidence, Result


@dataclass
class Mistake:
    title: str
    # The shortest evidence in the group, and the submission that it came from.
    evidence: Evidence
    shown_for: str
    criteria: set[str] = field(default_factory=set)
    # From each student's file name to their name.
    students: dict[str, str] = field(default_factory=dict)


class Mistakes:
    def __init__(self) -> None:
        self._groups: dict[tuple[str | None, ...], Mistake] = {}

    def add(self, result: Result, grades: list[Grade]) -> None:
        for first, *others in losses(result, grades[0].scores):
            if first.status == "review" or first.evidence is None:
                continue
            key, title = _identity(first, first.evidence, result.language)
            new = Mistake(title, first.evidence, result.submission)
            group = self._groups.setdefault(key, new)
            if _size(new) < _size(group):
                group.evidence = new.evidence
                group.shown_for = new.shown_for
            group.criteria.update(criterion.id for criterion in (first, *others))
            group.students |= {
                grade.file_name: grade.person.name or grade.person.key for grade in grades
            }

    def largest_first(self) -> list[Mistake]:
        return sorted(
            self._groups.values(),
            key=lambda mistake: (
                -len(mistake.students),
                mistake.title,
                sorted(mistake.criteria),
                _size(mistake),
            ),
        )


def _identity(
    first: CriterionResult, evidence: Evidence, language: str | None
) -> tuple[tuple[str | None, ...], str]:
    """Return the key by which a mistake is grouped, and the group's title."""
    if evidence.unwritten:
        return (first.id, "unwritten"), "This part is not written."
    if first.status == "blocked" and evidence.trace:
        title = f"A {str(language).title()} file does not parse, compile or load."
        return ("blocked", language), title
    if evidence.hint:
        return (evidence.hint,), evidence.hint
    return (first.id, evidence.summary, evidence.expected), evidence.summary


def _size(mistake: Mistake) -> tuple[int, str]:
    return sum(len(text) for _, text in mistake.evidence.parts()), mistake.shown_for
