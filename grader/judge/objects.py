"""Turns values into what the protocol carries, and back. Objects travel as numbers."""

from collections.abc import Iterable
from typing import Any

from grader.errors import GraderFault
from grader.judge.declarations import Opaque, Required
from grader.languages.facts import Reference
from grader.workers.names import plain

_MOST_DEPTH = 30


class Objects:
    """The handles given out since the worker was last reset: one for each object."""

    def __init__(self, classes: Iterable[type[Required]]) -> None:
        self._classes = {plain(each.__name__): each for each in classes}
        self._handles: dict[int, Reference] = {}

    def handle(self, number: int, class_name: str) -> Any:
        if number not in self._handles:
            kind: type[Reference] = self._classes.get(plain(class_name), Opaque)
            self.adopt(object.__new__(kind), number, class_name)
        return self._handles[number]

    def adopt(self, handle: Reference, number: int, class_name: str) -> None:
        Reference.__init__(handle, number, class_name)
        self._handles[number] = handle

    def encode(self, value: Any) -> Any:
        if isinstance(value, Reference):
            return {"handle": value.number, "class": value.class_name}
        if isinstance(value, list | tuple):
            return [self.encode(item) for item in value]
        if isinstance(value, dict):
            return {"pairs": self.encode(list(value.items()))}
        if value is None or isinstance(value, int | float | str):
            return value
        raise GraderFault(f"a {type(value).__name__} cannot be passed to a submission")

    def decode(self, data: Any, depth: int = 0) -> Any:
        """Read a value from the worker. Whatever makes no sense becomes an opaque object."""
        if not isinstance(data, list | dict):
            return data
        if depth < _MOST_DEPTH:
            match data:
                case list():
                    return [self.decode(item, depth + 1) for item in data]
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
