"""Any plain value comes back from the other side as it went, with its type."""

import json
from collections import Counter, OrderedDict, deque
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.contract.copying import TooLarge
from grader.contract.values import JUDGE, MOST_DEPTH, WORKER, Codec, Garbled

scalars = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.integers(-(10**400), 10**400), st.floats()),
    *(st.text(), st.binary(), st.complex_numbers(), st.fractions(), st.dates(), st.times()),
    *(st.datetimes(), st.timedeltas(), st.decimals(allow_nan=False)),
    st.builds(range, st.integers(-9, 9), st.integers(-9, 9), st.sampled_from([-2, 1, 3])),
    st.sampled_from([Path("a/b.txt"), int, KeyError]),
)
keys = st.recursive(scalars, lambda inner: st.tuples(inner, inner), max_leaves=3)
values = st.recursive(
    scalars
    | st.sets(keys, max_size=3)
    | st.frozensets(keys, max_size=3)
    | st.builds(bytearray, st.binary()),
    lambda inner: st.one_of(
        st.lists(inner),
        st.lists(inner).map(tuple),
        st.builds(deque, st.lists(inner), st.none() | st.integers(0, 5)),
        st.dictionaries(keys, inner, max_size=3),
        st.dictionaries(keys, inner, max_size=3).map(OrderedDict),
        st.dictionaries(keys, st.integers(), max_size=3).map(Counter),
    ),
    max_leaves=6,
)


def refuse(*_):
    raise Garbled


def sides():
    return Codec(JUDGE, refuse, refuse), Codec(WORKER, refuse, refuse)


def sent(value, sender, receiver):
    return receiver.decode(json.loads(json.dumps(sender.encode(value), allow_nan=False)))


def exactly(value):
    """Describe a value with all of its types, so that 1, 1.0 and True differ and NaNs do not."""
    if isinstance(value, dict):
        return type(value), [(exactly(key), exactly(item)) for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return type(value), sorted(map(repr, map(exactly, value)))
    if isinstance(value, list | tuple | deque):
        return type(value), getattr(value, "maxlen", None), list(map(exactly, value))
    return type(value), repr(value)


@given(values)
def test_a_value_keeps_its_types(value):
    assert exactly(sent(value, *sides())) == exactly(value)


@given(st.lists(scalars, max_size=3), values)
def test_a_change_is_written_back_at_any_depth(inner, added):
    judge, worker = sides()
    outer = {"key": (inner,)}
    expected = exactly([*inner, added])
    copy = sent(outer, judge, worker)
    copy["key"][0].append(added)
    judge.apply(worker.changes())
    assert exactly(inner) == expected
    assert sent(copy, worker, judge) is outer


@pytest.mark.parametrize(
    "array",
    [numpy.arange(6).reshape(2, 3).T, numpy.array([0.5, numpy.inf]), numpy.array(["a", "bc"])],
    ids=str,
)
def test_an_array_keeps_its_shape_and_its_type(array):
    copy = sent(array, *sides())
    assert (copy.dtype, copy.tolist()) == (array.dtype, array.tolist())


def test_a_time_keeps_its_zone():
    before_the_change = datetime(2026, 3, 7, 12, tzinfo=ZoneInfo("America/Chicago"))
    assert (sent(before_the_change, *sides()) + timedelta(days=1)).utcoffset() == timedelta(
        hours=-5
    )


def test_a_value_past_the_limits_is_refused_and_the_next_one_is_not():
    judge, worker = sides()
    deep = shared = [1]
    for _ in range(MOST_DEPTH + 1):
        deep = [deep]
    for value in (deep, [shared, "x" * 13_000_000], range(10**12)):
        with pytest.raises(TooLarge):
            judge.encode(value)
    assert sent(shared, judge, worker) == [1]
