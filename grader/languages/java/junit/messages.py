"""The requests about a JUnit suite. docs/protocol.md says when each is sent."""

from dataclasses import dataclass, field
from typing import Any, Literal

from grader.contract.descriptions import CompileError
from grader.contract.messages import Compiled, Reply, Request
from grader.contract.problems import Frame, Location, Problem

# Each has a class of that name in workers/java/adapters/.
Framework = Literal["JUnit4", "Jupiter"]


@dataclass
class ReadSuite(Request[Compiled]):
    """Survey the files of tests, and rewrite them to end the same way in every run."""

    sources: dict[str, str]
    libraries: list[str]


@dataclass
class WriteStubs(Request[Compiled]):
    """Write each class without its code. The reply has them in `rewritten`, by their full names."""

    sources: dict[str, str]
    libraries: list[str]


@dataclass
class Parts(Reply):
    # Each class in Base64, and its file, by its binary name.
    classes: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)
    # The student's methods, by the numbers of their hooks.
    sites: list[Frame] = field(default_factory=list)
    faults: list[CompileError] = field(default_factory=list)
    # The number of the fault that took each name out, and that stops each Class or Class#method.
    lost: dict[str, int] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)


@dataclass
class CompileParts(Request[Parts]):
    """Compile all that can be compiled, against the classes of an earlier reply."""

    sources: dict[str, str]
    libraries: list[str]
    is_students: bool = False
    classes: dict[str, str] = field(default_factory=dict)
    lost: dict[str, int] = field(default_factory=dict)
    first_fault: int = 0


@dataclass
class JUnitRun(Reply):
    # As in an Ending, for a problem that has ended the whole run.
    entered: tuple[int, ...] = ()


@dataclass
class RunJUnit(Request[JUnitRun]):
    """Run tests of one class. With none, run the adapter's own, to load the framework."""

    framework: Framework
    # Each has its `name`, the `classes` to make, outermost first, and its `method`.
    tests: list[dict[str, Any]]
    warm_up_seconds: float


@dataclass(frozen=True)
class Ending:
    """How a case ended, or something that belongs to its whole class."""

    label: str = ""
    skipped: str | None = None
    problem: Problem | None = None
    # The student's own exception, if `problem` wraps one.
    cause: Problem | None = None
    expected: str | None = None
    seen: str | None = None
    # The course's own lines that led to it, innermost first.
    test_frames: tuple[Location, ...] = ()
    # The student's methods that have run, the latest first.
    entered: tuple[int, ...] = ()
