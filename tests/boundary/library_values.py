"""One of each sort of NumPy and pandas value, as source, and a strict comparison of two."""

import numpy as np
import pandas as pd

ARRAYS = [
    "np.array(2.5)",
    "np.zeros((0, 3))",
    "np.arange(12).reshape(3, 4).T[::2]",
    "np.array([True, False])",
    "np.array([0.1, np.nan, -np.inf], np.float32)",
    "np.array([1 + 2j])",
    "np.array([1, 255], np.uint8)",
    "np.array([1, 2], '>i4')",
    "np.array(['a', 'žluť'])",
    "np.array([b'a', b'bc'])",
    "np.array(['2026-01-01', 'NaT'], 'M8[D]')",
    "np.array([1, 2], 'm8[ns]')",
    "np.array([1, 'a', None], object)",
    "np.array([[1], [2, 3]], object)",
    "np.array([('a', 1, [2, 3])], [('name', 'U3'), ('age', 'i2'), ('at', 'f8', (2,))])",
    "np.rec.array([(1, 'a')], [('n', 'i8'), ('tag', 'O')])",
    "np.asmatrix(np.eye(2))",
    "np.ma.array([1, 2, 3], np.int8, mask=[0, 1, 0])",
    "np.ma.array([1.5, 2.5], fill_value=0)",
    "np.float64(0.1)",
    "np.float32(0.1)",
    "np.float64('nan')",
    "np.uint64(2**64 - 1)",
    "np.bool_(True)",
    "np.str_('a')",
    "np.complex64(1j)",
    "np.datetime64('2026-01-01T10', 'h')",
    "np.timedelta64(3, 'ns')",
    "np.ma.masked",
    "np.dtype('f4')",
    "np.float32",
    "np.sin",
    "np.mean",
]
TABLES = [
    "pd.DataFrame()",
    "pd.DataFrame(index=['a'])",
    "pd.DataFrame(columns=['a', 'b'])",
    "pd.DataFrame({'n': [1, 2], 'x': [0.5, None], 's': ['a', None], 'b': [True, False]})",
    "pd.DataFrame([[1, 2]], columns=['a', 'a'], dtype='int32').rename_axis(index='r', columns='c')",
    "pd.DataFrame(np.eye(2))",
    "pd.DataFrame({'k': ['a', 'b'], 'j': 1, 'v': 3}).groupby(['k', 'j']).agg(['min', 'max'])",
    "pd.DataFrame({'a': pd.Series(['x', 'y'], dtype=object), 'b': pd.array([1, None], 'Int8')})",
    "pd.Series([1, 2], ['a', 'b'], name=('x', 1))",
    "pd.Series([], dtype=float)",
    "pd.Series([1.5, None], dtype='Float64')",
    "pd.Series([True, None], dtype='boolean')",
    "pd.Series(['a', None], dtype='string')",
    "pd.Series([[1], {'a': 2}, pd.NA, pd.NaT])",
    "pd.Series([pd.Timestamp('2026-01-01')], dtype=object)",
    "pd.Series(['b', None], dtype=pd.CategoricalDtype(['b', 'a'], ordered=True))",
    "pd.cut(pd.Series([1, 5, 9]), [0, 4, 10]).value_counts()",
    "pd.Series(pd.to_datetime(['2026-01-01 10:00', None]))",
    "pd.Series(pd.date_range('2026-11-01', periods=3, freq='60min', tz='America/Chicago'))",
    "pd.Series(pd.to_timedelta([1, None], unit='D'))",
    "pd.Series([1, 2], pd.date_range('2026-01-01', periods=2, freq='MS', name='month'))",
    "pd.Series([1, 2], pd.period_range('2026-01', periods=2, freq='M'))",
    "pd.Series([0, 1], dtype='Sparse[int]')",
    "pd.DataFrame({'a': [1], 'b': pd.Categorical(['x']), 'c': ['y']}).dtypes",
    "pd.RangeIndex(2, 9, 3, name='i')",
    "pd.Index([(1, 2), (3, 4)], tupleize_cols=False)",
    "pd.Index(['a', 1])",
    "pd.MultiIndex.from_tuples([('a', 1), ('b', None)], names=['x', None])",
    "pd.date_range('2026-01-01', periods=2, freq='B', tz='+05:30')",
    "pd.date_range('2026-01-01', periods=2, tz='dateutil/UTC')",
    "pd.timedelta_range('1 day', periods=2)",
    "pd.Series(['a', 'b', 'a'], dtype='string').unique()",
    "pd.Series([1, 2]).array",
    "pd.Categorical(['a', 'b'])",
    "pd.Timestamp('2026-01-01 10:00:00.000000001')",
    "pd.Timestamp('2026-07-01', tz='Europe/Prague')",
    "pd.Timedelta(days=1)",
    "pd.Period('2026Q1')",
    "pd.Interval(0, 1.5, 'left')",
    "pd.offsets.MonthEnd(2)",
    "pd.Int64Dtype()",
    "pd.NA",
    "pd.NaT",
]


def made(source):
    return eval(source, {"np": np, "pd": pd})


def assert_same(copy, original):
    assert type(copy) is type(original)
    if isinstance(original, pd.DataFrame):
        pd.testing.assert_frame_equal(copy, original, check_exact=True)
    elif isinstance(original, pd.Series):
        pd.testing.assert_series_equal(copy, original, check_exact=True)
    elif isinstance(original, pd.Index):
        pd.testing.assert_index_equal(copy, original, exact=True)
    elif isinstance(original, np.ndarray | np.generic):
        assert (copy.dtype, copy.shape) == (original.dtype, original.shape)
    assert repr(copy) == repr(original)
