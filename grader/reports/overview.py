"""The data about a graded class that all class reports use."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from grader.course.facts import Terms
from grader.course.grades import Attention, Grade, Topic
from grader.files.text import printable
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


def grades_by_subject(grades: list[Grade]) -> dict[str, list[Grade]]:
    """Return the grades that a notice concerns, under each thing that one can be about."""
    found = {printable(grade.person.title): [grade] for grade in grades}
    by_work: dict[str, list[Grade]] = {}
    for grade in grades:
        if grade.submission:
            by_work.setdefault(grade.submission, []).append(grade)
    return found | by_work


class GradeChange(NamedTuple):
    student: str
    before: str
    after: str
    cause: str


@dataclass(frozen=True)
class Overview:
    terms: Terms
    grades: list[Grade]
    attention: list[Attention]
    mistakes: list[Mistake]
    grade_changes: list[GradeChange]
    has_doubts: bool
    edited_copy: Path | None = None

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
    def without_work(self) -> dict[str, list[Grade]]:
        """Those who have no work and no trace of any, under each heading."""
        lists: dict[str, list[Grade]] = {}
        for grade in self.grades:
            if grade.status == "missing" and not grade.holds:
                title = "Not expected to hand in" if grade.is_exempt else "Handed in nothing"
                lists.setdefault(title, []).append(grade)
        return lists

    @property
    def comments(self) -> list[tuple[str, list[Grade]]]:
        """Each text that markers wrote, with the students who got it, the most common first."""
        found: dict[str, list[Grade]] = {}
        for grade in self.grades:
            texts = [text for own in grade.marks.comments.values() for text in own]
            texts += [comment.text for comment in grade.marks.on_lines]
            for text in dict.fromkeys(texts):
                found.setdefault(text, []).append(grade)
        return sorted(found.items(), key=lambda pair: -len(pair[1]))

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
        return [
            name
            for name, score in grade.scores.items()
            if name not in grade.bonus and score is not None and score < self.terms.points[name]
        ]
