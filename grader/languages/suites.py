"""An instructor's existing tests, and what running one inside a worker finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from grader.contract.problems import Location
from grader.result.model import Evidence


@dataclass(frozen=True)
class Suite:
    language: str
    # Every file under the checks' folder, by its path there.
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class SuiteTest:
    """A test function or method, with all of its cases."""

    # Its module or package, its classes and its own name, with dots between them.
    name: str
    # One of the suite's files.
    file: str
    # Its docstring or display name.
    rule: str = ""
    # Why the suite skips it, or None if it does not.
    skipped: str | None = None
    has_cases: bool = False
    # What the suite itself says of its points.
    weight: Decimal | None = None
    is_hidden: bool = False


@dataclass(frozen=True)
class CaseResult:
    """How one case of a test ended. A test that is blocked has one result for all its cases."""

    test: str
    # It is "skipped" only if it skips itself while it runs. A mark that says so is ignored.
    status: Literal["passed", "failed", "blocked", "skipped"]
    evidence: Evidence | None = None
    location: Location | None = None
    seconds: float = 0
    # The share of its points that a test has given itself, though it did not earn them all.
    credit: Fraction = Fraction(0)
