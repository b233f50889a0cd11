"""What `batch` has learnt about a class, apart from the markers' files.

Grades are made from these facts and the marks alone, so marking needs no download and no rubric.
"""

from datetime import datetime
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from grader.course.adjustments import maximum_for
from grader.course.grades import Attention
from grader.course.penalties import StoredPolicy, Timing
from grader.course.people import Person
from grader.files.storage import short_hash
from grader.result.scoring import total
from grader.rubric.model import TOTAL

_STEP = Decimal("0.01")


class Terms(Struct, kw_only=True):
    """What the assignment and the rubric say, for the whole class."""

    assignment: str
    points: dict[str, Decimal]
    bonus: tuple[str, ...]
    manual: tuple[str, ...]
    rules: dict[str, str] = {}
    subtotals: dict[str, tuple[str, ...]]
    late: StoredPolicy
    # Says which criteria the rubric switches off, if any.
    switched_off: str
    # The LMS that the download came from, if any.
    system: str
    # The part of each grade's basis that is the same for all.
    basis: dict[str, str]

    def maximum(self, criterion: str) -> Decimal | None:
        """Return what a mark is out of, or None if the rubric leaves its criterion out."""
        return maximum_for(criterion, self.points, self.bonus)

    def highest(self, criterion: str) -> Decimal | None:
        """Return the highest mark allowed. A whole grade may reach as far as the bonus does."""
        return maximum_for(criterion, self.points, bonus=())

    def reweighted(self, criterion: str, points: Decimal, out_of: Decimal) -> Decimal:
        """Return the same share of a criterion's present maximum."""
        now = self.maximum(criterion)
        if criterion == TOTAL or now is None or now == out_of or not out_of:
            return points
        return total([(points * now / out_of).quantize(_STEP)])

    def short(self, criterion: str) -> str:
        """Return a criterion's id without the assignment's name."""
        return criterion.removeprefix(f"{self.assignment}.")


class TableMark(Struct, frozen=True):
    """A row of the instructor's adjustments."""

    id: str
    place: str
    criterion: str
    score: Decimal | None
    comment: str
    # The work has changed since the row was entered.
    is_outdated: bool = False
    # What the score was out of when it was entered, if that has changed.
    was_out_of: Decimal | None = None


class Hold(Struct, frozen=True, omit_defaults=True):
    """A reason to leave a grade out of the upload, and what else ends it than a final grade."""

    text: str
    ends_if_matched: bool = False
    ends_if_on_time: bool = False
    ends_if_extended: bool = False


class StudentFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    person: Person
    # The place in the list of grades.
    number: int
    section: str
    file_name: str
    # A placeholder that owns work which matched nobody on the roster.
    is_unmatched: bool = False
    # The later deadlines from the instructor's table and the LMS, and the LMS's as it wrote them.
    extensions: tuple[datetime, ...] = ()
    lms_extensions: tuple[str, ...] = ()
    # The gradebook says when they handed in.
    has_lms_time: bool = False
    has_trace: bool = False
    # The keys of those who share their work, by the roster.
    teammates: tuple[str, ...] = ()
    holds: tuple[Hold, ...] = ()
    exemption: str = ""
    is_exempt: bool = False


class WorkFacts(Struct, frozen=True, kw_only=True, omit_defaults=True):
    submission: str
    digest: str
    # Empty if the work is ungraded, which has a reason.
    scores: dict[str, Decimal | None]
    reason: str = ""
    attempts: int
    # Fewer than half of the required classes are in it.
    is_incomplete: bool = False
    timing: Timing
    # The LMS calls it late.
    is_marked_late: bool = False
    # An extension could change which attempt counts.
    depends_on_deadline: bool = False
    diffs: dict[str, str] = {}
    addresses: tuple[str, ...] = ()
    is_by_group: bool = False
    notices: tuple[Attention, ...] = ()
    # The notices about whose it is, which a match ends.
    questions: tuple[Attention, ...] = ()


class TeamFacts(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """The students who share a grade: those of one submission, or one who has none."""

    students: tuple[StudentFacts, ...]
    work: WorkFacts | None = None
    marks: tuple[TableMark, ...] = ()
    # The markers' extension that `batch` allowed for.
    extension: datetime | None = None
    # Since that run, markers have matched this work; or made a match that needs another run.
    is_matched: bool = False
    awaits_matching: bool = False
    # Markers disagree about a hand-in that is, or may be, this team's.
    has_disputed_match: bool = False

    @cached_property
    def id(self) -> str:
        """An id that stays the same from run to run, and gives no name away."""
        return short_hash(self.submission or [self.students[0].file_name])

    @property
    def submission(self) -> str:
        return self.work.submission if self.work else ""

    @property
    def keys(self) -> list[str]:
        return [student.person.key for student in self.students]

    @property
    def version(self) -> str:
        """A short hash of the work, which marks record."""
        return self.work.digest[:16] if self.work else ""

    @property
    def automatic(self) -> dict[str, Decimal | None]:
        return self.work.scores if self.work else {}


class HandInFacts(Struct, frozen=True, omit_defaults=True):
    # In the order in which runs first saw them, so that late work moves nobody's share.
    number: int
    # The keys of the students whom it is believed to belong to, and of those it might.
    students: tuple[str, ...] = ()
    candidates: tuple[str, ...] = ()
    # The instructor's matches.csv says whose it is, so markers cannot.
    is_in_table: bool = False


class ClassFacts(Struct, kw_only=True):
    # The download, relative to the output folder.
    source: str
    terms: Terms
    teams: list[TeamFacts]
    # Every hand-in, whether or not it counts.
    hand_ins: dict[str, HandInFacts]
    # The markers' matches that `batch` allowed for.
    matches: dict[str, tuple[str, ...]]
    notices: list[Attention]
