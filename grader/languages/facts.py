"""What is known of a submission once it is ready, in terms that fit any language."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from msgspec import structs

from grader.result.model import Location
from grader.sandbox.messages import Description, MethodInfo

Kind = Literal["class", "interface", "exception", "helper", "module"]


class ClassInfo(Description, frozen=True):
    """A class as the student wrote it."""

    location: Location
    has_empty_body: bool

    @classmethod
    def of(cls, described: Description, location: Location, has_empty_body: bool) -> "ClassInfo":
        return cls(**structs.asdict(described), location=location, has_empty_body=has_empty_body)

    def method(self, declared: str) -> MethodInfo | None:
        """Find the student's spelling of a declared method."""
        return next((method for method in self.methods if method.declared == declared), None)


@dataclass(frozen=True)
class Unavailable:
    """Why a class or the program cannot be judged."""

    reason: str
    location: Location | None = None
    unwritten: bool = False


@dataclass(frozen=True)
class Definition:
    """A class or a method, which ought to be documented."""

    name: str
    location: Location
    documented: bool


@dataclass(frozen=True)
class LayoutFault:
    kind: str
    text: str
    location: Location


@dataclass(eq=False)
class Reference:
    """An object in a worker, with the arguments that it was made from if the judge made it."""

    number: int
    class_name: str
    made_from: list[Any] | None = None

    def __bool__(self) -> bool:
        """Spare a declared __len__ the question, which would be a call to the worker."""
        return True


class Call(NamedTuple):
    """One step of an example. Objects among the arguments appear as references."""

    owner: str
    method: str
    subject: Reference | None
    arguments: list[Any]
    times: int = 1
    shows_result: bool = False
    # Made on a new copy of any list each time, to count the outcomes.
    is_tally: bool = False
    # It raised or exited, as the check expected.
    was_refused: bool = False

    @property
    def member(self) -> str:
        return f"{self.owner}.{self.method}"
