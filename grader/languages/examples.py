"""What an example is made of, in any language: the calls that matter, and names for the objects."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from grader.contract.declarations import Method
from grader.contract.kinds import is_array
from grader.contract.names import CONSTRUCTOR
from grader.languages.calls import Call, Handle, Link
from grader.languages.loops import with_loops
from grader.languages.project import Project

# The name of the one call that stands for an iteration from its start to its end.
WHOLE_ITERATION = "list"
# By name, since a method that takes nothing and answers may still be a pop.
_QUERY = re.compile(r"__(str|repr|len|bool)__|(is|has|get)_\w+")


class ExampleWriter(ABC):
    def __init__(self, project: Project) -> None:
        self._project = project
        self._declarations = {declared.name: declared for declared in project.declarations}
        self._names: dict[Link, str] = {}
        self._lines: list[str] = []
        # False once a value has come up that code cannot make, such as a mock.
        self.is_complete = True

    def write(self, calls: Sequence[Call]) -> str:
        kept = _essential(_with_whole_iterations(calls))
        before_last = 0
        for index, call in enumerate(kept):
            is_last, before_last = index == len(kept) - 1, len(self._lines)
            self._write_call(call, is_last)
            if call.was_refused and not is_last:
                self._lines[-1] = self._caught(self._lines[-1])
        # The last call stays apart, since the message is about it.
        lines = with_loops(self._lines[:before_last], self._loop) + self._lines[before_last:]
        return "\n".join(lines)

    @abstractmethod
    def _write_call(self, call: Call, is_last: bool) -> None: ...

    @abstractmethod
    def _caught(self, line: str) -> str:
        """Return a line that is meant to raise, wrapped so that the example goes on."""

    @abstractmethod
    def _loop(self, times: int, line: str) -> str:
        """Return a loop that runs a line so many times, with `i` counting from 0."""

    def _declared(self, owner: str, method: str) -> Method | None:
        declaration = self._declarations.get(owner)
        return declaration.method(method) if declaration else None

    def _new_name(self, link: Link) -> str:
        """Name an object after its class, in snake case."""
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", link.class_name).lower()
        twins = sum(named.class_name == link.class_name for named in self._names)
        return f"{name}_{twins + 1}" if twins else name

    def _listed_objects(self, call: Call) -> tuple[int, str, list[str]] | None:
        """For a list or rows of declared objects, return the depth, the class and its getters."""
        declared = self._declared(call.owner, call.method)
        if declared is None or call.action != "declared":
            return None
        depth, inner = declared.returns.innermost()
        if depth == 0 or inner.name not in self._declarations:
            return None
        getters = [
            self._project.spelling(inner.name, method.name)
            for method in self._declarations[inner.name].methods
            if method.returns.name in ("int", "long") and not method.parameters
        ]
        return depth, inner.name, getters


def changed_argument(call: Call, is_judged: bool = True) -> int | None:
    """Return the place of the container that a call changes.

    For the call whose effect `is_judged`, that may be one which it should have changed.
    """
    places = [
        place
        for place, argument in enumerate(call.arguments)
        if (isinstance(argument, list | dict | set) and not isinstance(argument, Handle))
        or is_array(argument)
    ]
    is_there_to_change = is_judged and not call.shows_result and len(call.arguments) == 1
    places = [place for place in places if place in call.changed or is_there_to_change]
    if not places:
        return None
    argument = call.arguments[places[0]]
    if isinstance(argument, list) and any(isinstance(item, Handle) for item in _flat(argument)):
        return None
    return places[0]


def holds_objects(items: Sequence[Any]) -> bool:
    return any(isinstance(item, Handle | list) for item in items)


def one_to_a_line(opening: str, items: list[str], closing: str) -> str:
    lines = ("    " + item.replace("\n", "\n    ") + ",\n" for item in items)
    return f"{opening}\n{''.join(lines)}{closing}"


def _flat(rows: list[Any]) -> list[Any]:
    return [item for row in rows for item in (row if type(row) is list else [row])]


def _with_whole_iterations(calls: Sequence[Call]) -> list[Call]:
    """Join each iteration over plain items, to its end or to an exception, into one call."""
    written: list[Call] = []
    for call in calls:
        if call.name == "__next__" and call.was_refused:
            start = len(written)
            while start and _is_part_of_loop(written[start - 1], call.subject):
                start -= 1
            first = next((made for made in written[start:] if _operator(made) == "__iter__"), None)
            if first and first.subject:
                whole = first.replace(action="operator", name=WHOLE_ITERATION, result=None)
                is_refused = not call.ended_iteration
                written[start:] = [whole.replace(shows_result=True, was_refused=is_refused)]
                continue
        written.append(call)
    return written


def _is_part_of_loop(call: Call, iterator: Link | None) -> bool:
    if _operator(call) == "__iter__":
        return call.result is iterator
    if _operator(call) == "__len__":
        # `list` asks for it.
        return True
    is_plain_item = call.name == "__next__" and not (call.result or call.was_refused)
    return is_plain_item and call.subject is iterator


def _operator(call: Call) -> str:
    return call.name or call.method


def _essential(calls: Sequence[Call]) -> list[Call]:
    """Drop the queries made along the way, and join each run of one call into a loop."""
    last_change = max((index for index, call in enumerate(calls) if not _is_query(call)), default=0)
    used = {call.subject for call in calls if call.method != CONSTRUCTOR}
    used.update(_made_beside_the_last(calls))
    kept: list[Call] = []
    for index, call in enumerate(calls):
        if _is_query(call) and index < last_change:
            continue
        if index == len(calls) - 1:
            # Nothing follows it, so nothing needs to catch its exception.
            call = call.replace(was_refused=False)
        is_construction = call.action == "declared" and call.method == CONSTRUCTOR
        if is_construction and call.subject not in used and index < len(calls) - 1:
            continue
        is_shown = call.shows_result and _operator(call) != "__next__"
        is_plain = not (is_shown or call.arguments or call.keywords or call.was_refused)
        follows_plain = kept and not (kept[-1].arguments or kept[-1].keywords)
        if is_plain and follows_plain and kept[-1].replace(times=0) == call.replace(times=0):
            call = call.replace(times=kept.pop().times + call.times)
        kept.append(call)
    return kept


def _made_beside_the_last(calls: Sequence[Call]) -> list[Link | None]:
    """List the objects of its class that were made after the last call's. They may disturb it."""
    last = calls[-1] if calls else None
    made = [
        call.subject
        for call in calls
        if last and last.subject and (call.owner, call.method) == (last.owner, CONSTRUCTOR)
    ]
    return made[made.index(last.subject) + 1 :] if last and last.subject in made else []


def _is_query(call: Call) -> bool:
    if not call.shows_result or call.arguments or call.result:
        return False
    if call.name in ("__next__", WHOLE_ITERATION):
        return False
    return call.is_look or call.action == "get" or bool(_QUERY.fullmatch(call.method))
