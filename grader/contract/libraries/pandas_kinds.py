"""pandas' rows in the table of kinds."""

import sys
from itertools import chain
from typing import Any

from grader.contract.copying import MOST_ITEMS, Kind, TooLarge
from grader.contract.libraries import arrays, columns, times
from grader.contract.libraries.parts import Reader, fixed, library, mutable

# Each column takes pandas some time to build, however short it is.
_MOST_COLUMNS = 20_000


def _write_labels(table: Any) -> list[Any]:
    notes = chain.from_iterable(table.attrs.items())
    return [*columns.write_index(table.index), len(table.attrs), *notes]


def _read_labels(reader: Reader) -> tuple[Any, dict[Any, Any]]:
    """Return the index and the `attrs`."""
    index = columns.read_index(reader)
    return index, {reader.anything(): reader.anything() for _ in range(reader.count(MOST_ITEMS))}


def _read_values(reader: Reader, length: int) -> Any:
    """Return a column as a Series, from which pandas infers no other dtype."""
    values = columns.read_column(reader)
    if len(values) != length:
        raise ValueError("a column is not as long as its index")
    return library("pandas").Series(values, dtype=values.dtype, copy=False)


def _write_series(series: Any) -> list[Any]:
    return [*_write_labels(series), series.name, *columns.write_column(series)]


def _read_into_series(series: Any, reader: Reader) -> None:
    (index, notes), name = _read_labels(reader), reader.anything()
    contents = _read_values(reader, len(index))
    contents.index, contents.name = index, name
    series.__init__(contents)
    series.name, series.attrs = name, notes


def _write_frame(frame: Any) -> list[Any]:
    if frame.shape[1] > _MOST_COLUMNS:
        raise TooLarge
    parts = [*_write_labels(frame), frame.shape[1], *columns.write_index(frame.columns)]
    for _, column in frame.items():
        parts += columns.write_column(column)
    return parts


def _read_into_frame(frame: Any, reader: Reader) -> None:
    pandas, (index, notes) = library("pandas"), _read_labels(reader)
    width, names = reader.count(_MOST_COLUMNS), columns.read_index(reader)
    by_place = {place: _read_values(reader, len(index)) for place in range(width)}
    contents = pandas.DataFrame(by_place, index=pandas.RangeIndex(len(index)))
    contents.index, contents.columns = index, names
    frame.__init__(contents)
    frame.attrs = notes


def _read_array(reader: Reader) -> Any:
    values = columns.read_column(reader)
    return library("pandas").array(values, values.dtype, copy=False)


def _write_timestamp(stamp: Any) -> list[Any]:
    instant = library("numpy").asarray(stamp.to_datetime64())
    return [*arrays.write_array(instant), *times.write_zone(stamp.tzinfo)]


def _read_timestamp(reader: Reader) -> Any:
    stamp, zone = library("pandas").Timestamp(_read_time(reader, "M")), times.read_zone(reader)
    return stamp if zone is None else stamp.tz_localize("UTC").tz_convert(zone)


def _read_time(reader: Reader, kind: str) -> Any:
    array = arrays.read_array(reader)
    if array.ndim or array.dtype.kind != kind:
        raise ValueError("this is no time")
    return array[()]


_FRAME = mutable(
    "DataFrame",
    _write_frame,
    _read_into_frame,
    lambda _: library("pandas").DataFrame(),
    snapshot=lambda frame: frame.copy(),
)
_SERIES = mutable(
    "Series",
    _write_series,
    _read_into_series,
    lambda _: library("pandas").Series(dtype=object),
    snapshot=lambda series: series.copy(),
)
_TIMESTAMP = fixed("Timestamp", _write_timestamp, _read_timestamp)
_TIMEDELTA = fixed(
    "Timedelta",
    lambda span: arrays.write_array(library("numpy").asarray(span.to_timedelta64())),
    lambda reader: library("pandas").Timedelta(_read_time(reader, "m")),
)
_PERIOD = fixed(
    "Period",
    lambda period: [period.ordinal, period.freqstr],
    lambda reader: library("pandas").Period(ordinal=reader.take(int), freq=reader.take(str)),
)
_INTERVAL = fixed(
    "Interval",
    lambda interval: [interval.left, interval.right, interval.closed],
    lambda reader: library("pandas").Interval(*reader.several(2), reader.take(str)),
)
_NA = fixed("NA", lambda _: (), lambda _: library("pandas").NA)
_NAT = fixed("NaT", lambda _: (), lambda _: library("pandas").NaT)
_INDEX = fixed("Index", columns.write_index, columns.read_index)
_ARRAY = fixed("pandas array", columns.write_column, _read_array)
_DTYPE = fixed("pandas dtype", columns.write_dtype, columns.read_dtype)
_FREQUENCY = fixed(
    "frequency",
    lambda frequency: [times.frequency_name(frequency)],
    lambda reader: times.frequency_named(reader.take(str)),
)
# Each has the name of its class.
_CLASSES: list[Kind] = [_FRAME, _SERIES, _TIMESTAMP, _TIMEDELTA, _PERIOD, _INTERVAL]
KINDS: list[Kind] = [*_CLASSES, _NA, _NAT, _INDEX, _ARRAY, _DTYPE, _FREQUENCY]


def kind_of(value: Any) -> Kind | None:
    pandas, owner = sys.modules.get("pandas"), type(value)
    if pandas is None:
        return None
    for kind in _CLASSES:
        if owner is getattr(pandas, kind.name):
            return kind
    if value is pandas.NA or value is pandas.NaT:
        return _NA if value is pandas.NA else _NAT
    if issubclass(owner, pandas.offsets.BaseOffset):
        return _FREQUENCY if times.frequency_name(value) else None
    extensions = pandas.api.extensions
    by_base = {
        pandas.Index: _INDEX,
        extensions.ExtensionArray: _ARRAY,
        extensions.ExtensionDtype: _DTYPE,
    }
    return next((kind for base, kind in by_base.items() if issubclass(owner, base)), None)
