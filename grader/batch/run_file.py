"""The format of `run.json`, the record of an output folder's last run."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from grader.course.attempts import Choice
from grader.course.grades import Grade

FORMAT = 1


class Settings(Struct, frozen=True):
    """The options of `batch`. Paths are relative to the output folder."""

    rubric: str | None = None
    roster: str | None = None
    seed: int | None = None
    due: str | None = None
    attempt: Choice | None = None
    coverage: bool | None = None
    # The missing sandbox protections that the instructor agreed to run without.
    unconfined: tuple[str, ...] | None = None
    # The folder of an assignment that is not built in.
    assignment: str | None = None


class KnownFile(Struct, frozen=True):
    """Hashes of a file's absolute path and of its content."""

    place: str
    content: str


class Record(Struct, kw_only=True):
    program: Literal["puzzle-grader"]
    format: int = FORMAT
    assignment: str
    # The LMS that the download came from, if any. None in records written by older versions.
    system: str | None = None
    settings: Settings = Settings()
    # The rubric's own seed and deadline. A change to one of them replaces the saved option.
    rubric_states: dict[str, str] = {}
    is_finished: bool = False
    # A hash of each file that the run read from the instructor, and of grades.csv.
    fingerprints: dict[str, str] = {}
    # A hash of each rubric file, by its path relative to the output folder.
    rubrics: dict[str, str] = {}
    # Hashes of the rubrics and the roster, to recognise them after the output folder has moved.
    files: dict[str, KnownFile] = {}
    # What each criterion was worth, and what each mark was out of when it was entered.
    points: dict[str, Decimal] = {}
    marked_out_of: dict[str, Decimal] = {}
    # The criteria that were a bonus.
    bonus: tuple[str, ...] = ()
    # For each mark and override, a hash of the work that it was made for.
    marked_work: dict[str, str] = {}
    # A hash of the markers' files, as the grades have them.
    marks: str = ""
    grades: list[Grade] = []
