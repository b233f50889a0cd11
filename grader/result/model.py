"""The result format. docs/reference.md describes each field."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

FORMAT = 1
# The note on a blank starter.
NOT_STARTED = "The code is still as the starter has it."
OTHER_WORK = (
    "None of these files has a class or a name that this assignment asks for. "
    "Is this work for another assignment, or the wrong folder?"
)

CriterionStatus = Literal["passed", "partial", "failed", "blocked", "review"]


class Location(Struct, frozen=True, omit_defaults=True):
    file: str
    line: int
    # In a notebook. The line is then counted from the start of the cell.
    cell: int | None = None

    def __str__(self) -> str:
        cell = f"cell {self.cell}:" if self.cell else ""
        return f"{self.file}:{cell}{self.line}"


class Evidence(Struct, frozen=True):
    summary: str
    # Code that reproduces the fault or, if running it would show nothing, the steps taken.
    example: str | None = None
    steps: str | None = None
    transcript: str | None = None
    expected: str | None = None
    seen: str | None = None
    # The student's own lines that led to an exception, outermost first.
    trace: str | None = None
    hint: str | None = None
    # The class is missing or has only stubs, so this is unfinished work and not a mistake.
    unwritten: bool = False

    def parts(self) -> list[tuple[str, str]]:
        """Return a heading and a text for each part that is present, apart from the summary."""
        parts = {
            "Example": self.example,
            "After": self.steps,
            "Transcript": self.transcript,
            "Expected": self.expected,
            "Seen": self.seen,
            "Your code": self.trace,
            "Hint": self.hint,
        }
        return [(heading, text) for heading, text in parts.items() if text is not None]


class CriterionResult(Struct, frozen=True):
    id: str
    status: CriterionStatus
    score: Decimal | None
    max_score: Decimal
    rule: str
    hidden: bool
    message: str = ""
    location: Location | None = None
    evidence: Evidence | None = None
    stand_ins: tuple[str, ...] = ()
    # Its score adds to the result's, and its max_score does not.
    bonus: bool = False
    # How many of its checks pass, in words, if it earns their share.
    tally: str = ""
    # One of its tests ran in the same process as the student's code, which could forge its verdict.
    in_worker: bool = False
    # Another criterion, whose fault may be behind this loss. Reports explain that one first.
    cause: str | None = None


class Unreached(Struct, frozen=True):
    file: str
    lines: tuple[int, ...]
    # Lines that ran, but always went the same way.
    branches: tuple[int, ...]


class Hashes(Struct, frozen=True):
    grader: str
    rubric: str | None = None
    sources: str | None = None


class Result(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    submission: str
    assignment: str | None
    language: str | None = None
    seed: int
    status: Literal["graded", "review", "ungraded"]
    reason: str | None = None
    score: Decimal | None = None
    max_score: Decimal | None = None
    criteria: tuple[CriterionResult, ...] = ()
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    # The file that each class, and the program, was taken from.
    files: dict[str, str] | None = None
    # Only if coverage was asked for.
    unreached: tuple[Unreached, ...] | None = None
    grader_version: str
    hashes: Hashes
    confinement: tuple[str, ...] = ()
    # For a bug report, where the grader itself failed.
    log: str | None = None

    @property
    def has_full_marks(self) -> bool:
        """Whether every ordinary criterion has all its points. A bonus makes no difference."""
        return self.status != "ungraded" and all(
            criterion.bonus or criterion.score == criterion.max_score for criterion in self.criteria
        )
