"""Takes NumPy's dtypes and arrays apart, and rebuilds them."""

import re
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from math import prod
from typing import Any

from grader.contract.copying import MOST_ITEMS, CannotCross, TooLarge
from grader.contract.libraries.parts import Reader, library

LARGEST = 16 * MOST_ITEMS
_MOST_DIMENSIONS = 64
_MOST_FIELDS = 10_000
_PLAIN_DTYPE = re.compile(r"[<>|](?:[biufcSUV]\d{1,8}|O|[mM]8(?:\[(?:[1-9]\d{0,3})?[a-zA-Z]+\])?)")


def write_dtype(dtype: Any) -> Iterator[Any]:
    if dtype.names is not None:
        yield from ("fields", dtype.itemsize, len(dtype.names))
        for name in dtype.names:
            yield from (str(name), dtype.fields[name][1], *write_dtype(dtype[name]))
    elif dtype.subdtype:
        yield from ("block", *write_dtype(dtype.base), dtype.ndim, *dtype.shape)
    elif dtype.kind == "T" and not hasattr(dtype, "na_object"):
        yield "T"
    elif _PLAIN_DTYPE.fullmatch(dtype.str):
        yield dtype.str
    else:
        raise CannotCross(f"values of dtype {dtype} cannot pass between a check and student code")


def read_dtype(reader: Reader) -> Any:
    numpy, text = library("numpy"), reader.take(str)
    if text == "fields":
        size = reader.count(LARGEST)
        fields = [
            (reader.take(str), reader.count(size), read_dtype(reader))
            for _ in range(reader.count(_MOST_FIELDS))
        ]
        layout: dict[str, list[Any]] = {
            key: [field[place] for field in fields]
            for place, key in enumerate(("names", "offsets", "formats"))
        }
        # Fields that overlap, or take no room, could hold far more than was sent.
        if sum(max(dtype.itemsize, 1) for dtype in layout["formats"]) > size:
            raise ValueError("the fields do not fit")
        return numpy.dtype({**layout, "itemsize": size})
    if text == "block":
        return numpy.dtype(read_layout(reader))
    if text != "T" and not _PLAIN_DTYPE.fullmatch(text):
        raise ValueError("this is no dtype")
    return numpy.dtype(text)


def write_layout(array: Any) -> list[Any]:
    _limit(array.dtype, array.shape)
    return [*write_dtype(array.dtype), array.ndim, *array.shape]


def read_layout(reader: Reader) -> tuple[Any, tuple[int, ...]]:
    """Return a dtype and a shape."""
    dtype = read_dtype(reader)
    shape = tuple(reader.count(LARGEST) for _ in range(reader.count(_MOST_DIMENSIONS)))
    _limit(dtype, shape)
    return dtype, shape


def _limit(dtype: Any, shape: tuple[int, ...]) -> None:
    # An empty array is small to send whatever its other sides are, but a check may loop over it.
    if prod(filter(None, shape)) * max(dtype.itemsize, 1) > LARGEST:
        raise TooLarge


def write_array(array: Any) -> list[Any]:
    return [*write_layout(array), *_write_items(library("numpy").asarray(array))]


def read_array(reader: Reader) -> Any:
    dtype, shape = read_layout(reader)
    array = library("numpy").zeros(shape, dtype)
    _read_items(array, reader)
    return array


def _write_items(array: Any) -> list[Any]:
    if array.dtype.names is not None:
        return [part for name in array.dtype.names for part in _write_items(array[name])]
    if array.dtype.kind in "OT":
        return list(array.flat)
    return [b2a_base64(array.tobytes(), newline=False).decode()]


def _read_items(array: Any, reader: Reader) -> None:
    numpy, dtype = library("numpy"), array.dtype
    if dtype.names is not None:
        for name in dtype.names:
            _read_items(array[name], reader)
        return
    if dtype.kind == "O":
        # Any other way of filling it would look inside the items, for more dimensions.
        items = numpy.fromiter(reader.several(array.size), object, array.size)
    elif dtype.kind == "T":
        items = numpy.array([reader.take(str) for _ in range(array.size)], dtype)
    else:
        items = numpy.frombuffer(a2b_base64(reader.take(str)), dtype)
    if dtype.kind == "U" and items.view(f"{dtype.str[0]}u4").max(initial=0) > sys.maxunicode:
        raise ValueError("this is no text")
    array[...] = items.reshape(array.shape)


def write_changeable(array: Any) -> list[Any]:
    return [bool(array.flags.writeable), *write_array(array)]


def read_into(array: Any, reader: Reader) -> None:
    is_writeable, contents = reader.take(bool), read_array(reader)
    if array.shape != contents.shape or array.dtype != contents.dtype:
        # A new size means new memory, and any view of the array would still point to the old.
        if array.size != contents.size or array.dtype != contents.dtype or not array.flags.forc:
            raise CannotCross("an array's size or dtype was changed in place, which cannot cross")
        library("numpy").ndarray.resize(array, contents.shape)
    array.flags.writeable = True
    library("numpy").asarray(array)[...] = contents
    array.flags.writeable = is_writeable


def write_masked(array: Any) -> list[Any]:
    numpy = library("numpy")
    more = numpy.ma.getmask(array), array.fill_value
    return [
        *write_changeable(array),
        *(part for value in more for part in write_array(numpy.asarray(value))),
    ]


def read_into_masked(array: Any, reader: Reader) -> None:
    numpy, shape = library("numpy"), array.shape
    read_into(array, reader)
    mask, filling = read_array(reader), read_array(reader)
    if numpy.ma.getmask(array) is not numpy.ma.nomask:
        if array.shape != shape:
            array.unshare_mask()
            numpy.ma.getmask(array).resize(array.shape)
        array.mask = mask
    elif mask.shape == array.shape:
        array.mask = mask
    # The default may not fit the dtype, and then cannot be set.
    if write_array(filling) != write_array(numpy.asarray(array.fill_value)):
        array.fill_value = filling
