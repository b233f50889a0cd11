"""Turns values into JSON and back. The judge and the Python worker both use this.

`None`, booleans, text and ordinary numbers are JSON's own. Any other value is an object whose
`kind` is in kinds.py, or else a handle, which each side makes and resolves in its own way.
"""

import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, islice
from math import isfinite
from typing import Any

from grader.contract.copying import MOST_ITEMS, FixedKind, MutableKind, TooLarge
from grader.contract.kinds import (
    BASES,
    BY_NAME,
    BY_TYPE,
    CLASS_NAMES,
    NUMPY_NUMBER,
    SHARED_CLASSES,
    kind_of,
)

Json = Any
MOST_DEPTH = 100
MOST_BYTES = 12_000_000
# Sent in place of a value that is past the limits.
OVERSIZE = {"kind": "oversize"}
# The judge's containers have even ids and a worker's have odd ones, so that they never clash.
JUDGE, WORKER = 0, 1

_WIDEST_JSON_INTEGER = 2**64
# About what an item, a value with a kind, and a handle take in JSON.
_ITEM_BYTES, _KIND_BYTES, _HANDLE_BYTES = 10, 40, 90
_MOST_PARTS = MOST_BYTES // _ITEM_BYTES
_NESTED = frozenset([dict, list])
_SCALARS = (int, str, bytes)


class Garbled(Exception):
    """The other side sent something that is no value."""


@dataclass
class Changes:
    """What has happened to the shared containers since the last message."""

    contents: list[Json] = field(default_factory=list)
    # The ids of those that the sender no longer has.
    released: list[int] = field(default_factory=list)


@dataclass(slots=True)
class _Shared:
    id: int
    container: Any
    kind: MutableKind
    # As the other side has them.
    parts: list[Any]


def is_json_scalar(value: Any) -> bool:
    """Return whether a value is JSON's own. The type must be exact: a subclass could lie."""
    kind = type(value)
    if kind is int:
        return bool(-_WIDEST_JSON_INTEGER < value < _WIDEST_JSON_INTEGER)
    if kind is str:
        return len(value) < MOST_ITEMS // 10
    return value is None or kind is bool or (kind is float and isfinite(value))


def are_json_scalars(values: list[Any]) -> bool:
    return all(map(is_json_scalar, values))


class Codec:
    """Encodes and decodes for one side, and remembers the containers that have crossed.

    Each list, dict or set gets an id. That keeps one that is shared or holds itself so, and lets
    `changes` bring the other side's copy up to date. Values must be decoded in the order in which
    they were encoded.

    `export` makes one handle. `export_together` is given objects of one class, and may make a
    single entry for them all. `resolve` reads what the other side's two functions make.
    """

    def __init__(
        self,
        side: int,
        export: Callable[[Any, "Codec"], Json],
        resolve: Callable[[dict[str, Any], "Codec"], Any],
        before_refill: Callable[[Any, MutableKind], None] = lambda container, kind: None,
        export_together: Callable[[list[Any]], Json] = lambda objects: None,
    ) -> None:
        self._side = side
        self._export = export
        self._export_together = export_together
        self._resolve = resolve
        self._before_refill = before_refill
        self._ids = count(side, 2)
        self._by_id: dict[int, _Shared] = {}
        self._by_identity: dict[int, _Shared] = {}
        self._depth = self._bytes = 0
        # A declared call takes and gives plain numbers, which every language has.
        self.keeps_numpy_numbers = False
        # For each set that was decoded, by its identity: its items in the sender's order.
        self.set_orders: dict[int, list[Any]] = {}

    @property
    def has_containers(self) -> bool:
        return bool(self._by_id)

    def encode(self, value: Any) -> Json:
        if is_json_scalar(value) and not self._depth:
            return value
        return self._limited(self._encode, value)

    def encode_copy(self, value: Any) -> Json:
        """Encode a value as it is now, and do not follow its containers any further."""
        known = len(self._by_id)
        encoded = self.encode(value)
        self._forget_after(known)
        return encoded

    def encode_base(self, value: Any) -> Json:
        """Encode the built-in value inside an object of a subclass. None if there is none."""
        base = next((base for base in type(value).__mro__ if base in BASES), None)
        if base is None:
            return None
        if base is str:
            return self._encode(str.__str__(value))
        if base in (int, float):
            return self._encode(int.__index__(value) if base is int else float.__float__(value))
        return self._encode_as(BY_TYPE[base], value)

    def decode(self, data: Json) -> Any:
        if type(data) is not dict and type(data) is not list:
            return data
        try:
            return self._decode(data)
        except (TypeError, ValueError, LookupError, ArithmeticError, RecursionError) as error:
            raise Garbled from error

    def decode_base(self, data: Json, subclass: type, known: Any = None) -> Any:
        """Decode what `encode_base` made, into an object of a subclass: `known`, or a new one."""
        base: Any = next(base for base in subclass.__mro__ if base in BASES)
        kind = BY_TYPE.get(base)
        if not isinstance(kind, MutableKind):
            value = self._decode(data)
            return base.__new__(subclass, value) if known is None else known
        if data["kind"] == "same":
            return self._decode(data)
        return self._decode_container(
            data, kind, base.__new__(subclass) if known is None else known
        )

    def changes(self, releases: bool = True) -> Changes:
        """Encode each shared container that has changed, and release those that nobody holds."""
        changes = Changes()
        for shared_id in list(self._by_id):
            shared = self._by_id[shared_id]
            if not are_same(list(shared.kind.parts(shared.container)), shared.parts):
                changes.contents.append(self._limited(self._contents, shared))
            if releases and _holders(shared) <= _HOLDERS_OF_UNUSED:
                changes.released.append(shared_id)
                self._forget(shared_id)
        return changes

    def apply(self, changes: Changes) -> None:
        for contents in changes.contents:
            self.decode(contents)
        for shared_id in changes.released:
            if shared_id in self._by_id:
                self._forget(shared_id)

    def is_from_here(self, container: object) -> bool:
        shared = self._by_identity.get(id(container))
        return shared is not None and shared.id % 2 == self._side

    def _limited(self, encode: Callable[[Any], Json], value: Any) -> Json:
        """Encode within the limits. If that fails, the other side never learns of any part."""
        if self._depth:
            return encode(value)
        known, self._bytes = len(self._by_id), 0
        try:
            return encode(value)
        except BaseException:
            self._forget_after(known)
            raise

    def _encode(self, value: Any) -> Json:
        owner = type(value)
        if owner is str:
            self._count(len(value) if value.isascii() else 6 * len(value))
            return value
        if is_json_scalar(value):
            return value
        if kind := kind_of(value):
            if kind is NUMPY_NUMBER and not self.keeps_numpy_numbers:
                return self._encode(value.item())
            return self._encode_as(kind, value)
        if owner is type and value in CLASS_NAMES:
            return {"kind": "shared class", "name": CLASS_NAMES[value]}
        self._count(_HANDLE_BYTES)
        return self._deeper(self._export, value, self)

    def _encode_as(self, kind: FixedKind | MutableKind, value: Any) -> Json:
        if isinstance(kind, FixedKind):
            return {"kind": kind.name, "parts": self._encode_all(_listed(kind, value))}
        if known := self._by_identity.get(id(value)):
            self._count(_KIND_BYTES)
            return {"kind": "same", "id": known.id}
        if kind.options is None:
            return self._contents(self._remember(next(self._ids), value, kind))
        options = self._deeper(list, map(self._encode, kind.options(value)))
        return {**self._contents(self._remember(next(self._ids), value, kind)), "options": options}

    def _contents(self, shared: _Shared) -> dict[str, Json]:
        shared.parts = _listed(shared.kind, shared.container)
        return {"kind": shared.kind.name, "id": shared.id, "parts": self._encode_all(shared.parts)}

    def _encode_all(self, parts: list[Any]) -> Json:
        """Encode the parts of a value. Integers alone, or objects of one class, go in one piece."""
        self._count(_KIND_BYTES + len(parts) * _ITEM_BYTES)
        types = set(map(type, parts))
        if types == {int} and max(map(abs, parts)) < _WIDEST_JSON_INTEGER:
            return parts[:]
        if len(types) == 1 and (objects := self._export_together(parts)):
            self._count(len(parts) * (_HANDLE_BYTES - _ITEM_BYTES))
            return objects
        return self._deeper(list, map(self._encode, parts))

    def _deeper(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if self._depth >= MOST_DEPTH:
            raise TooLarge
        self._depth += 1
        try:
            return function(*arguments)
        finally:
            self._depth -= 1

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > MOST_BYTES:
            raise TooLarge

    def _decode(self, data: Json) -> Any:
        if type(data) is not dict:
            return self._decode_all(data) if type(data) is list else data
        name = data["kind"]
        kind = BY_NAME.get(name)
        if isinstance(kind, MutableKind):
            return self._decode_container(data, kind)
        if kind:
            parts = self._decode_all(data["parts"])
            value = kind.build(parts)
            if kind.type is frozenset:
                self.set_orders[id(value)] = parts
            return value
        if name == "same":
            return self._by_id[data["id"]].container
        if name == "shared class":
            return SHARED_CLASSES[data["name"]]
        if name == OVERSIZE["kind"]:
            raise TooLarge
        return self._resolve(data, self)

    def _decode_all(self, items: Json) -> list[Any]:
        decoded: list[Any]
        if type(items) is dict and items["kind"] == "objects":
            decoded = self._resolve(items, self)
        elif type(items) is not list:
            raise Garbled
        elif _NESTED.isdisjoint(map(type, items)):
            decoded = items
        else:
            decoded = self._deeper(list, map(self._decode, items))
        return decoded

    def _decode_container(self, data: Json, kind: MutableKind, container: Any = None) -> Any:
        shared = self._by_id.get(data["id"])
        if shared is None:
            options = self._decode_all(data["options"]) if "options" in data else []
            if container is None:
                container = (kind.make or kind.type)(*options)
            elif options:
                kind.type.__init__(container, *options)  # type: ignore[misc]
            shared = self._remember(operator.index(data["id"]), container, kind)
        else:
            self._before_refill(shared.container, shared.kind)
        parts = self._decode_all(data["parts"])
        shared.kind.refill(shared.container, parts)
        shared.parts = list(shared.kind.parts(shared.container))
        if kind.type is set:
            self.set_orders[id(shared.container)] = parts
        return shared.container

    def _remember(self, shared_id: int, container: Any, kind: MutableKind) -> _Shared:
        shared = _Shared(shared_id, container, kind, [])
        self._by_id[shared_id] = self._by_identity[id(container)] = shared
        return shared

    def _forget(self, shared_id: int) -> None:
        identity = id(self._by_id.pop(shared_id).container)
        self._by_identity.pop(identity, None)
        self.set_orders.pop(identity, None)

    def _forget_after(self, known: int) -> None:
        while len(self._by_id) > known:
            self._forget(next(reversed(self._by_id)))


def _listed(kind: FixedKind | MutableKind, value: Any) -> list[Any]:
    """List a value's parts, but no more than it takes to be past the limit."""
    return list(islice(kind.parts(value), _MOST_PARTS + 1))


def are_same(now: list[Any], before: list[Any]) -> bool:
    """Compare two lists of parts. Only scalars are compared by value: `==` could run any code."""
    if len(now) != len(before):
        return False
    return all(map(operator.is_, now, before)) or all(
        one is other or (type(one) is type(other) and _are_equal_scalars(one, other))
        for one, other in zip(now, before, strict=True)
    )


def _are_equal_scalars(one: Any, other: Any) -> bool:
    if type(one) is float:
        # So that NaN is itself, and -0.0 is not 0.0.
        return one.hex() == other.hex()  # type: ignore[no-any-return]
    return type(one) in _SCALARS and one == other


def _holders(shared: _Shared) -> int:
    return sys.getrefcount(shared.container)


_HOLDERS_OF_UNUSED = _holders(_Shared(0, [], BY_TYPE[list], []))  # type: ignore[arg-type]
