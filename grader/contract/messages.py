"""Every message between the judge and a worker. docs/protocol.md says when each is sent.

A message travels under the name of its class. The judge checks all that it receives against these.
They have no `__eq__` or `__repr__`, since making those would slow every start.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar, get_args

from grader.contract.actions import Action
from grader.contract.declarations import Declaration
from grader.contract.descriptions import (
    ClassShape,
    CompileError,
    Description,
    Events,
    GraphEntry,
    Trap,
)
from grader.contract.problems import Frame, Location, Problem
from grader.contract.suites import CaseEnding, TestFacts
from grader.contract.surveys import FileSurvey
from grader.contract.usage import Piece
from grader.contract.values import Changes, Json


@dataclass(eq=False, repr=False)
class Reply:
    """Ends a request. Every field has a default, since a problem may come in place of the rest."""

    problem: Problem | None = None


SomeReply = TypeVar("SomeReply", bound=Reply)


class Request(Generic[SomeReply]):
    """From the judge. The type's argument is its reply."""

    @classmethod
    @cache
    def reply_type(cls) -> type[SomeReply]:
        found: type[SomeReply] = get_args(vars(cls)["__orig_bases__"][0])[0]
        return found


class Answer:
    """From the judge, to a worker that has asked a question."""


class Notice:
    """From a worker, before its reply: a piece of news, or a question."""


# Getting a submission ready


@dataclass(eq=False, repr=False)
class Compiled(Reply):
    # Each language has its own kind of survey, and checks it.
    surveys: dict[str, Any] | None = None
    errors: tuple[CompileError, ...] = ()
    code: str = ""
    # The text of each notebook, as plain Python.
    rewritten: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class PreparePython(Request[Compiled]):
    """Survey and compile the sources, and run none of them."""

    sources: dict[str, str]
    folder: str
    python: tuple[int, int]
    declarations: list[Declaration]
    placeholders: list[str]


@dataclass(eq=False, repr=False)
class SurveyJava(Request[Compiled]):
    sources: dict[str, str]
    placeholders: list[str]


@dataclass(eq=False, repr=False)
class CompileJava(Request[Compiled]):
    sources: dict[str, str]


@dataclass(eq=False, repr=False)
class Usage(Reply):
    pieces: list[Piece] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class SurveyUsage(Request[Usage]):
    sources: dict[str, str]
    placeholders: list[str]
    # The file that is run as the program.
    program: str | None
    # For Java: the course's own files, which are compiled too but count as a library.
    provided: list[str] = field(default_factory=list)
    # For Python, which needs them to follow imports.
    surveys: dict[str, FileSurvey] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class WorkerLimits:
    cpu_seconds: float
    sleep_seconds: float
    output_bytes: int


@dataclass(eq=False, repr=False)
class InstallPython(Request[Reply]):
    sources: dict[str, str]
    folder: str
    declarations: list[Declaration]
    surveys: dict[str, FileSurvey]
    code: str
    limits: WorkerLimits
    # The course's own files, whose lines are never shown as the student's.
    provided: list[str]


@dataclass(eq=False, repr=False)
class JavaMethodBinding:
    name: str
    # The student's name for it, if they have it.
    spelling: str | None
    # The names to look for if they do not, as when it is inherited from the JDK.
    usual_spellings: list[str]
    parameter_count: int
    is_variadic: bool
    returns_nothing: bool
    # The grader put it in, so that the class compiles.
    is_missing: bool


@dataclass(eq=False, repr=False)
class JavaClassBinding:
    name: str
    kind: str
    binary_name: str | None
    methods: list[JavaMethodBinding]


@dataclass(eq=False, repr=False)
class InstallJava(Request[Reply]):
    classes: list[JavaClassBinding]
    program: str | None
    code: str
    limits: WorkerLimits
    provided: list[str]


@dataclass(eq=False, repr=False)
class Setup:
    """Which hooks to put into the student's code. A member is "Class" or "Class.method"."""

    seed: int = 0
    counts_work: bool = False
    stand_ins: tuple[str, ...] = ()
    timed_out: tuple[str, ...] = ()
    # None unless the program is to be run.
    watched: tuple[str, ...] | None = None
    snapshots: bool = False
    # For a failure that is run again: report lines and slips, and put this slip right.
    traces: bool = False
    mended: Trap | None = None


@dataclass(eq=False, repr=False)
class Stop:
    """The top-level statement of a file at which loading stops, and why."""

    index: int
    reason: str


@dataclass(eq=False, repr=False)
class WasReset(Reply):
    # In a pass that measures coverage: the steps from line to line so far, by file.
    arcs: dict[str, list[tuple[int, int]]] = field(default_factory=dict)
    # What the worker could not do on this runtime.
    warnings: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class Reset(Request[WasReset]):
    """Forget all of the student's modules and objects."""

    setup: Setup
    # For Python: the file of each declared class and of each module, and how far files load.
    class_files: dict[str, str] = field(default_factory=dict)
    module_files: dict[str, str] = field(default_factory=dict)
    stops: dict[str, Stop] = field(default_factory=dict)
    # The top-level statements of each notebook that are passed over, since they fail.
    skipped: dict[str, list[int]] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Loaded(Reply):
    classes: dict[str, Description] = field(default_factory=dict)
    lineage: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class LoadFile(Request[Loaded]):
    file: str
    classes: list[str]


@dataclass(eq=False, repr=False)
class LoadClass(Request[Loaded]):
    binary_name: str
    initialises: bool


@dataclass(eq=False, repr=False)
class Progress(Notice):
    """This file, or this top-level statement, is next. It is sent in case it kills the worker."""

    file: str
    index: int


# Calls


# One call: the action, the class or module, a name, the object's number, the arguments by position
# and by keyword, and how many times. An object made earlier in the same request has the number
# -1 - the place of its step. It is a plain tuple, since a request may hold thousands.
Step = tuple[Action, str, str, int | None, list[Json], dict[str, Json], int]

# What to send back for each step: its answer, its work, or how often each outcome came.
Measure = Literal["answer", "work", "tally", "tally of list"]


@dataclass(eq=False, repr=False)
class Printed:
    out: str = ""
    errors: str = ""


@dataclass(eq=False, repr=False)
class Results(Reply):
    values: list[Json] = field(default_factory=list)
    # What the last step raised, unless it was a declared call.
    exception: Json = None
    changes: Changes | None = None
    printed: Printed | None = None
    # For the last step: the student's own name for what was asked for, and where that is defined.
    spelling: str | None = None
    location: Location | None = None
    # The place of the argument that it returned, if that is a value which cannot change.
    returned_argument: int | None = None


@dataclass(eq=False, repr=False)
class MakeCalls(Request[Results]):
    """Make the steps in turn, up to the first problem."""

    steps: list[Step]
    seconds: float
    measure: Measure
    # Send back what is printed: on one stream or on two. Otherwise it is sent with a problem only.
    listens: Literal["no", "merged", "apart"]
    # If given, the containers in this request stay shared after it, and these are their changes.
    changes: Changes | None
    # What the check has put in place of `input`, `print` or `open`.
    builtins: dict[str, Json]

    @property
    def shares_containers(self) -> bool:
        return self.changes is not None


@dataclass(eq=False, repr=False)
class Shapes(Reply):
    # Each class comes after those that it derives from.
    shapes: list[ClassShape] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class DescribeClass(Request[Shapes]):
    number: int


@dataclass(eq=False, repr=False)
class Graph(Reply):
    objects: list[GraphEntry] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class ReadGraph(Request[Graph]):
    number: int


@dataclass(eq=False, repr=False)
class AssignField(Request[Reply]):
    number: int
    field: str
    value: Json


@dataclass(eq=False, repr=False)
class TrapsSprung(Notice):
    traps: list[Trap]


@dataclass(eq=False, repr=False)
class LinesRun(Notice):
    # Each line that has run since the last message, after the lines that called it.
    stacks: list[list[Frame]]


# Calls back to the judge


@dataclass(eq=False, repr=False)
class Callback(Notice):
    """Student code uses a function or an object of the check's."""

    number: int
    action: Action
    name: str
    arguments: list[Json]
    keywords: dict[str, Json]
    changes: Changes | None
    printed: Printed


@dataclass(eq=False, repr=False)
class CallbackAnswer(Answer):
    value: Json
    exception: Json
    changes: Changes


@dataclass(eq=False, repr=False)
class InputWanted(Notice):
    printed: Printed


@dataclass(eq=False, repr=False)
class Input(Answer):
    # Empty at the end of the input, and None if the check gives no input.
    line: str | None


@dataclass(eq=False, repr=False)
class StandInCall(Notice):
    subject: int
    owner: str
    method: str
    arguments: list[Json]


@dataclass(eq=False, repr=False)
class StandInAnswer(Answer):
    value: Json = None
    changes: Changes = field(default_factory=Changes)
    printed: str = ""
    # The name and the text of an exception.
    raises: tuple[str, str] | None = None
    exits: int | None = None
    # The answers of a model that never changes, by method.
    known: dict[str, Json] | None = None


class DeferredCall(NamedTuple):
    subject: int
    owner: str
    method: str
    times: int


@dataclass(eq=False, repr=False)
class Deferred(Notice):
    """Calls to stand-ins that needed no answer, and so waited for the next message."""

    calls: list[DeferredCall]


# Programs


@dataclass(eq=False, repr=False)
class Ended(Reply):
    events: Events = field(default_factory=list)


@dataclass(eq=False, repr=False)
class RunProgram(Request[Ended]):
    file: str
    arguments: tuple[str, ...]
    # Written to the terminal after the output, whenever the program waits or ends.
    marker: str
    seconds: float


@dataclass(eq=False, repr=False)
class Waiting(Notice):
    events: Events
    location: Location | None = None


@dataclass(eq=False, repr=False)
class JUnitCase(Waiting):
    """A case of a JUnit test begins, or has this ending. It is answered with `Input`."""

    # None for what belongs to a whole class.
    test: str | None = None
    ending: Any = None


@dataclass(eq=False, repr=False)
class Typed(Answer):
    # None for the end of the input.
    line: str | None
    seconds: float
    # How many times the usual amount the program may print and sleep.
    allowance: float


@dataclass(eq=False, repr=False)
class Abandon(Answer):
    """Stop the program that is waiting."""


# An existing suite


@dataclass(eq=False, repr=False)
class ProcessEnded(Reply):
    # Standard output and standard error since the last message, as Latin-1.
    printed: tuple[str, str] = ("", "")


@dataclass(eq=False, repr=False)
class RunProcess(Request[ProcessEnded]):
    """Run one of the student's files, or else some code that may import their modules."""

    file: str
    code: str
    modules: dict[str, str | None]
    # The program's own name, as it was given, and what follows that.
    name: str
    arguments: tuple[str, ...]
    folder: str
    environment: dict[str, str]
    is_terminal: bool
    merges_errors: bool
    seconds: float


@dataclass(eq=False, repr=False)
class ProcessWaiting(Waiting):
    """The process wants input. It is answered with `Input`."""

    printed: tuple[str, str] = ("", "")


@dataclass(eq=False, repr=False)
class TestsRun(Reply):
    tests: list[TestFacts] = field(default_factory=list)
    # Why each file that could not be imported was not.
    unloaded: dict[str, CaseEnding] = field(default_factory=dict)
    last: CaseEnding | None = None


@dataclass(eq=False, repr=False)
class RunTests(Request[TestsRun]):
    """Import some files of tests, and run the cases of the tests named, from one case on."""

    suite_files: list[str]
    files: list[str]
    tests: list[str]
    first_case: int
    modules: dict[str, str | None]
    seconds: float


@dataclass(eq=False, repr=False)
class BetweenTests(Waiting):
    """This case is next, and that one has ended. It is answered with `Input`."""

    test: str = ""
    case: int = 0
    last: CaseEnding | None = None


@dataclass(eq=False, repr=False)
class Bug(Notice):
    """The worker itself has failed."""

    text: str
