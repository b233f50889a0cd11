"""Converts the arguments and the answer of a declared call, by its declared types.

One check grades several languages, and Java has no tuple. So a tuple, a set or a deque that a
declared call returns also equals the list of its items.
"""

from collections import deque
from collections.abc import Callable, Mapping
from enum import Enum
from itertools import repeat
from typing import Any

from grader.contract.names import normalize_name
from grader.contract.types import Type
from grader.languages.calls import Handle, link_of

_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_COLLECTIONS = {tuple, set, frozenset, deque, range, *_VIEWS}
_SCALARS = {int, float, str, bool, type(None)}


class Listed:
    """A collection that equals both the student's own and the list of its items."""

    def original(self) -> Any:
        raise NotImplementedError

    def in_order(self) -> list[Any]:
        return list(self)  # type: ignore[call-overload,no-any-return]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Listed):
            other = other.original()
        return bool(other == (self.in_order() if isinstance(other, list) else self.original()))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.original())

    def __repr__(self) -> str:
        return repr(self.original())


class _List(Listed, list[Any]):  # type: ignore[misc]
    """For a call that is not declared to return a tuple or a set."""

    def __init__(self, items: list[Any], rebuild: Callable[[list[Any]], Any]) -> None:
        super().__init__(items)
        self._rebuild = rebuild

    def original(self) -> Any:
        return self._rebuild(list(self))


class _Tuple(Listed, tuple[Any, ...]):
    def original(self) -> Any:
        return tuple(self)


class _Set(Listed, set[Any]):  # type: ignore[misc]
    def __init__(self, items: list[Any]) -> None:
        super().__init__(items)
        self._order = items

    def original(self) -> Any:
        return set(self)

    def in_order(self) -> list[Any]:
        return self._order if set(self._order) == set(self) else list(self)


def as_argument(value: Any, declared: Type) -> Any:
    """Return a list where one is declared and the check has passed another collection."""
    if declared.name != "list" or not (type(value) is list or type(value) in _COLLECTIONS):
        return value
    inner = declared.argument(0)
    if type(value) is list and (inner.name != "list" or set(map(type, value)) <= {list}):
        return value
    return [as_argument(item, inner) for item in value]


class AnswerConverter:
    """Converts the values in one message."""

    def __init__(
        self,
        enums: Mapping[str, type[Enum]],
        has_tuples: bool,
        set_orders: Mapping[int, list[Any]],
        is_the_checks: Callable[[object], bool],
    ) -> None:
        self._enums = enums
        self._has_tuples = has_tuples
        self._set_orders = set_orders
        self._is_the_checks = is_the_checks
        # What each value has become. The value is kept too, so that its id is not used again.
        self._done: dict[int, tuple[Any, Any]] = {}

    def convert(self, value: Any, declared: Type) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if isinstance(value, Handle):
            return self._own_member(value) if self._enums else value
        if id(value) in self._done:
            return self._done[id(value)][1]
        if self._is_the_checks(value):
            return value
        self._done[id(value)] = value, value
        if isinstance(value, dict):
            self._convert_dict(value, declared)
        elif kind is list and (self._has_tuples or declared.name != "tuple"):
            value[:] = self._items(value, declared)
        elif kind is list or kind in _COLLECTIONS:
            self._done[id(value)] = value, self._listed(value, declared)
        return self._done[id(value)][1]

    def _convert_dict(self, mapping: dict[Any, Any], declared: Type) -> None:
        pairs = [
            (self._key(key), self.convert(item, declared.argument(1)))
            for key, item in mapping.items()
        ]
        mapping.clear()
        for key, item in pairs:
            mapping[key] = item

    def _key(self, key: Any) -> Any:
        return self._own_member(key) if isinstance(key, Handle) else key

    def _listed(self, value: Any, declared: Type) -> Listed:
        kind = type(value)
        if kind in (set, frozenset):
            items = list(map(self._key, self._set_orders.get(id(value), value)))
            if declared.name == "set":
                return _Set(items)
            return _List(self._items(items, declared), kind)
        items = self._items(list(value), declared)
        if declared.name == "tuple" and kind in (tuple, list):
            return _Tuple(items)
        return _List(items, kind if kind in (tuple, deque) else lambda _: value)

    def _items(self, items: list[Any], declared: Type) -> list[Any]:
        types = set(map(type, items)) - _SCALARS
        if not types or (not self._enums and all(map(issubclass, types, repeat(Handle)))):
            return items
        is_by_place = declared.name == "tuple" and len(declared.arguments) > 1
        return [
            self.convert(item, declared.argument(place if is_by_place else 0))
            for place, item in enumerate(items)
        ]

    def _own_member(self, handle: Handle) -> Any:
        """Return the check's own enum member in place of the student's of the same name."""
        link = link_of(handle)
        own = self._enums.get(normalize_name(link.class_name)) if link.member else None
        members = {normalize_name(member.name): member for member in own or ()}
        return members.get(normalize_name(link.member or ""), handle)
