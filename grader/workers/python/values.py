"""Values as they cross to the judge: plain data as itself, anything else as a numbered handle."""

from collections import Counter, OrderedDict, defaultdict, deque
from math import isfinite
from typing import Any

_MOST_DEPTH = 20
_MOST_VALUES = 200_000
_LONGEST_TEXT = 200_000
_WIDEST_INTEGER = 2048
_MAPS = frozenset({dict, defaultdict, Counter, OrderedDict})
_COLLECTIONS = _MAPS | {list, tuple, deque, set, frozenset, range}


class Handles:
    def __init__(self) -> None:
        self._objects: list[object] = []
        self._numbers: dict[int, int] = {}
        # The judge knows an object made in this request only by its call's place, below zero.
        self._made: dict[int, object] = {}
        self._room = 0

    def __getitem__(self, number: int) -> Any:
        return self._objects[number] if number >= 0 else self._made[-1 - number]

    def newly_made(self, place: int, value: object) -> int:
        self._made[place] = value
        return self.number(value)

    def number(self, value: object) -> int:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        return number

    def handle(self, value: object) -> dict[str, Any]:
        owner = value if issubclass(type(value), type) else type(value)
        return {"handle": self.number(value), "class": type.__getattribute__(owner, "__name__")}

    def encode(self, value: object) -> Any:
        if is_plain(value):
            return value
        self._room = _MOST_VALUES
        return self._encode(value, 0)

    def decode(self, data: Any) -> Any:
        if type(data) is list:
            return [item if type(item) is int else self.decode(item) for item in data]
        if type(data) is not dict:
            return data
        if "pairs" in data:
            return {self.decode(key): self.decode(value) for key, value in data["pairs"]}
        return self[data["handle"]]

    def _encode(self, value: Any, depth: int) -> Any:
        if is_plain(value):
            return value
        kind = type(value)
        if kind in _COLLECTIONS and depth < _MOST_DEPTH and len(value) < self._room:
            self._room -= len(value)
            if kind in _MAPS:
                return {"pairs": [self._encode(pair, depth + 1) for pair in value.items()]}
            return [self._encode(item, depth + 1) for item in value]
        return self.handle(value)


def is_plain(value: Any) -> bool:
    """Go by the exact type, since a subclass could claim to equal anything."""
    kind = type(value)
    if kind is int:
        return bool(value.bit_length() <= _WIDEST_INTEGER)
    if kind is str:
        return len(value) <= _LONGEST_TEXT
    return value is None or kind is bool or (kind is float and isfinite(value))
