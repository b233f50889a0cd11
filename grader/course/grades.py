"""A student's grade: a result, with people's marks and the late penalty laid over it."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from grader.course.adjustments import Adjustment
from grader.course.people import Person
from grader.result.model import Result
from grader.result.scoring import total
from grader.rubric.model import TOTAL

Status = Literal["graded", "review", "ungraded", "missing"]
Topic = Literal["review", "ungraded", "unmatched", "flagged", "late"]


class Attention(Struct, frozen=True):
    topic: Topic
    about: str
    text: str


class Marks(Struct, frozen=True):
    """What people entered. Comments on the whole stand under the empty name."""

    scores: dict[str, Decimal] = {}
    comments: dict[str, list[str]] = {}

    @classmethod
    def of(cls, adjustments: list[Adjustment]) -> "Marks":
        comments: dict[str, list[str]] = {}
        for criterion, comment in dict.fromkeys(
            (each.criterion, each.comment) for each in adjustments
        ):
            if comment:
                comments.setdefault(criterion, []).append(comment)
        scores = {each.criterion: each.score for each in adjustments if each.score is not None}
        return cls(scores, comments)

    @property
    def added(self) -> Decimal:
        return self.scores.get(TOTAL, Decimal(0))

    @property
    def on_the_whole(self) -> list[str]:
        return self.comments.get("", []) + self.comments.get(TOTAL, [])


class Grade(Struct, frozen=True, kw_only=True):
    person: Person
    section: str = ""
    # The name of this student's files in the output folder.
    file_name: str
    submission: str = ""
    partners: tuple[str, ...] = ()
    status: Status
    scores: dict[str, Decimal | None]
    marks: Marks
    # With the marks, and before the penalty.
    score: Decimal | None
    max_score: Decimal
    days_late: int = 0
    late_account: str = ""
    late_penalty: Decimal | None = None
    # The diff of each file that was mended.
    mended: dict[str, str] = {}
    # Some work that matched nobody may be this student's.
    may_have_handed_in: bool = False
    is_unmatched: bool = False
    is_by_group: bool = False
    addresses: tuple[str, ...] = ()
    # A hash of each thing that the grade rests on, by which the next run tells what changed.
    basis: dict[str, str] = {}

    @property
    def final(self) -> Decimal | None:
        if self.status != "graded":
            return None
        return total([self.score, -(self.late_penalty or Decimal(0))])

    @property
    def shown(self) -> str:
        return self.status if self.final is None else str(self.final)

    def subtotal(self, beginnings: tuple[str, ...]) -> Decimal | None:
        scores = [score for name, score in self.scores.items() if name.startswith(beginnings)]
        return None if None in scores else total(scores)


def marked_scores(
    result: Result | None, marks: Marks, points: dict[str, Decimal]
) -> tuple[Status, dict[str, Decimal | None], Decimal | None]:
    """Give the status, each criterion's score and the sum. Marks can make up for any result."""
    found = {each.id: each.score for each in result.criteria} if result else {}
    scores = {name: marks.scores.get(name, found.get(name)) for name in points}
    score = max(Decimal(0), total([*scores.values(), marks.added]))
    if None not in scores.values():
        return "graded", scores, score
    if found:
        return "review", scores, score
    return "ungraded" if result else "missing", scores, None
