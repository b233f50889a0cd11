"""Takes pandas' dtypes, columns and indexes apart, and rebuilds them."""

import re
from collections.abc import Iterator
from typing import Any

from grader.contract.copying import CannotCross, TooLarge
from grader.contract.libraries import arrays, times
from grader.contract.libraries.parts import Reader, library

_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean")
_MOST_LEVELS = 100


def write_dtype(dtype: Any) -> Iterator[Any]:
    pandas = library("pandas")
    if isinstance(dtype, library("numpy").dtype):
        yield from ("numpy", *arrays.write_dtype(dtype))
    elif _NULLABLE.fullmatch(dtype.name):
        yield from ("nullable", dtype.name)
    elif isinstance(dtype, pandas.StringDtype):
        # The usual storage is pyarrow's where that can be imported, which may be on one side only.
        has_na = dtype.na_value is pandas.NA
        is_usual = dtype.storage != "pyarrow_numpy" and dtype == _string_dtype("", has_na)
        yield from ("string", "" if is_usual else dtype.storage, has_na)
    elif isinstance(dtype, pandas.CategoricalDtype):
        yield from ("category", bool(dtype.ordered), dtype.categories is not None)
        if dtype.categories is not None:
            yield from write_index(dtype.categories)
    elif isinstance(dtype, pandas.DatetimeTZDtype):
        yield from ("zoned", dtype.unit, *times.write_zone(dtype.tz))
    elif isinstance(dtype, pandas.PeriodDtype):
        yield from ("period", dtype.name)
    elif isinstance(dtype, pandas.IntervalDtype) and dtype.subtype is not None:
        yield from ("interval", *write_dtype(dtype.subtype), dtype.closed)
    elif isinstance(dtype, pandas.SparseDtype):
        yield from ("sparse", *arrays.write_dtype(dtype.subtype), dtype.fill_value)
    else:
        raise CannotCross(f"values of dtype {dtype} cannot pass between a check and student code")


def read_dtype(reader: Reader) -> Any:
    pandas = library("pandas")
    match reader.take(str):
        case "numpy":
            return arrays.read_dtype(reader)
        case "nullable" if _NULLABLE.fullmatch(name := reader.take(str)):
            return pandas.api.types.pandas_dtype(name)
        case "string":
            return _string_dtype(reader.take(str), reader.take(bool))
        case "category":
            is_ordered = reader.take(bool)
            categories = read_index(reader) if reader.take(bool) else None
            return pandas.CategoricalDtype(categories, is_ordered)
        case "zoned":
            return pandas.DatetimeTZDtype(reader.take(str), times.read_zone(reader))
        case "period":
            return pandas.PeriodDtype(reader.take(str))
        case "interval":
            return pandas.IntervalDtype(read_dtype(reader), reader.anything())
        case "sparse":
            return pandas.SparseDtype(arrays.read_dtype(reader), reader.anything())
    raise ValueError("this is no dtype")


def _string_dtype(storage: str, has_na: bool) -> Any:
    if storage.startswith("pyarrow"):
        library("pyarrow")
    if has_na or storage == "pyarrow_numpy":
        return library("pandas").StringDtype(storage or None)
    return library("pandas").StringDtype(storage or None, na_value=float("nan"))


def write_column(holder: Any) -> list[Any]:
    """Write the values of a Series, an Index or one of pandas' arrays."""
    numpy, values = library("numpy"), getattr(holder, "array", holder)
    # pandas wraps a NumPy array, and its dtype, to make it look like its own.
    is_wrapped = type(holder).__name__ in ("NumpyExtensionArray", "PandasArray")
    dtype = list(write_dtype(holder.dtype.numpy_dtype if is_wrapped else holder.dtype))
    match dtype[0]:
        case "nullable":
            stored = [values.to_numpy(values.dtype.numpy_dtype, na_value=False), values.isna()]
        case "string":
            stored = [values.to_numpy(object, na_value=None)]
        case "category":
            stored = [values.codes]
        case "zoned":
            stored = [values.tz_convert(None)]
        case "period":
            stored = [values.asi8]
        case "interval":
            return [*dtype, *write_column(values.left), *write_column(values.right)]
        case _:
            stored = [values]
    return dtype + [part for array in stored for part in arrays.write_array(numpy.asarray(array))]


def read_column(reader: Reader) -> Any:
    """Return an array of NumPy's or of pandas'."""
    pandas, dtype = library("pandas"), read_dtype(reader)
    if isinstance(dtype, pandas.IntervalDtype):
        sides = read_column(reader), read_column(reader)
        return pandas.arrays.IntervalArray.from_arrays(*sides, dtype.closed, dtype=dtype)
    values = arrays.read_array(reader)
    if values.ndim != 1:
        raise ValueError("a column has one dimension")
    if isinstance(dtype, library("numpy").dtype):
        return values
    if isinstance(dtype, pandas.CategoricalDtype):
        return pandas.Categorical.from_codes(values, dtype=dtype)
    if isinstance(dtype, pandas.DatetimeTZDtype) and values.dtype.kind == "M":
        return pandas.array(values).tz_localize("UTC").tz_convert(dtype.tz)
    if isinstance(dtype, pandas.PeriodDtype) and values.dtype.kind == "i":
        return pandas.arrays.PeriodArray(values, dtype=dtype)
    if _NULLABLE.fullmatch(dtype.name):
        return dtype.construct_array_type()(values, arrays.read_array(reader))
    if isinstance(dtype, pandas.SparseDtype) and values.dtype == dtype.subtype:
        return pandas.arrays.SparseArray(values, dtype=dtype)
    if isinstance(dtype, pandas.StringDtype):
        return pandas.array(values, dtype)
    raise ValueError("the values are not of their dtype")


def write_index(index: Any) -> list[Any]:
    pandas = library("pandas")
    if isinstance(index, pandas.RangeIndex):
        return ["range", index.name, int(index.start), int(index.stop), int(index.step)]
    if isinstance(index, pandas.MultiIndex):
        parts = ["multi", index.nlevels]
        for name, level, codes in zip(index.names, index.levels, index.codes, strict=True):
            parts += [name, *write_index(level), *arrays.write_array(codes)]
        return parts
    is_timed = isinstance(index, pandas.DatetimeIndex | pandas.TimedeltaIndex)
    frequency = times.frequency_name(index.freq if is_timed else None)
    return ["plain", index.name, frequency, *write_column(index)]


def read_index(reader: Reader) -> Any:
    pandas = library("pandas")
    match reader.take(str):
        case "range":
            name = reader.anything()
            places = range(reader.take(int), reader.take(int), reader.take(int))
            if places[arrays.LARGEST :]:
                raise TooLarge
            return pandas.RangeIndex.from_range(places, name=name)
        case "multi":
            found = [
                (reader.anything(), read_index(reader), arrays.read_array(reader))
                for _ in range(reader.count(_MOST_LEVELS))
            ]
            names, levels, codes = map(list, zip(*found, strict=True))
            return pandas.MultiIndex(levels, codes, names=names, verify_integrity=True)
        case "plain":
            name, frequency = reader.anything(), times.frequency_named(reader.take(str))
            values = read_column(reader)
            index = pandas.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
            return index if frequency is None else type(index)(index, freq=frequency)
    raise ValueError("this is no index")
