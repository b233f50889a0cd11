"""A student's grade: the automatic result, plus manual marks and the late penalty."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from grader.course.adjustments import FINAL, Adjustment
from grader.course.people import Person
from grader.result.model import Result
from grader.result.scoring import total
from grader.rubric.model import TOTAL, AssignmentRubric

Status = Literal["graded", "review", "ungraded", "missing"]
Topic = Literal["held", "review", "ungraded", "unmatched", "flagged", "late", "comment"]


class Attention(Struct, frozen=True):
    """A notice for the instructor, about a student, a submission or the whole class."""

    topic: Topic
    about: str
    text: str


class Marks(Struct, frozen=True):
    """Manually entered scores and comments, by criterion. General comments have the key ""."""

    scores: dict[str, Decimal] = {}
    comments: dict[str, list[str]] = {}

    @classmethod
    def of(cls, adjustments: list[Adjustment]) -> "Marks":
        comments: dict[str, list[str]] = {}
        pairs = [(mark.criterion, mark.comment) for mark in adjustments]
        for criterion, comment in dict.fromkeys(pairs):
            if comment:
                comments.setdefault(criterion, []).append(comment)
        scores = {mark.criterion: mark.score for mark in adjustments if mark.score is not None}
        return cls(scores, comments)

    @property
    def final(self) -> Decimal | None:
        """The whole grade, if a person has set it."""
        return self.scores.get(FINAL)

    @property
    def added(self) -> Decimal:
        """The points that a `total` row adds to the sum. A `final` row cancels them."""
        return self.scores.get(TOTAL, Decimal(0)) if self.final is None else Decimal(0)

    @property
    def on_the_whole(self) -> list[str]:
        """The comments that are about the whole submission."""
        return [text for name in ("", TOTAL, FINAL) for text in self.comments.get(name, [])]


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
    # Includes manual marks, but not the late penalty.
    score: Decimal | None
    max_score: Decimal
    # The criteria whose points are no part of max_score.
    bonus: tuple[str, ...] = ()
    days_late: int = 0
    late_account: str = ""
    late_penalty: Decimal | None = None
    # The diff of each file that an override fixed. run.json stores this name, so it must stay.
    mended: dict[str, str] = {}
    # The student has no work, but the download has a trace of them.
    may_have_handed_in: bool = False
    # Why the grade is left out of the upload, and what to do about it.
    holds: tuple[str, ...] = ()
    # What Canvas's gradebook says of a student with no work, and whether it is of this assignment.
    exemption: str = ""
    is_exempt: bool = False
    # The extensions granted in the LMS that were known at grading time.
    lms_extensions: tuple[str, ...] = ()
    is_unmatched: bool = False
    is_by_group: bool = False
    addresses: tuple[str, ...] = ()
    # A hash of each input to the grade, so that the next run can report what changed.
    basis: dict[str, str] = {}

    @property
    def final(self) -> Decimal | None:
        if self.status != "graded":
            return None
        return total([self.score, -(self.late_penalty or Decimal(0))])

    @property
    def so_far(self) -> Decimal | None:
        """The final grade, or the points so far while some criteria wait for a mark."""
        return self.score if self.status == "review" else self.final

    @property
    def bonus_points(self) -> Decimal | None:
        """How much of the score is bonus. A `final` row replaces that with the rest."""
        if self.score is None:
            return None
        return total(self.scores[name] for name in self.bonus if self.marks.final is None)

    @property
    def has_scores(self) -> bool:
        return any(score is not None for score in self.scores.values())

    @property
    def has_feedback(self) -> bool:
        return self.status != "missing"

    @property
    def shown(self) -> str:
        return self.status if self.final is None else str(self.final)

    def subtotal(self, beginnings: tuple[str, ...]) -> Decimal | None:
        """Return the sum of the criteria with these prefixes, or None if one has no score."""
        scores = [score for name, score in self.scores.items() if name.startswith(beginnings)]
        return None if None in scores else total(scores)


def marked_scores(
    result: Result | None, marks: Marks, rubric: AssignmentRubric
) -> tuple[Status, dict[str, Decimal | None], Decimal | None]:
    """Return the status, each criterion's score and the sum, with manual marks applied.

    Manual marks can complete a grade even if the result is ungraded or missing. A bonus needs no
    mark for that.
    """
    found = {criterion.id: criterion.score for criterion in result.criteria} if result else {}
    scores = {name: marks.scores.get(name, found.get(name)) for name in rubric.in_force}
    if not found and all(name in marks.scores or name in rubric.bonus for name in scores):
        scores = {name: marks.scores.get(name, Decimal(0)) for name in scores}
    if marks.final is not None:
        return "graded", scores, marks.final
    score = max(Decimal(0), total([*scores.values(), marks.added]))
    if None not in scores.values():
        return "graded", scores, score
    if found:
        return "review", scores, score
    if result:
        return "ungraded", scores, None
    return "missing", scores, None
