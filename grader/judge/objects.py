"""Turns values into what the protocol carries, and back. Objects travel as numbers."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

from grader.contract.names import plain
from grader.errors import CheckError
from grader.judge.declarations import Opaque, Required
from grader.languages.facts import Reference

_MOST_DEPTH = 30
_CONTAINERS = (list, dict)


class Objects:
    """The handles given out since the worker was last reset: one for each object."""

    def __init__(self, classes: Iterable[type[Required]]) -> None:
        self._classes = {plain(each.__name__): each for each in classes}
        self._handles: dict[int, Reference] = {}

    def handle(self, number: int, class_name: str) -> Any:
        if number not in self._handles:
            kind: type[Reference] = self._classes.get(plain(class_name), Opaque)
            handle = object.__new__(kind)
            handle.class_name = class_name
            self.adopt(handle, number)
        return self._handles[number]

    def adopt(self, handle: Reference, number: int) -> None:
        handle.number = number
        self._handles[number] = handle

    def encode(self, value: Any) -> Any:
        if isinstance(value, Reference):
            return {"handle": value.number}
        if isinstance(value, list | tuple):
            return [item if type(item) is int else self.encode(item) for item in value]
        if isinstance(value, dict):
            return {"pairs": self.encode(list(value.items()))}
        if isinstance(value, str):
            return "".join(value)
        if (
            value is None
            or type(value) in (int, bool)
            or (type(value) is float and isfinite(value))
        ):
            return value
        raise CheckError(f"{value!r} cannot be passed: only plain data and objects can")

    def decode(self, data: Any, depth: int = 0) -> Any:
        """Read a value from the worker. Whatever makes no sense becomes an opaque object."""
        if type(data) not in _CONTAINERS:
            return data
        if depth < _MOST_DEPTH:
            match data:
                case list():
                    return [
                        self.decode(item, depth + 1) if type(item) in _CONTAINERS else item
                        for item in data
                    ]
                case {"handle": int(number), "class": str(name)}:
                    return self.handle(number, name)
                case {"pairs": list(pairs)}:
                    try:
                        return {_as_key(key): item for key, item in self.decode(pairs, depth + 1)}
                    except (TypeError, ValueError):
                        pass
        return Opaque(-1, "unreadable")


def _as_key(value: Any) -> Any:
    return tuple(map(_as_key, value)) if isinstance(value, list) else value
