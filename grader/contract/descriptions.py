"""What a worker reports of the student's classes, objects and calls."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from grader.contract.problems import Location
from grader.contract.values import Json


@dataclass(frozen=True)
class MethodInfo:
    """A method as the student wrote it."""

    name: str
    declared: str | None
    file: str
    line: int
    private: bool
    static: bool
    abstract: bool
    stub: bool
    # All that it does is to return a constant.
    constant: bool
    parameters: list[str]
    returns_value: bool
    changes: list[str]
    calls: list[str]
    outside_calls: list[str]

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)


@dataclass(frozen=True)
class Description:
    """A declared class as the student wrote it."""

    name: str
    ancestors: list[str]
    met_without_inheriting: bool
    is_runtime_error: bool
    methods: list[MethodInfo]


@dataclass(frozen=True)
class ClassShape:
    """What the judge needs to mirror a class in the worker."""

    number: int
    name: str
    module: str
    doc: str | None
    # The numbers of the classes that it derives from directly.
    bases: list[int]
    # Its own methods and special methods, and the names of its own properties and data.
    methods: list[str]
    operators: list[str]
    attributes: list[str]
    is_unhashable: bool = False


class GraphEntry(NamedTuple):
    """One object as it lies in memory. Among its fields and items, [number] is a link."""

    number: int
    kind: Literal["object", "array", "deque", "map", "set", "tuple"]
    types: list[str]
    fields: dict[str, Any]
    public: list[str]
    items: list[Any]
    # Those of the public fields that are marked as never assigned again.
    final: list[str]


# A recorded call, or a run of equal ones: the object's number, the class, the method, the
# arguments, the result, the object's texts, the bytes printed by its start and by its end, and how
# many times. It is a plain tuple, since a message may hold thousands.
Event = tuple[int, str, str, list[Json], Json, list[Json], int, int, int]
# In a list of events, a number stands for the earlier one at that place.
Events = list[Event | int]
# A worker records no more than about this many between two messages.
MOST_EVENTS = 60_000


@dataclass(frozen=True)
class Trap:
    """A place where the student's code has run into one of its language's well-known traps."""

    kind: str
    file: str
    line: int
    # Any code that its hint quotes.
    text: str = ""


@dataclass(frozen=True)
class CompileError:
    file: str
    line: int
    text: str
    code: str
