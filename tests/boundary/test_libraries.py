"""An instructor's ordinary NumPy, pandas and matplotlib tests, run across the boundary."""

import pytest

from tests.own import as_checks, by_id, grade_all, run_example, write_assignment

DECLARED = """
    from grader.api import Assignment
    ASSIGNMENT = Assignment(modules=("lab",))
"""
HEAD = """
import unittest
import lab, numpy as np, pandas as pd, pytest
import matplotlib.pyplot as plt
from matplotlib.patches import Rectangle
from grader.api import criterion

RAIN = pd.DataFrame({"town": ["a", "b", "a"], "rain": [1.0, None, 3.0]})
GRID = np.arange(6)
"""
SOLUTION = """
    import numpy as np, pandas as pd, matplotlib.pyplot as plt

    def same(value): return value
    def doubled(values): return values * 2
    def mean(values): return values.mean()
    def nothing(*given): pass
    def listed(values): return list(values)
    def column(values): return values.reshape(-1, 1)
    def applied(function, values): return function(values)
    def zeros(dtype): return np.zeros(2, dtype)
    def draw(generator): return generator.normal(size=2)
    def eigen(matrix): return np.linalg.eigh(matrix)
    def inverse(matrix): return np.linalg.inv(matrix)
    def pick(table, name): return table[name]
    def totals(table): return table.groupby("town", as_index=False)["rain"].sum()
    def grouped(table): return table.groupby("town")
    def local(times): return times.dt.tz_convert("Europe/Prague")
    def dates(text): return pd.to_datetime(text)
    def grow(values): values.resize(9, refcheck=False)

    def spoil(values):
        values[0] = 99
        return values.sum()

    def fold(values):
        values.resize(2, 3)

    def fill(table):
        table["rain"] = table["rain"].fillna(0)
        table["wet"] = table["rain"] > 0

    class Model:
        def fit(self, values):
            self.weights = np.zeros(values.shape[1])
            return self

        def step(self):
            self.weights += 1

    def plot(x, y, ax=None):
        ax = ax or plt.gca()
        ax.plot(x, y, label="rain", color="red")
        ax.bar(x, y)
        ax.scatter(x, y)
        ax.set(title="Rain", xlabel="day")
        ax.legend()
        return ax

    def panels():
        return plt.subplots(1, 2)
"""
PASSING = {
    "close": """
        result = lab.doubled(np.array([0.1, 0.2]))
        np.testing.assert_allclose(result, [0.2, 0.4])
        assert isinstance(result, np.ndarray) and result == pytest.approx([0.2, 0.4])
    """,
    "scalar": """
        result = lab.mean(np.ones(2, np.float32))
        assert isinstance(result, np.floating) and result.dtype == np.float32
        assert type(lab.listed([np.int8(2)])[0]) is np.int8
    """,
    "million": """
        values = np.linspace(0, 1, 1_000_000)
        assert (lab.doubled(values) == values * 2).all()
        lab.spoil(values)
        assert values[0] == 99
    """,
    "shape": "lab.fold(GRID); assert GRID.shape == (2, 3)",
    "view": "grid = np.zeros((2, 2)); lab.spoil(grid[:, 1]); assert grid[0, 1] == 99",
    "read_only": """
        values = np.ones(2)
        values.flags.writeable = False
        with pytest.raises(ValueError, match="read-only"):
            lab.spoil(values)
    """,
    "functions": """
        assert lab.applied(np.sin, np.zeros(2)).tolist() == [0, 0]
        assert lab.applied(np.linalg.norm, np.array([3, 4])) == 5
        assert lab.applied(lambda values: values[::-1], np.arange(2)).tolist() == [1, 0]
        assert lab.zeros(np.int16).dtype == lab.zeros(np.dtype("i2")).dtype == np.int16
    """,
    "generator": """
        given, own = np.random.default_rng(1), np.random.default_rng(1)
        assert np.array_equal(lab.draw(given), own.normal(size=2))
        assert given.random() == own.random()
    """,
    "global_seed": """
        lab.np.random.seed(3)
        assert np.array_equal(lab.draw(lab.np.random), np.random.RandomState(3).normal(size=2))
    """,
    "named_tuple": "values, _ = lab.eigen(np.eye(2)); assert np.allclose(values, 1)",
    "errors": """
        with pytest.raises(np.linalg.LinAlgError):
            lab.inverse(np.zeros((2, 2)))
        with pytest.raises(KeyError):
            lab.pick(RAIN, "snow")
    """,
    "attribute": """
        model = lab.Model().fit(np.ones((3, 2)))
        weights = model.weights
        model.step()
        assert weights.tolist() == [1, 1]
    """,
    "frame": """
        before = RAIN.copy()
        expected = pd.DataFrame({"town": ["a", "b"], "rain": [4.0, 0.0]})
        pd.testing.assert_frame_equal(lab.totals(RAIN), expected)
        assert RAIN.equals(before) and lab.same(RAIN) is RAIN
        assert lab.grouped(RAIN).size().to_dict() == {"a": 2, "b": 1}
    """,
    "frame_in_place": "lab.fill(RAIN); assert RAIN.wet.tolist() == [True, False, True]",
    "constants_are_put_back": "assert (RAIN.shape, GRID.shape) == ((3, 2), (6,))",
    "zones": """
        times = pd.Series(pd.to_datetime(["2026-07-01 10:00"], utc=True))
        pd.testing.assert_series_equal(lab.local(times), times.dt.tz_convert("Europe/Prague"))
        assert lab.dates("2026-01-02") == pd.Timestamp(2026, 1, 2) and lab.dates("") is pd.NaT
    """,
    "axes": """
        ax = lab.plot(np.arange(3), pd.Series([4, 5, 6]))
        assert isinstance(ax, plt.Axes) and isinstance(ax.figure, plt.Figure)
        assert (ax.get_title(), ax.get_xlabel(), len(ax.patches)) == ("Rain", "day", 3)
        np.testing.assert_array_equal(ax.lines[0].get_ydata(), [4, 5, 6])
        assert [bar.get_height() for bar in ax.patches if isinstance(bar, Rectangle)] == [4, 5, 6]
        assert np.allclose(ax.collections[0].get_offsets(), [[0, 4], [1, 5], [2, 6]])
        assert [text.get_text() for text in ax.get_legend().get_texts()] == ["rain"]
        assert ax.get_xlim()[0] < 0 and ax.lines[0].get_color() == "red"
    """,
    "panels": """
        figure, axes = lab.panels()
        assert axes.shape == (2,) and figure.axes == list(axes.flat)
    """,
    "current_figure": 'lab.plot([1], [2]); assert lab.plt.gca().get_title() == "Rain"',
    "given_axes": """
        _, ax = lab.plt.subplots()
        assert lab.plot([1], [2], ax) is ax and len(ax.lines) == 1
    """,
}
GIVEN = "values = np.array([1, 2], np.int8); expected = np.array([3, 4])\n"
# Each of these gives [2, 4] in place of [3, 4].
WRONG = {
    "allclose": "assert np.allclose(lab.doubled(values), expected, atol=1e-3)",
    "mirrored": "result = lab.doubled(values); assert np.allclose(np.array([3, 4]), result)",
    "array_equal": "assert np.array_equal(lab.doubled(values), expected + 0)",
    "method_all": "assert (lab.doubled(values) == expected).all()",
    "function_all": "assert np.all(np.isclose(lab.doubled(values), expected))",
    "joined": "result = lab.doubled(values); assert result.ndim == 1 and all(result == expected)",
    "testing": "np.testing.assert_allclose(lab.doubled(values), expected)",
    "testing_mirrored": "np.testing.assert_array_equal(expected, lab.doubled(values))",
    "unittest": "unittest.TestCase().assertTrue(np.allclose(lab.doubled(values), expected))",
}
ODD = {
    f"{name}_{place}": form.format(f"lab.{name}(values)")
    for name in ("nothing", "listed", "column")
    for place, form in enumerate(
        [
            "assert np.allclose({}, expected)",
            "assert ({} == expected).all()",
            "np.testing.assert_allclose({}, expected)",
            "assert {} == pytest.approx(expected)",
            "assert {}.shape == (2,)",
            "assert isinstance({}, pd.Series)",
            "pd.testing.assert_series_equal({}, pd.Series(expected))",
            "assert pd.Series(expected).equals({})",
        ]
    )
}
FAILING = {
    **{name: GIVEN + body for name, body in (WRONG | ODD).items()},
    "own_words": GIVEN + 'assert np.allclose(lab.doubled(values), expected), "Not doubled."',
    "own_words_in_testing": GIVEN
    + 'np.testing.assert_allclose(lab.doubled(values), expected, err_msg="Not doubled.")',
    "long": "assert np.allclose(lab.same(np.arange(5000) % 3000), np.arange(5000).clip(0, 3001))",
    "modified": GIVEN + "lab.spoil(values); np.testing.assert_array_equal(values, [1, 2])",
    "frame": "pd.testing.assert_frame_equal(lab.totals(RAIN), RAIN)",
    "dtype": "assert lab.same(RAIN).equals(RAIN.astype({'rain': 'float32'}))",
    "library_error": "lab.totals(RAIN).rain.loc[0, 1]",
    "title": 'assert lab.plot([1], [2]).get_title() == "Snow"',
}


def graded(folder, checks):
    limits = "    packages: [numpy, pandas, matplotlib]\n"
    write_assignment(folder, DECLARED, HEAD + as_checks(checks), limits=limits)
    return grade_all(folder, {"lab.py": SOLUTION})[0]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    failing = {f"bad_{name}": body for name, body in FAILING.items()}
    return by_id(graded(tmp_path_factory.mktemp("own"), PASSING | failing))


@pytest.mark.parametrize("name", PASSING)
def test_a_right_answer_passes(results, name):
    assert results[name].status == "passed", results[name].message


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_array_is_shown_beside_the_right_one(results, name):
    evidence = results[f"bad_{name}"].evidence
    assert evidence.summary == "lab.doubled gave the wrong answer."
    assert evidence.expected.removeprefix("about ") == "array([3, 4])"
    assert evidence.seen == "array([2, 4], dtype=int8)"


@pytest.mark.parametrize("name", ODD)
def test_an_answer_of_the_wrong_sort_is_the_students_failure(results, name):
    criterion = results[f"bad_{name}"]
    assert criterion.status == "failed"
    assert criterion.evidence.seen, criterion.message


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("own_words", "Not doubled."),
        ("own_words_in_testing", "Not doubled."),
        ("testing", "Mismatched elements: 1 / 2"),
        ("nothing_5", "Expected: an object of type Series"),
        ("nothing_0", "It should be of type ndarray, and is None."),
        ("column_0", "Its shape is (2, 1), and should be (2,)."),
        ("long", "The largest difference is at [3000]: 0 in place of 3000."),
        ("frame", "DataFrame shape mismatch"),
        ("dtype", "[expected]: float32"),
        ("library_error", "The check could not use what lab.totals returned"),
    ],
)
def test_a_failure_says_what_differs(results, name, words):
    assert words in results[f"bad_{name}"].message


@pytest.mark.parametrize(
    ("name", "printed"),
    [("allclose", "[2 4]"), ("modified", "[99  2]"), ("frame", "0    a   4.0")],
)
def test_the_lines_to_paste_show_the_fault(results, tmp_path, name, printed):
    solution = SOLUTION.replace(", matplotlib.pyplot as plt", "")
    assert printed in run_example(results[f"bad_{name}"], {"lab.py": solution}, tmp_path)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("lab.grow(np.arange(2))", "size or dtype was changed in place"),
        ("lab.same(RAIN.groupby('town'))", "a DataFrameGroupBy cannot be passed"),
        ("lab.same(plt.Figure())", "a Figure cannot be passed"),
    ],
)
def test_what_cannot_cross_is_the_authors_error(tmp_path, body, words):
    result = graded(tmp_path, {"one": body})
    assert result.status == "ungraded"
    assert words in result.reason


def test_code_without_numpy_is_given_plain_numbers(tmp_path):
    checks = as_checks({"one": "assert lab.kinds(np.int8(1), np.float32(2)) == [int, float]"})
    write_assignment(tmp_path, DECLARED, HEAD + checks)
    solution = "def kinds(*given): return list(map(type, given))"
    assert grade_all(tmp_path, {"lab.py": solution})[0].has_full_marks
