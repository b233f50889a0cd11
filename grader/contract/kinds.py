"""Every kind of value that crosses the boundary as a copy, and how it is taken apart and rebuilt.

To add a kind, add a row to `_FIXED` or `_MUTABLE`. The judge and the Python worker both use these
tables. NumPy's and pandas' rows are in `libraries/`. A value of any other type crosses as a handle.
"""

import builtins
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from grader.contract.copying import MOST_ITEMS, FixedKind, Kind, MutableKind, TooLarge
from grader.contract.libraries import numpy_kinds, pandas_kinds

_LARGEST_EXPONENT = 100_000


def _as_text(
    name: str, kind: type, write: Callable[[Any], str], read: Callable[[str], Any]
) -> FixedKind:
    return FixedKind(
        name, kind, lambda value: [write(value)], lambda parts: read(str.__str__(*parts))
    )


def _by_fields(name: str, kind: type, *fields: str) -> FixedKind:
    return FixedKind(
        name,
        kind,
        lambda value: [getattr(value, field) for field in fields],
        lambda parts: kind(*parts),
    )


def _time_of_day(kind: Any) -> FixedKind:
    def build(parts: list[Any]) -> Any:
        text, fold, zone = parts
        value = kind.fromisoformat(text).replace(fold=fold)
        if zone is not None:
            from zoneinfo import ZoneInfo

            # A side that lacks the zone's rules keeps its offset.
            with suppress(LookupError, OSError):
                value = value.replace(tzinfo=ZoneInfo(zone))
        return value

    def parts(value: Any) -> list[Any]:
        return [value.isoformat(), value.fold, getattr(value.tzinfo, "key", None)]

    return FixedKind(kind.__name__, kind, parts, build)


def _bounded_range(value: range) -> range:
    """A range is small to send, but a check may well make a list of it."""
    if value[MOST_ITEMS:]:
        raise TooLarge
    return value


def _bounded_decimal(value: Decimal) -> Decimal:
    if abs(value.adjusted()) > _LARGEST_EXPONENT:
        raise TooLarge
    return value


def _range_parts(value: range) -> list[int]:
    return [_bounded_range(value).start, value.stop, value.step]


def _pairs(parts: list[Any]) -> Iterator[tuple[Any, Any]]:
    return zip(parts[::2], parts[1::2], strict=True)


def _keys_and_values(mapping: dict[Any, Any]) -> Iterator[Any]:
    return chain.from_iterable(_storage_of(mapping).items(mapping))


def _refill_mapping(mapping: dict[Any, Any], parts: list[Any]) -> None:
    storage = _storage_of(mapping)
    storage.clear(mapping)
    for key, value in _pairs(parts):
        storage.__setitem__(mapping, key, value)


def _storage_of(mapping: dict[Any, Any]) -> Any:
    """Return the built-in class whose methods reach the items, past any that a subclass has."""
    return OrderedDict if issubclass(type(mapping), OrderedDict) else dict


def _collection(
    name: str, kind: Any, add_all: Callable[[Any, Any], object], **more: Any
) -> MutableKind:
    def refill(container: Any, parts: list[Any]) -> None:
        kind.clear(container)
        add_all(container, parts)

    return MutableKind(name, kind, kind.__iter__, refill, **more)


def _mapping(name: str, kind: type, **more: Any) -> MutableKind:
    return MutableKind(name, kind, _keys_and_values, _refill_mapping, **more)


_FIXED = [
    # JSON itself has small integers and finite floats. Hexadecimal has no limit on its digits.
    _as_text("int", int, hex, lambda text: int(text, 16)),
    _as_text("float", float, float.__repr__, float),
    _as_text("bytes", bytes, bytes.hex, bytes.fromhex),
    _as_text(
        "Decimal",
        Decimal,
        lambda value: str(_bounded_decimal(value)),
        lambda text: _bounded_decimal(Decimal(text)),
    ),
    _as_text("date", date, date.isoformat, date.fromisoformat),
    _time_of_day(time),
    _time_of_day(datetime),
    _as_text("Path", type(Path()), str, Path),
    _as_text("PurePosixPath", PurePosixPath, str, PurePosixPath),
    _as_text("PureWindowsPath", PureWindowsPath, str, PureWindowsPath),
    _by_fields("complex", complex, "real", "imag"),
    _by_fields("timedelta", timedelta, "days", "seconds", "microseconds"),
    _by_fields("slice", slice, "start", "stop", "step"),
    FixedKind(
        "Fraction",
        Fraction,
        Fraction.as_integer_ratio,
        lambda parts: Fraction(parts[0], parts[1]),
    ),
    FixedKind("range", range, _range_parts, lambda parts: _bounded_range(range(*parts))),
    FixedKind("tuple", tuple, tuple.__iter__, tuple),
    FixedKind("frozenset", frozenset, frozenset.__iter__, frozenset),
    FixedKind("keys", type({}.keys()), iter, lambda parts: dict.fromkeys(parts).keys()),
    FixedKind("values", type({}.values()), iter, lambda parts: dict(enumerate(parts)).values()),
    FixedKind("items", type({}.items()), iter, lambda parts: dict(parts).items()),
    FixedKind("Ellipsis", type(...), lambda _: (), lambda _: ...),
    FixedKind("NotImplemented", type(NotImplemented), lambda _: (), lambda _: NotImplemented),
]
_MUTABLE = [
    _collection("list", list, list.extend),
    _collection("set", set, set.update),
    _collection("bytearray", bytearray, bytearray.extend),
    _collection("deque", deque, deque.extend, options=lambda queue: [(), queue.maxlen]),
    _mapping("dict", dict),
    _mapping("Counter", Counter),
    _mapping("OrderedDict", OrderedDict),
    _mapping("defaultdict", defaultdict, options=lambda mapping: [mapping.default_factory]),
]

_ALL: list[Kind] = [*_FIXED, *_MUTABLE]
BY_TYPE = {kind.type: kind for kind in _ALL}
BY_NAME = {kind.name: kind for kind in (*_ALL, *numpy_kinds.KINDS, *pandas_kinds.KINDS)}
NUMPY_NUMBER = numpy_kinds.NUMBER
# The packages that have kinds of their own.
LIBRARIES = ("numpy", "pandas")

# Classes that cross by name. None of them can run code or open a file, whoever calls it.
SHARED_CLASSES: dict[str, type] = {
    **{kind.name: kind.type for kind in _ALL},
    **{shared.__name__: shared for shared in (object, bool, str, type(None))},
    **{
        name: value
        for name, value in vars(builtins).items()
        if isinstance(value, type) and issubclass(value, BaseException) and name == value.__name__
    },
}
CLASS_NAMES = {shared: name for name, shared in SHARED_CLASSES.items()}
# An object of a class that derives from one of these is a handle that also has a value.
BASES: tuple[type, ...] = (
    *(int, float, str, tuple, frozenset, list, set, bytearray, deque),
    *(dict, Counter, OrderedDict, defaultdict),
)


def is_array(value: Any) -> bool:
    """Return whether a value is an array, a Series or a DataFrame."""
    kind = kind_of(value)
    return kind is not None and kind.name in ("ndarray", "MaskedArray", "Series", "DataFrame")


def kind_of(value: Any) -> Kind | None:
    """Return the kind of a value that crosses as a copy."""
    owner = type(value)
    if owner in BY_TYPE:
        return BY_TYPE[owner]
    module = (value if owner is type else owner).__module__
    if type(module) is not str or not module.startswith(LIBRARIES):
        return None
    return numpy_kinds.kind_of(value) or pandas_kinds.kind_of(value)
