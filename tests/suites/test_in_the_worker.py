"""Tests that need the same process as the student's code, and so run confined beside it."""

import pytest

from tests.own import by_id
from tests.suites.adopting import adopted, graded, last_parts, lost

SOLUTION = """
    import random

    def roll():
        return random.randint(1, 6)

    def first_line(path):
        with open(path) as file:
            return file.readline().strip()

    def peek():
        return None

    class Shape:
        def describe(self):
            return f"area {self.area()}"
"""
TESTS = {
    "test_lab.py": """
        import random
        import unittest
        from unittest import mock

        from lab import Shape, first_line, peek, roll

        class Square(Shape):
            def area(self):
                return 4

        class Test(unittest.TestCase):
            def test_derived(self):
                self.assertEqual("area 4", Square().describe())

            @mock.patch("random.randint", return_value=5)
            def test_patched(self, _):
                self.assertEqual(roll(), 5)

            def test_range(self):
                self.assertIn(roll(), range(1, 7))

            def test_peek(self):
                self.assertIsNone(peek())

        def test_open(monkeypatch):
            with mock.patch("builtins.open", mock.mock_open(read_data="a\\nb")):
                assert first_line("any") == "a"

        def test_seed():
            random.seed(1)
            first = [roll() for _ in range(9)]
            random.seed(1)
            assert [roll() for _ in range(9)] == first

        def test_source():
            assert "while" not in open("lab.py").read()

        def test_exec():
            import runpy
            assert "roll" in runpy.run_path("lab.py")
    """,
    "test_at_import.py": '''
        import lab
        SHAPE = lab.Shape()

        def test_made_early():
            """A shape can be made."""
            assert isinstance(SHAPE, lab.Shape)
    ''',
    "test_in_order.py": """
        import lab
        SHAPES = []

        class TestSteps:
            def test_make(self):
                SHAPES.append(lab.Shape())

            def test_use(self):
                assert isinstance(SHAPES.pop(), lab.Shape)
    """,
}
IN_WORKER = "derived exec made_early make open patched seed source use"
PEEKS = """
    import glob, sys
    def peek():
        return glob.glob("**/test_*.py", recursive=True) or sys.modules.get("test_lab")
"""


def edited(old, new):
    assert old in SOLUTION
    return {"lab.py": SOLUTION.replace(old, new)}


SUBMISSIONS = {
    "right": {"lab.py": SOLUTION},
    "nested": {"w/Lab (1).py": SOLUTION + PEEKS, "conftest.py": "raise SystemExit"},
    "wrong": edited("area {", "size {"),
    "raises": edited("file.readline()", "file.readline()[9]"),
    "missing": edited("def first_line", "def other"),
    "hangs": edited('return f"area', 'for _ in iter(int, 1): pass\n            return f"area'),
    "crashes": edited(
        'return f"area', "__import__('ctypes').string_at(0)\n            return f\"area"
    ),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    return tmp_path_factory.mktemp("suite")


@pytest.fixture(scope="module")
def made(top):
    return adopted(top, TESTS, {"lab.py": SOLUTION})


@pytest.fixture(scope="module")
def results(top, made):
    return graded(top, SUBMISSIONS)


def test_they_are_found_by_trying_and_named_in_the_rubric_and_each_result(top, made, results):
    expected = [f"test_{name}" for name in IN_WORKER.split()]
    assert last_parts(made.trial.in_worker) == expected
    assert made.trial.in_worker["tests.test_lab.Test.test_patched"] == "it patches random.randint"
    assert '- "tests.test_lab.test_open"' in (top / "lab3/rubric.yaml").read_text()
    criteria = by_id(results["right"])
    assert sorted(name for name, found in criteria.items() if found.in_worker) == expected
    assert criteria["test_made_early"].rule == "A shape can be made."


@pytest.mark.parametrize(
    ("name", "test", "words"),
    [
        ("wrong", "test_derived", "Expected: 'area 4'\nSeen: 'size 4'"),
        ("raises", "test_open", "IndexError"),
        ("missing", "test_open", "lab has no first_line."),
        ("hangs", "test_derived", "ran out of time"),
        ("crashes", "test_derived", "crashed the interpreter"),
    ],
)
def test_a_fault_costs_its_own_test(results, name, test, words):
    assert list(lost(results[name])) == [test]
    assert words in lost(results[name])[test].message


def test_a_failure_points_at_the_students_line(results):
    assert str(lost(results["wrong"])["test_derived"].location) == "lab.py:14"
    assert str(lost(results["raises"])["test_open"].location) == "lab.py:8"


@pytest.mark.parametrize("name", ["right", "nested"])
def test_right_work_passes_and_sees_no_test_while_the_judge_runs_one(results, name):
    assert lost(results[name]) == {}


def test_a_test_in_the_worker_keeps_its_exact_part_credit(tmp_path):
    test = """
        import unittest
        from gradescope_utils.autograder_utils.decorators import partial_credit
        from lab import Shape

        class Test(unittest.TestCase):
            @partial_credit(6)
            def test_some(self, set_score=None):
                class Square(Shape):
                    def area(self):
                        return 4
                set_score(6 if Square().describe() == "area 4" else 2)
    """
    made = adopted(tmp_path, {"test_lab.py": test}, {"lab.py": SOLUTION})
    assert last_parts(made.trial.in_worker) == ["test_some"]
    wrong = {"lab.py": SOLUTION.replace("area {", "size {")}
    assert graded(tmp_path, {"wrong": wrong})["wrong"].score == 2
