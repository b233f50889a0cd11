"""NumPy's and pandas' values cross as exact copies, and so do the changes made to them."""

import json
import re
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest

from grader.contract.copying import CannotCross, TooLarge
from grader.contract.values import Changes
from grader.languages.python.literals import LiteralWriter
from tests.boundary import test_round_trip
from tests.boundary.library_values import ARRAYS, TABLES, assert_same, made
from tests.boundary.test_round_trip import sent

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass", "ignore::DeprecationWarning")
FRAME = "pd.DataFrame({'a': [2, 1], 'b': [None, 0.5], 'c': ['x', 'y']})"


def sides():
    judge, worker = test_round_trip.sides()
    judge.keeps_numpy_numbers = worker.keeps_numpy_numbers = True
    return judge, worker


def write_back(sender, receiver):
    receiver.apply(Changes(**json.loads(json.dumps(asdict(sender.changes())))))


@pytest.mark.parametrize("source", ARRAYS + TABLES)
def test_a_value_crosses_as_it_is(source):
    judge, worker = sides()
    original = made(source)
    copy = sent(original, judge, worker)
    assert_same(copy, original)
    assert judge.changes().contents == worker.changes().contents == []


@pytest.mark.parametrize(
    ("source", "change"),
    [
        ("np.arange(6)", "x *= 2"),
        ("np.arange(6)", "x.resize(2, 3)"),
        ("np.arange(6).reshape(2, 3).T", "x[0] = 9"),
        ("np.array([[1], [2, 3]], object)", "x[0].append(5)"),
        ("np.ma.array([1, 2])", "x[0] = np.ma.masked"),
        ("np.ma.array([1, 2], mask=[1, 0])", "x[0] = 7"),
        ("np.ma.array([1, 2], mask=[1, 0])", "x.shape = (2, 1)"),
        (FRAME, "x['d'] = x.a * 2"),
        (FRAME, "x.loc[0, 'c'] = 'z'"),
        (FRAME, "x.dropna(inplace=True)"),
        (FRAME, "x.set_index('c', inplace=True)"),
        (FRAME, "x.index.name = 'row'"),
        (FRAME, "x['a'] = x.a.astype('Float32')"),
        ("pd.Series([2, 1], name='n')", "x.sort_values(inplace=True); x.name = None"),
        ("pd.Series([2, 1])", "x[5] = 0.5"),
    ],
)
def test_a_change_in_place_is_written_back(source, change):
    judge, worker = sides()
    original = made(source)
    copy = sent(original, judge, worker)
    exec(change, {"x": copy, "np": np})
    write_back(worker, judge)
    assert_same(original, copy)
    assert repr(original) != repr(made(source))


def test_a_change_of_size_in_place_is_refused_and_leaves_views_alone():
    judge, worker = sides()
    original = np.arange(4)
    view, copy = original[:2], sent(original, judge, worker)
    copy.resize(400_000, refcheck=False)
    with pytest.raises(CannotCross, match="size or dtype was changed in place"):
        write_back(worker, judge)
    assert view.tolist() == [0, 1]


def test_a_read_only_array_stays_so():
    assert not sent(np.broadcast_to(1, (2, 2)), *sides()).flags.writeable


@pytest.mark.parametrize("algorithm", ["PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64"])
@pytest.mark.parametrize("owner", [np.random.Generator, np.random.RandomState])
def test_both_sides_draw_from_one_generator(owner, algorithm):
    judge, worker = sides()
    original, alone = (owner(getattr(np.random, algorithm)(7)) for _ in range(2))
    copy = sent(original, judge, worker)
    assert copy.normal() == alone.normal()
    write_back(worker, judge)
    assert original.normal() == alone.normal()


def test_a_million_floats_fit_and_two_million_do_not():
    values = np.random.default_rng(0).random(1_000_000)
    assert np.array_equal(sent(values, *sides()), values)
    with pytest.raises(TooLarge):
        sent(np.tile(values, 2), *sides())


def test_a_frame_keeps_its_notes():
    frame = pd.DataFrame({"a": [1]})
    frame.attrs["unit"] = "mm"
    assert sent(frame, *sides()).attrs == {"unit": "mm"}


def test_a_declared_call_has_plain_numbers():
    copy = sent([np.int8(1), np.float32(2)], *test_round_trip.sides())
    assert list(map(type, copy)) == [int, float]


def test_neither_library_is_imported_until_it_is_used():
    code = "import sys, grader.cli, grader.api, grader.judge.grading; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"numpy", "pandas", "matplotlib"}.isdisjoint(done.stdout.split())


def rebuilt(value):
    writer = LiteralWriter(repr, hides_identity=False)
    source, names = writer.write(value), {}
    assert writer.is_complete, source
    exec("\n".join([*writer.imports, f"value = {source}"]), names)
    return names["value"]


# An example leaves out a mask's filling, and the dtype of a level that has a gap.
@pytest.mark.parametrize(
    "source", [text for text in ARRAYS + TABLES if not re.search("fill_value|from_tuples", text)]
)
def test_an_example_rebuilds_a_value(source):
    assert_same(rebuilt(made(source)), made(source))


@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_an_example_rebuilds_a_generator_only_from_its_seed(make):
    generator, writer = make(42), LiteralWriter(repr, hides_identity=False)
    assert rebuilt(generator).random() == generator.random()
    writer.write(generator)
    assert not writer.is_complete
