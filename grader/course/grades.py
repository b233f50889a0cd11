"""A student's grade: the automatic result, plus manual marks and the late penalty."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from grader.course.adjustments import FINAL
from grader.course.people import Person
from grader.files.storage import short_hash
from grader.result.model import Location
from grader.result.scoring import total
from grader.rubric.model import TOTAL

Status = Literal["graded", "review", "ungraded", "missing"]
Topic = Literal["held", "review", "ungraded", "unmatched", "flagged", "late", "comment"]


class Attention(Struct, frozen=True, omit_defaults=True):
    """A notice for the instructor, about a student, a submission or the whole class."""

    topic: Topic
    about: str
    text: str
    # What to do about it outside the marking page, unless the text says so.
    advice: str = ""
    # The submissions to compare, if it is about copies.
    copies: tuple[str, ...] = ()
    # A hash of the work, if a dismissal should last only until that changes.
    version: str = ""

    @property
    def id(self) -> str:
        return short_hash(self.topic, self.about, self.text, self.version)

    @property
    def in_full(self) -> str:
        return f"{self.text} {self.advice}".rstrip()


class MarkerComment(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A comment from the marking page. One made from a remark has that remark's text."""

    id: str
    by: str
    text: str
    remark: str = ""
    criterion: str = ""
    place: Location | None = None
    # The line as the marker saw it.
    code: str = ""
    is_outdated: bool = False


class Marks(Struct, frozen=True):
    """Manually entered scores and comments, by criterion. General comments have the key ""."""

    scores: dict[str, Decimal] = {}
    comments: dict[str, list[str]] = {}
    on_lines: list[MarkerComment] = []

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

    @property
    def sections(self) -> list[str]:
        """The student's sections. Canvas joins them with "and"."""
        return [section for section in self.section.split(" and ") if section]

    def subtotal(self, beginnings: tuple[str, ...]) -> Decimal | None:
        """Return the sum of the criteria with these prefixes, or None if one has no score."""
        scores = [score for name, score in self.scores.items() if name.startswith(beginnings)]
        return None if None in scores else total(scores)
