"""The calls that a check has made, from which an example is written."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from msgspec import Struct, structs

from grader.contract.actions import Action
from grader.contract.problems import Location


@dataclass(eq=False, slots=True)
class Link:
    """Which object in the worker a handle stands for."""

    number: int
    class_name: str
    # The call that made it, if a check did that with a declared constructor.
    made_by: "Call | None" = None
    # How to reach it from an import, such as lab.Account.
    path: str | None = None
    is_class: bool = False
    # The class or module, and the method, that first returned it. They answer for its items.
    origin: tuple[str, str] | None = None
    # Its name, if it is a member of an enum.
    member: str | None = None


class Handle:
    """The base of all that stands for an object in the worker."""

    # Any plainer name could be one of the student's own attributes.
    _grader_link: Link


def link_of(handle: Handle) -> Link:
    return handle._grader_link


def attach(handle: Handle, link: Link) -> None:
    handle._grader_link = link


class Call(Struct, frozen=True):
    """One step of an example. A check may make thousands, and a Struct is quick to build."""

    # The class or module, and the method, that are to blame if it fails.
    owner: str
    method: str
    subject: Link | None
    arguments: list[Any]
    times: int = 1
    shows_result: bool = False
    keywords: Mapping[str, Any] = MappingProxyType({})
    action: Action = "declared"
    # For any other action: the attribute or the operator, the object that came, and the function.
    name: str = ""
    result: Link | None = None
    location: Location | None = None
    # Made on a new copy of any list each time, to count the outcomes.
    is_tally: bool = False
    # It was made only to see the object's state.
    is_look: bool = False
    # It raised or exited.
    was_refused: bool = False
    # It raised StopIteration.
    ended_iteration: bool = False
    # The places of the arguments that it changed.
    changed: tuple[int, ...] = ()

    def replace(self, **changes: Any) -> "Call":
        return structs.replace(self, **changes)

    @property
    def member(self) -> str:
        return f"{self.owner}.{self.method}"
