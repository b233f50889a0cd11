"""The graph of objects behind a value, read without running any of the student's code."""

import json
from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from grader.contract.descriptions import GraphEntry
from grader.contract.names import as_written, is_private, is_special
from grader.contract.surveys import ClassSurvey
from grader.contract.values import are_same, is_json_scalar

from .handles import Handles

_SOURCE = "__grader_source__"

_CONTAINERS: list[tuple[Any, Any]] = [
    (list, "array"),
    (array, "array"),
    (deque, "deque"),
    (dict, "map"),
    (set, "set"),
    (frozenset, "set"),
    (tuple, "tuple"),
]
_CONTAINER_TYPES = tuple(container for container, _ in _CONTAINERS)
_NAMESPACES = (type, ModuleType, FunctionType)
_MOST_VALUES = 100_000
# Bound before any student code runs, so that a patched json module changes nothing here.
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Source(NamedTuple):
    """Where a class was written. One that the grader made in place of a missing one has no file."""

    file: str
    survey: ClassSurvey


def set_source(owner: type, source: Source) -> None:
    type.__setattr__(owner, _SOURCE, source)


def source_of(owner: type) -> Source | None:
    found: Source | None = vars(owner).get(_SOURCE)
    return found


def student_ancestors(owner: type) -> list[type]:
    return [ancestor for ancestor in owner.__mro__ if _SOURCE in vars(ancestor)]


class _Names(NamedTuple):
    # The object's own fields, and then those that it shares with its class.
    written: list[str]
    public: list[str]
    final: list[str]


class _Layout:
    """What all the objects of a class have in common."""

    def __init__(self, owner: type) -> None:
        self.made_from = _members_of(owner)
        # Most members are plain methods, which are neither slots nor data.
        members = [
            (name, value)
            for ancestor in student_ancestors(owner)[::-1]
            for name, value in vars(ancestor).items()
            if type(value) is not FunctionType
        ]
        self.owner = owner
        self.types = [ancestor.__name__ for ancestor in owner.__mro__]
        self.slots = [member for member in members if isinstance(member[1], MemberDescriptorType)]
        self.shared = {name: value for name, value in members if _is_data(name, value)}
        self.container = None
        if issubclass(owner, _CONTAINER_TYPES):
            self.container = next(row for row in _CONTAINERS if issubclass(owner, row[0]))
        frozen = getattr(getattr(owner, "__dataclass_params__", None), "frozen", False)
        self.is_frozen = bool(frozen) or issubclass(owner, tuple)
        self._names: dict[tuple[str, ...], _Names] = {}

    def own_fields(self, value: Any) -> dict[str, object]:
        if isinstance(value, _NAMESPACES):
            return {}
        fields: dict[str, object] = {}
        if isinstance(value, tuple):
            fields.update(
                zip(getattr(self.owner, "_fields", ()), tuple.__iter__(value), strict=False)
            )
        try:  # noqa: SIM105 (`suppress` would double the cost of each object)
            fields.update(object.__getattribute__(value, "__dict__"))
        except AttributeError:
            pass
        for name, slot in self.slots:
            with suppress(AttributeError):
                fields[name] = slot.__get__(value)
        fields.pop("__orig_class__", None)
        return fields

    def names_for(self, own: tuple[str, ...]) -> _Names:
        """Return the names to report for an object that has these fields of its own."""
        if own not in self._names:
            every = [*own, *(name for name in self.shared if name not in own)]
            public = [] if self.is_frozen else [name for name in own if not is_private(name)]
            self._names[own] = _Names(
                [as_written(name, self.owner) for name in every],
                public,
                [name for name in public if str(name).isupper()],
            )
        return self._names[own]

    def contents(self, value: Any) -> tuple[Any, list[object]]:
        if self.container is None or isinstance(value, type):
            return "object", []
        container, kind = self.container
        return kind, list((dict.values if container is dict else container.__iter__)(value))


class Layouts:
    """Keeps each class's layout until one of its members is assigned."""

    def __init__(self) -> None:
        self._known: dict[type, _Layout] = {}

    def of(self, owner: type) -> _Layout:
        known = self._known.get(owner)
        if not (known and are_same(known.made_from, _members_of(owner))):
            known = self._known[owner] = _Layout(owner)
        return known


def _members_of(owner: type) -> list[object]:
    return [member for ancestor in student_ancestors(owner) for member in vars(ancestor).values()]


def _owner_of(value: object) -> type:
    return value if isinstance(value, type) else type(value)


def values_near(root: object, depth: int, layouts: Layouts) -> Iterator[object]:
    """Yield an object, and all that is so many fields away. Its class's data counts as its own."""
    pending = [(root, depth)]
    for value, left in pending:
        yield value
        if left and not is_json_scalar(value):
            layout = layouts.of(_owner_of(value))
            fields = {**layout.shared, **layout.own_fields(value)}
            pending += [(field, left - 1) for field in fields.values()]


def assign(subject: object, field: str, value: object) -> None:
    layout = _Layout(type(subject))
    own = layout.own_fields(subject)
    for name in {**layout.shared, **own}:
        if as_written(name, layout.owner) == field:
            setattr(subject if name in own else type(subject), name, value)


def _is_data(name: str, value: object) -> bool:
    if callable(value) or hasattr(type(value), "__get__"):
        return False
    return not (is_special(name) or name in ("_abc_impl", "_is_protocol", "_is_runtime_protocol"))


def graph_as_text(root: object, handles: Handles, layouts: Layouts, room: int) -> str:
    return _as_json(graph_of(root, handles, layouts, room))


def graph_of(
    root: object, handles: Handles, layouts: Layouts, room: int = _MOST_VALUES
) -> list[GraphEntry]:
    """Describe each object that can be reached from the root, the root first.

    Objects, fields and items each take one of `room`. Once that is used up, objects look empty.
    """
    queue = [root]
    # The link to each object that has been seen, by its id.
    links = {id(root): [handles.number(root)]}

    def link(value: object) -> Any:
        if known := links.get(id(value)):
            return known
        if is_json_scalar(value):
            return value
        queue.append(value)
        return links.setdefault(id(value), [handles.number(value)])

    described = []
    # No class changes while the graph is read.
    layout_of = cache(layouts.of)
    for value in queue:
        # A class that an object merely refers to is not one more of that class's objects.
        owner = _owner_of(value) if value is root else type(value)
        layout = layout_of(owner)
        kind, items = layout.contents(value)
        own = layout.own_fields(value) if room > 0 else {}
        names = layout.names_for(tuple(own))
        fields = list(own.values())
        if layout.shared:
            fields += [shared for name, shared in layout.shared.items() if name not in own]
        items = items[: max(room, 0)]
        room -= len(items) + len(fields) + 1
        described.append(
            GraphEntry(
                handles.number(value),
                kind,
                layout.types,
                dict(zip(names.written, map(link, fields), strict=True)),
                names.public,
                list(map(link, items)),
                names.final,
            )
        )
    return described
