"""Writes NumPy's and pandas' values as Python source, with their dtypes where those matter."""

import sys
import warnings
from collections.abc import Callable
from typing import Any

from grader.contract.libraries import times
from grader.contract.libraries.generators import write_state

# More than this is of no use to read.
_MOST_ITEMS = 2000
_NUMPY, _PANDAS = "import numpy as np", "import pandas as pd"
# What NumPy and pandas choose by themselves for Python's own values.
_USUAL_DTYPES = ("int64", "float64", "bool", "complex128")


class LibraryWriter:
    def __init__(
        self, write: Callable[[Any], str], unwritable: Callable[[str], str], imports: set[str]
    ) -> None:
        self._write = write
        self._unwritable = unwritable
        self._imports = imports

    def write(self, value: Any, kind: str) -> str:
        """Write a value of one of the kinds in `contract/libraries`."""
        is_sized = kind in (
            "ndarray",
            "MaskedArray",
            "DataFrame",
            "Series",
            "Index",
            "pandas array",
        )
        if is_sized and max([value.size, *value.shape]) > _MOST_ITEMS:
            return self._unwritable(f"<{type(value).__name__} of shape {value.shape}>")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return self._numpy_value(value, kind) or self._pandas_value(value, kind)

    def _call(self, function: str, *given: str, **named: str | None) -> str:
        """Write a call, less the keywords that are None."""
        self._imports.add(_NUMPY if function.startswith("np.") else _PANDAS)
        keywords = [f"{name}={text}" for name, text in named.items() if text is not None]
        return f"{function}({', '.join([*given, *keywords])})"

    def _name(self, name: str) -> str:
        return self._call(name).removesuffix("()")

    def _optional(self, value: Any) -> str | None:
        return None if value is None else self._write(value)

    # NumPy

    def _numpy_value(self, value: Any, kind: str) -> str | None:
        match kind:
            case "ndarray":
                array = self._array(sys.modules["numpy"].asarray(value))
                owner = type(value).__name__
                return array if owner == "ndarray" else f"{array}.view(np.{owner})"
            case "MaskedArray":
                mask = self._write(value.mask.tolist())
                return self._call("np.ma.array", self._array(value.data), mask=mask)
            case "numpy number":
                name = value.dtype.name if value.dtype.kind in "iufc" else type(value).__name__
                return self._call(f"np.{name}", self._write(value.item()))
            case "numpy scalar":
                return f"{self._array(sys.modules['numpy'].asarray(value))}[()]"
            case "numpy dtype":
                return self._call("np.dtype", self._dtype(value))
            case "numpy name":
                return self._name(f"np.{value.__name__}")
            case "masked":
                return self._name("np.ma.masked")
            case "numpy generator":
                return self._generator(value)
        return None

    def _array(self, array: Any) -> str:
        dtype = self._dtype(array.dtype)
        if not array.size:
            return self._call("np.zeros", str(array.shape), dtype=dtype)
        if array.dtype.kind == "O" and any(hasattr(item, "__len__") for item in _non_text(array)):
            # np.array would take the items for more dimensions.
            flat = self._call("np.fromiter", self._write(list(array.flat)), dtype=dtype)
            return flat if array.ndim == 1 else f"{flat}.reshape({array.shape})"
        items = self._write(_items(array))
        is_usual = array.dtype in _USUAL_DTYPES or (
            array.dtype.kind == "U"
            and array.dtype == sys.modules["numpy"].array(array.tolist()).dtype
        )
        return self._call("np.array", items, dtype=None if is_usual else dtype)

    def _dtype(self, dtype: Any) -> str:
        if not isinstance(dtype, sys.modules["numpy"].dtype):
            return self._pandas_dtype(dtype)
        if dtype.names is not None:
            return repr([field for field in dtype.descr if field[0]])
        return repr("T" if dtype.kind == "T" else str(dtype))

    def _generator(self, generator: Any) -> str:
        """Only a seed makes a generator in one expression, and only until it is drawn from."""
        seed: Any
        if hasattr(generator, "get_state"):
            # Its first word is its seed.
            words = generator.get_state(legacy=False)["state"].get("key", [0])
            maker, seed = "RandomState", int(words[0]) % 2**32
        else:
            sequence = getattr(generator.bit_generator, "seed_seq", None)
            maker, seed = "default_rng", getattr(sequence, "entropy", None)
        fresh = getattr(sys.modules["numpy.random"], maker)(seed)
        if list(write_state(fresh)) != list(write_state(generator)):
            return self._unwritable(f"<{type(generator).__name__}>")
        return self._call(f"np.random.{maker}", self._write(seed))

    # pandas

    def _pandas_value(self, value: Any, kind: str) -> str:
        match kind:
            case "DataFrame":
                return self._frame(value)
            case "Series":
                items, dtype = self._column(value)
                index, name = self._labels(value.index), self._optional(value.name)
                return self._call("pd.Series", items, index=index, dtype=dtype, name=name)
            case "Index":
                return self._index(value)
            case "pandas array":
                items, dtype = self._column(sys.modules["pandas"].Series(value))
                return f"{self._call('pd.Series', items, dtype=dtype)}.array"
            case "pandas dtype":
                return self._call("pd.api.types.pandas_dtype", self._dtype(value))
            case "Timestamp":
                zone = None if value.tz is None else _zone(value.tz)
                return self._call("pd.Timestamp", repr(str(value)), tz=zone)
            case "Timedelta":
                return self._call("pd.Timedelta", repr(str(value)))
            case "Period":
                return self._call("pd.Period", repr(str(value)), repr(value.freqstr))
            case "Interval":
                sides = map(self._write, (value.left, value.right, value.closed))
                return self._call("pd.Interval", *sides)
            case "frequency":
                return self._call("pd.tseries.frequencies.to_offset", repr(value.freqstr))
        return self._name(f"pd.{kind}")

    def _frame(self, frame: Any) -> str:
        index, names = self._labels(frame.index), frame.columns
        has_plain_names = (
            len(names) > 0
            and names.is_unique
            and names.name is None
            and all(type(name) is str for name in names)
            and names.dtype == sys.modules["pandas"].Index(list(names)).dtype
        )
        lines = []
        for place, (name, column) in enumerate(frame.items()):
            items, dtype = self._column(column)
            if dtype:
                items = self._call("pd.Series", items, dtype=dtype)
            lines.append(f"    {self._write(name if has_plain_names else place)}: {items},\n")
        if not lines:
            return self._call(
                "pd.DataFrame", index=self._index(frame.index), columns=self._index(names)
            )
        source = self._call("pd.DataFrame", f"{{\n{''.join(lines)}}}")
        if not has_plain_names:
            source += f".set_axis({self._index(names)}, axis=1)"
        return f"{source}.set_axis({index})" if index else source

    def _labels(self, index: Any) -> str | None:
        """Write an index, unless it is the one that pandas would give."""
        source = self._index(index)
        return None if source == f"pd.RangeIndex({len(index)})" else source

    def _index(self, index: Any) -> str:
        pandas, name = sys.modules["pandas"], self._optional(index.name)
        if isinstance(index, pandas.RangeIndex):
            ends = [index.start, index.stop, index.step]
            ends = ends[1:2] if ends[::2] == [0, 1] else ends
            return self._call("pd.RangeIndex", *map(str, ends), name=name)
        if isinstance(index, pandas.MultiIndex):
            levels = [self._index(index.get_level_values(place)) for place in range(index.nlevels)]
            return self._call("pd.MultiIndex.from_arrays", f"[{', '.join(levels)}]")
        items, dtype = self._column(index)
        if index.dtype.kind in "mM" and (frequency := times.frequency_name(index.freq)):
            owner = f"pd.{type(index).__name__}"
            return self._call(owner, items, dtype=dtype, freq=repr(frequency), name=name)
        has_tuples = any(type(item) is tuple for item in index)
        tupleize = "False" if has_tuples else None
        return self._call("pd.Index", items, dtype=dtype, name=name, tupleize_cols=tupleize)

    def _column(self, column: Any) -> tuple[str, str | None]:
        """Write the items of a Series or an Index, and their dtype unless pandas would infer it."""
        items = column.tolist()
        if column.dtype.kind in "mM":
            return self._write([str(item) for item in items]), self._dtype(column.dtype)
        is_usual = len(items) > 0 and column.dtype.name in (*_USUAL_DTYPES, "str", "object")
        is_inferred = is_usual and sys.modules["pandas"].Series(items).dtype == column.dtype
        return self._write(items), None if is_inferred else self._dtype(column.dtype)

    def _pandas_dtype(self, dtype: Any) -> str:
        if dtype.name == "category" and dtype.categories is not None:
            ordered = "True" if dtype.ordered else None
            return self._call("pd.CategoricalDtype", self._index(dtype.categories), ordered=ordered)
        if getattr(dtype, "tz", None) is not None:
            return self._call("pd.DatetimeTZDtype", repr(dtype.unit), _zone(dtype.tz))
        return repr(str(dtype))


def _non_text(array: Any) -> list[Any]:
    return [item for item in array.flat if type(item) is not str]


def _items(array: Any) -> Any:
    """Return an array as nested lists of Python's own values."""
    if array.dtype.kind == "M":
        return array.astype(str).tolist()
    if array.dtype.kind == "m":
        return array.astype("int64").tolist()
    if array.dtype.char in "gG":
        return array.astype(float if array.dtype.kind == "f" else complex).tolist()
    return array.tolist()


def _zone(zone: Any) -> str:
    source, name = times.write_zone(zone)
    if source == "offset":
        hours, minutes = divmod(int(abs(name)) // 60, 60)
        name = f"{'-' if name < 0 else '+'}{hours:02}:{minutes:02}" if name else "UTC"
    return repr(f"dateutil/{name}" if source == "dateutil" else name)
