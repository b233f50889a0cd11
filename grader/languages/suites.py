"""An instructor's existing tests, and what running one inside a worker finds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Literal

from grader.contract.problems import Location
from grader.known_languages import SUFFIXES
from grader.result.model import Evidence


@dataclass(frozen=True)
class Suite:
    language: str
    # Every file under the checks' folder, by its path there.
    files: Mapping[str, bytes]

    def laid_out(self, with_private: bool) -> dict[str, bytes]:
        """Return the files to put beside the student's. Data has its short names too."""
        files = {
            path: data
            for path, data in self.files.items()
            if path != "__init__.py" and (with_private or not is_private(Path(path)))
        }
        data_files = [path for path in files if not path.endswith(SUFFIXES)]
        shorter = {name: files[path] for path in data_files for name in short_names(path)}
        return shorter | files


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


def is_private(path: Path) -> bool:
    """Return whether a path, relative to the checks' folder, must stay out of a starter."""
    return any(part.lower() == "private" for part in path.parts)


def short_names(path: str) -> list[str]:
    """Return what a test may call a file of the suite: from above its folder, or from inside it."""
    parts = [part for part in path.split("/") if part.lower() != "private"]
    return ["/".join(parts), *filter(None, ["/".join(parts[1:])])]


def with_own_score(result: CaseResult, credit: Fraction | None, message: str | None) -> CaseResult:
    """Apply the share that a test has given itself, and the message that hides its errors."""
    if credit is not None and credit >= 1:
        return CaseResult(result.test, "passed", seconds=result.seconds)
    if credit is not None:
        evidence = result.evidence or Evidence("The test did not give all of its points.")
        result = replace(
            result, status="failed", evidence=evidence, credit=max(credit, Fraction(0))
        )
    if message and result.status == "failed":
        return replace(result, evidence=Evidence(message), location=None)
    return result
