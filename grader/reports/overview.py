"""The data about a graded class that all class reports use."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from grader.course.grades import Attention, Grade, Topic
from grader.reports.mistakes import Mistake

TOPICS: dict[Topic, str] = {
    "held": "Left out of the upload",
    "review": "To review",
    "ungraded": "Not graded",
    "unmatched": "Unmatched",
    "flagged": "Flagged",
    "late": "Late",
    "comment": "Students' comments",
}


class GradeChange(NamedTuple):
    student: str
    before: str
    after: str
    cause: str


@dataclass(frozen=True)
class Overview:
    assignment: str
    # The LMS that the download came from, if any.
    system: str
    points: dict[str, Decimal]
    rules: dict[str, str]
    subtotals: dict[str, tuple[str, ...]]
    due: datetime | None
    grades: list[Grade]
    attention: list[Attention]
    mistakes: list[Mistake]
    grade_changes: list[GradeChange]
    # Says which criteria the rubric switches off, if any.
    switched_off: str
    has_doubts: bool
    edited_copy: Path | None = None
    # The criteria whose points are no part of the maximum.
    bonus: tuple[str, ...] = ()

    @property
    def needs_instructor(self) -> bool:
        return self.has_doubts or any(
            grade.status in ("review", "ungraded") or (grade.holds and grade.has_feedback)
            for grade in self.grades
        )

    @property
    def scores_so_far(self) -> list[Decimal]:
        return [grade.so_far for grade in self.grades if grade.so_far is not None]

    @property
    def waiting(self) -> int:
        """How many students have criteria that wait for a mark."""
        return sum(grade.status == "review" for grade in self.grades)

    @property
    def without_work(self) -> dict[str, list[str]]:
        """The names of those who have no work and no trace of any, under each heading."""
        lists: dict[str, list[str]] = {}
        for grade in self.grades:
            if grade.status == "missing" and not grade.holds:
                title = "Not expected to hand in" if grade.is_exempt else "Handed in nothing"
                note = f" ({grade.exemption})" if grade.exemption else ""
                lists.setdefault(title, []).append((grade.person.name or grade.person.key) + note)
        return lists

    @property
    def spread(self) -> dict[str, str]:
        if not (scores := self.scores_so_far):
            return {}
        figures = median(scores), mean(scores), min(scores), max(scores)
        names = "median", "mean", "lowest", "highest"
        return {name: f"{float(figure):.4g}" for name, figure in zip(names, figures, strict=True)}

    def about(self, topic: Topic) -> list[Attention]:
        return [notice for notice in self.attention if notice.topic == topic]

    def lost_by(self, grade: Grade) -> list[str]:
        """Return the criteria on which a student lost points. A missed bonus is no loss."""
        scores = [(name, score) for name, score in grade.scores.items() if name not in self.bonus]
        return [name for name, score in scores if score is not None and score < self.points[name]]

    def short(self, criterion: str) -> str:
        """Return a criterion's id without the assignment's name."""
        return criterion.removeprefix(f"{self.assignment}.")
