"""A graded class, as every report of it sees it."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from grader.course.grades import Attention, Grade, Topic
from grader.reports.mistakes import Mistake

TOPICS: dict[Topic, str] = {
    "review": "To review",
    "ungraded": "Not graded",
    "unmatched": "Unmatched",
    "flagged": "Flagged",
    "late": "Late",
}


class Move(NamedTuple):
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
    moves: list[Move]
    has_doubts: bool
    edited_copy: Path | None = None

    @property
    def needs_instructor(self) -> bool:
        return self.has_doubts or any(each.status in ("review", "ungraded") for each in self.grades)

    @property
    def finals(self) -> list[Decimal]:
        return [each.final for each in self.grades if each.final is not None]

    @property
    def spread(self) -> dict[str, str]:
        if not (finals := self.finals):
            return {}
        figures = median(finals), mean(finals), min(finals), max(finals)
        names = "median", "mean", "lowest", "highest"
        return {name: f"{float(each):.4g}" for name, each in zip(names, figures, strict=True)}

    def about(self, topic: Topic) -> list[Attention]:
        return [each for each in self.attention if each.topic == topic]

    def lost_by(self, grade: Grade) -> list[str]:
        scores = grade.scores.items()
        return [name for name, score in scores if score is not None and score < self.points[name]]

    def short(self, criterion: str) -> str:
        return criterion.removeprefix(f"{self.assignment}.")
