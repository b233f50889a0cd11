"""What a worker may say. Everything that it sends is checked against these before it is used."""

from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from grader.result.model import Location

ProblemKind = Literal[
    "raised", "exited", "missing", "input", "abandoned", "timeout", "slept", "stalled", "flood",
    "memory", "disk", "threads", "crashed", "garbled",
]  # fmt: skip
_Count = Annotated[int, Meta(ge=0, le=100_000_000)]


class Frame(Struct, frozen=True):
    file: str
    line: int
    function: str


class Problem(Struct, frozen=True):
    kind: ProblemKind
    text: str = ""
    # The class of an exception, then its ancestors.
    types: Annotated[tuple[str, ...], Meta(min_length=1)] = ("an exception",)
    status: int = 0
    frames: tuple[Frame, ...] = ()

    @property
    def spoils_worker(self) -> bool:
        return self.kind not in ("raised", "exited", "missing", "input", "abandoned")


class Trap(Struct, frozen=True):
    """A place where one of the language's own traps has sprung."""

    kind: str
    file: str
    line: int


class CompileError(Struct, frozen=True):
    file: str
    line: int
    text: str
    code: str


class Deferred(NamedTuple):
    """Calls to a stand-in that needed no answer, and so waited for the next message."""

    subject: int
    owner: str
    method: str
    times: _Count


class Event(NamedTuple):
    """A recorded call, or a run of equal ones. Start and end count the bytes printed so far."""

    subject: int
    owner: str
    method: str
    arguments: list[Any]
    result: Any
    texts: list[Any]
    start: int
    end: int
    times: _Count


class MethodInfo(Struct, frozen=True):
    """A method as the student wrote it."""

    name: str
    declared: str | None
    file: str
    line: int
    private: bool
    static: bool
    abstract: bool
    stub: bool
    parameters: list[str]
    returns_value: bool
    # The fields of its object that it assigns to or alters. "*" stands for any.
    changes: list[str]
    # The names that it calls; and those of them that are not its own class's.
    calls: list[str]
    outside_calls: list[str]

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)


class Description(Struct, frozen=True):
    name: str
    ancestors: list[str]
    met_without_inheriting: bool
    is_runtime_error: bool
    methods: list[MethodInfo]


class GraphEntry(Struct, frozen=True, array_like=True):
    """One object. Among its fields and items, [number] is a link to another."""

    handle: int
    kind: Literal["object", "array", "deque", "map", "set", "tuple"]
    types: list[str]
    fields: dict[str, Any]
    public: list[str]
    items: list[Any]


class Message(Struct):
    """Any message. Each kind fills in only the fields that it has a use for."""

    kind: Literal["reply", "callback", "waiting", "progress", "bug"]
    deferred: tuple[Deferred, ...] = ()
    problem: Problem | None = None
    values: tuple[Any, ...] = ()
    changed: tuple[tuple[int, int, list[Any]], ...] = ()
    printed: str = ""
    events: tuple[Event, ...] = ()
    objects: tuple[GraphEntry, ...] = ()
    classes: dict[str, Description] | None = None
    surveys: dict[str, Any] | None = None
    arcs: dict[str, list[tuple[int, int]]] | None = None
    errors: tuple[CompileError, ...] = ()
    traps: tuple[Trap, ...] = ()
    code: str = ""
    subject: int = 0
    owner: str = ""
    method: str = ""
    arguments: tuple[Any, ...] = ()
    file: str = ""
    index: int = 0
    text: str = ""
