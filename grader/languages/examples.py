"""What an example is made of, in any language: the calls that matter, and names for the objects."""

import re
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from grader.contract.names import CONSTRUCTOR
from grader.languages.facts import Call, Reference

if TYPE_CHECKING:
    from grader.languages.project import Project

_LOOK = re.compile(r"__(str|len)__|(is|has|get)_\w+")


class ExampleWriter(ABC):
    def __init__(self, project: "Project") -> None:
        self._project = project
        self._methods = {
            each["name"]: {method["name"]: method for method in each["methods"]}
            for each in project.declarations
        }
        self._names: dict[Reference, str] = {}
        self._lines: list[str] = []

    def write(self, calls: list[Call]) -> str:
        kept = _essential(calls)
        for call in kept:
            is_last = call is kept[-1]
            self._write_call(call, is_last)
            if call.was_refused and not is_last:
                self._lines[-1] = self._caught(self._lines[-1])
        return "\n".join(self._lines)

    @abstractmethod
    def _write_call(self, call: Call, is_last: bool) -> None: ...

    @abstractmethod
    def _caught(self, line: str) -> str:
        """Let the example go on after a line that is meant to raise."""

    def _new_name(self, reference: Reference) -> str:
        """Name an object after its class, in snake case."""
        base = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", reference.class_name)
        twins = sum(each.class_name == reference.class_name for each in self._names)
        return base.lower() + (f"_{twins + 1}" if twins else "")

    def _listed_objects(self, call: Call) -> tuple[int, str, list[str]] | None:
        """For a list, or rows, of a declared class's objects: the depth, the class, its getters."""
        returns = self._methods[call.owner][call.method]["returns"]
        inner = returns.replace("list[", "").rstrip("]")
        if inner == returns or inner not in self._methods:
            return None
        getters = [
            self._project.spelling(inner, name)
            for name, each in self._methods[inner].items()
            if each["returns"] in ("int", "long") and not each["parameters"]
        ]
        return returns.count("["), inner, getters


def changes_a_list(call: Call) -> bool:
    takes_list = [type(each) for each in call.arguments] == [list]
    return takes_list and not (call.shows_result or holds_objects(call.arguments[0]))


def holds_objects(items: list[Any]) -> bool:
    return any(isinstance(item, Reference | list) for item in items)


def one_to_a_line(opening: str, items: list[str], closing: str) -> str:
    lines = ("    " + item.replace("\n", "\n    ") + ",\n" for item in items)
    return f"{opening}\n{''.join(lines)}{closing}"


def _essential(calls: list[Call]) -> list[Call]:
    """Drop the looks taken along the way, and join each run of one call into a loop."""
    last_change = max((i for i, call in enumerate(calls) if not _is_look(call)), default=0)
    subjects = {call.subject for call in calls if call.method != CONSTRUCTOR}
    kept: list[Call] = []
    for index, call in enumerate(calls):
        is_last = index == len(calls) - 1
        if _is_look(call) and index < last_change:
            continue
        if call.method == CONSTRUCTOR and call.subject not in subjects and not is_last:
            continue
        is_plain = not (call.shows_result or call.arguments or call.was_refused)
        if kept and is_plain and kept[-1]._replace(times=0) == call._replace(times=0):
            call = call._replace(times=kept.pop().times + call.times)
        kept.append(call)
    return kept


def _is_look(call: Call) -> bool:
    """Go by the name, since a method that takes nothing and answers may still be a pop."""
    return call.shows_result and not call.arguments and bool(_LOOK.fullmatch(call.method))
