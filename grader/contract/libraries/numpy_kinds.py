"""NumPy's rows in the table of kinds."""

import sys
from copy import deepcopy
from typing import Any

from grader.contract.copying import CannotCross, FixedKind, Kind
from grader.contract.libraries import arrays, generators
from grader.contract.libraries.parts import Reader, fixed, library, mutable

_ARRAY_CLASSES = ("ndarray", "matrix", "recarray")
# These cross by name, as ufuncs and scalar types do. None of them can run code or open a file.
_FUNCTIONS = (
    *("sum", "prod", "mean", "median", "std", "var", "min", "max", "amin", "amax"),
    *("nansum", "nanmean", "nanmedian", "nanstd", "nanvar", "nanmin", "nanmax"),
    *("argmin", "argmax", "cumsum", "cumprod", "all", "any", "sort", "size"),
)
# By the kind of a dtype.
_PLAIN_TYPES: dict[str, type] = dict(
    zip("biufcSU", (bool, int, int, float, complex, bytes, str), strict=True)
)


def _build_number(parts: list[Any]) -> Any:
    code, plain = parts
    if type(code) is not str or len(code) != 1 or type(plain) not in _PLAIN_TYPES.values():
        raise ValueError("this is no number")
    try:
        dtype = library("numpy").dtype(code)
    except CannotCross:
        # Code that has no NumPy can still be given the number.
        return plain
    if type(plain) is not _PLAIN_TYPES.get(dtype.kind):
        raise ValueError("the number is not of its dtype")
    return dtype.type(plain)


def _read_scalar(reader: Reader) -> Any:
    array = arrays.read_array(reader)
    if array.ndim or array.dtype.kind in "OT":
        raise ValueError("this is no scalar")
    return array[()]


def _read_empty(reader: Reader) -> Any:
    numpy, name = library("numpy"), reader.take(str)
    if name not in _ARRAY_CLASSES:
        raise ValueError("this is no class of array")
    dtype, shape = arrays.read_layout(reader)
    array = numpy.zeros(shape, dtype)
    return array if name == "ndarray" else array.view(getattr(numpy, name))


def _read_empty_masked(reader: Reader) -> Any:
    dtype, shape = arrays.read_layout(reader)
    return library("numpy.ma").zeros(shape, dtype)


def _is_named(numpy: Any, value: Any) -> bool:
    """Return whether a function or a class crosses by its name."""
    name = getattr(value, "__name__", "")
    if vars(numpy).get(name) is not value:
        return False
    is_scalar_type = type(value) is type and issubclass(value, numpy.generic)
    return is_scalar_type or type(value) is numpy.ufunc or name in _FUNCTIONS


def _read_named(reader: Reader) -> Any:
    numpy = library("numpy")
    value = vars(numpy)[reader.take(str)]
    if not _is_named(numpy, value):
        raise ValueError("this does not cross by name")
    return value


_ARRAY = mutable(
    "ndarray",
    arrays.write_changeable,
    arrays.read_into,
    _read_empty,
    lambda array: [type(array).__name__, *arrays.write_layout(array)],
)
_MASKED_ARRAY = mutable(
    "MaskedArray",
    arrays.write_masked,
    arrays.read_into_masked,
    _read_empty_masked,
    arrays.write_layout,
    snapshot=lambda array: array.copy(),
)
_GENERATOR = mutable(
    "numpy generator",
    generators.write_state,
    generators.read_state,
    generators.read_unseeded,
    generators.write_algorithm,
    snapshot=deepcopy,
)
# A scalar that one of Python's own types can hold.
NUMBER = FixedKind(
    "numpy number", object, lambda value: [value.dtype.char, value.item()], _build_number
)
_SCALAR = fixed(
    "numpy scalar", lambda value: arrays.write_array(library("numpy").asarray(value)), _read_scalar
)
_MASKED = fixed("masked", lambda _: (), lambda _: library("numpy.ma").masked)
_DTYPE = fixed("numpy dtype", arrays.write_dtype, arrays.read_dtype)
_NAMED = fixed("numpy name", lambda value: [value.__name__], _read_named)
KINDS: list[Kind] = [_ARRAY, _MASKED_ARRAY, _GENERATOR, NUMBER, _SCALAR, _MASKED, _DTYPE, _NAMED]


def kind_of(value: Any) -> Kind | None:
    numpy, owner = sys.modules.get("numpy"), type(value)
    if numpy is None:
        return None
    if owner.__name__ in _ARRAY_CLASSES and owner is getattr(numpy, owner.__name__):
        return _ARRAY
    if issubclass(owner, numpy.generic):
        return NUMBER if type(value.item()) is _PLAIN_TYPES.get(value.dtype.kind) else _SCALAR
    if issubclass(owner, numpy.dtype):
        return _DTYPE
    if masked := sys.modules.get("numpy.ma"):
        if owner is masked.MaskedArray:
            return _MASKED_ARRAY
        if value is masked.masked:
            return _MASKED
    random = sys.modules.get("numpy.random")
    if random and owner in (random.Generator, random.RandomState):
        return _GENERATOR
    return _NAMED if callable(value) and _is_named(numpy, value) else None
