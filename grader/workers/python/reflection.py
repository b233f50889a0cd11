"""The graph of objects behind a value, read without running any of the student's code."""

from array import array
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from .channel import Message
from .names import as_written, is_private, is_special
from .values import Handles, is_plain

STUDENT_CLASS = "__grader_source__"

_CONTAINERS: list[tuple[Any, str]] = [
    (list, "array"),
    (array, "array"),
    (deque, "deque"),
    (dict, "map"),
    (set, "set"),
    (frozenset, "set"),
    (tuple, "tuple"),
]
_MOST_VALUES = 100_000


def student_ancestors(owner: type) -> list[type]:
    return [ancestor for ancestor in owner.__mro__ if STUDENT_CLASS in vars(ancestor)]


def fields_of(value: object) -> Iterator[tuple[str, object]]:
    """List an object's own fields, then the data that it shares with its class."""
    own = dict(_own_fields(value))
    yield from own.items()
    for ancestor in student_ancestors(value if isinstance(value, type) else type(value)):
        for name, shared in vars(ancestor).items():
            if name not in own and _is_data(name, shared):
                yield name, shared


def assign(subject: object, field: str, value: object) -> None:
    own = dict(_own_fields(subject))
    for name, _ in list(fields_of(subject)):
        if as_written(name, type(subject)) == field:
            setattr(subject if name in own else type(subject), name, value)


def _own_fields(value: Any) -> Iterator[tuple[str, object]]:
    if isinstance(value, type | ModuleType | FunctionType):
        return
    if isinstance(value, tuple):
        yield from zip(getattr(type(value), "_fields", ()), tuple.__iter__(value), strict=False)
    with suppress(AttributeError):
        yield from object.__getattribute__(value, "__dict__").items()
    for ancestor in student_ancestors(type(value)):
        for name, slot in vars(ancestor).items():
            if isinstance(slot, MemberDescriptorType):
                with suppress(AttributeError):
                    yield name, slot.__get__(value)


def _is_data(name: str, value: object) -> bool:
    bookkeeping = is_special(name) or name in ("_abc_impl", "_is_protocol", "_is_runtime_protocol")
    return not (bookkeeping or callable(value) or hasattr(type(value), "__get__"))


def graph_of(root: object, handles: Handles) -> list[Message]:
    """Describe each object that can be reached from the root, the root first."""
    queue, seen = [root], {id(root)}
    room = _MOST_VALUES

    def link(value: object) -> Any:
        if is_plain(value):
            return value
        if id(value) not in seen:
            seen.add(id(value))
            queue.append(value)
        return {"handle": handles.number(value)}

    described = []
    for value in queue:
        kind, items = _contents(value)
        fields = list(fields_of(value)) if room > 0 else []
        items = items[: max(room, 0)]
        room -= len(items) + len(fields) + 1
        owner = value if isinstance(value, type) else type(value)
        own = dict(_own_fields(value))
        frozen = kind == "tuple" or _is_frozen_dataclass(owner)
        described.append(
            {
                "handle": handles.number(value),
                "kind": kind,
                "types": [ancestor.__name__ for ancestor in owner.__mro__],
                "fields": {as_written(name, owner): link(field) for name, field in fields},
                "public": [name for name in own if not (frozen or is_private(name))],
                "items": [link(item) for item in items],
            }
        )
    return described


def _contents(value: object) -> tuple[str, list[object]]:
    for container, kind in _CONTAINERS:
        if isinstance(value, container):
            return kind, list((dict.values if container is dict else container.__iter__)(value))
    return "object", []


def _is_frozen_dataclass(owner: type) -> bool:
    return bool(getattr(getattr(owner, "__dataclass_params__", None), "frozen", False))
