"""What the judge and a Python worker share about an instructor's existing tests."""

from dataclasses import dataclass

from grader.contract.problems import Problem

# The exceptions with which pytest and unittest skip a test.
SKIPS = frozenset({"Skipped", "SkipTest", "XFailed"})


@dataclass(frozen=True)
class TestFacts:
    name: str
    file: str
    rule: str
    skipped: str | None
    has_cases: bool
    weight: str | None
    is_hidden: bool


@dataclass(frozen=True)
class CaseEnding:
    test: str
    seconds: float
    # None if it passed.
    problem: Problem | None = None
    # The statement of the test that failed, and the names that the test used on its way there.
    statement: str = ""
    names: tuple[str, ...] = ()
    expected: str | None = None
    seen: str | None = None
    # The student's module, or a name in it, that the test could not have.
    missing: str | None = None
    # What the test gave itself, from 0 to 1; and what it says in place of any error.
    credit: float | None = None
    message: str | None = None


def name_of_file(path: str) -> str:
    """Return a test file's dotted name, which stays the same when it is made private."""
    parts = path.removesuffix(".py").split("/")
    return ".".join(part for part in parts if part.lower() != "private")


def import_folders(paths: list[str]) -> list[str]:
    """List the folders that a suite's files may import from: each one's own, and those above."""
    folders = [path.split("/")[:-1] for path in paths if path.endswith(".py")]
    found = {"/".join(parts[:depth]) for parts in folders for depth in range(len(parts) + 1)}
    return sorted(found, key=lambda folder: (-len(folder), folder))
