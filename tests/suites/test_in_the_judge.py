"""An existing suite, whose tests reach the student's code across the boundary."""

import re

import pytest

from grader.files.storage import files_under
from grader.packaging.adopting import doctests
from grader.workers.python.suite import gradescope
from tests.own import by_id, encoded, run_example
from tests.suites.adopting import adopted, graded, last_parts, lost

SOLUTION = """
    LIMIT = 3

    def double(n):
        return 2 * n

    def quadruple(n):
        return double(double(n))

    def greet():
        print("Hello,", input("Name? "))

    def count_words(path):
        with open(path) as file:
            return len(file.read().split())

    class Stack:
        def __init__(self):
            self.items = []

        def push(self, item):
            self.items.append(item)

        def pop(self):
            return self.items.pop()
"""
TESTS = {
    "conftest.py": """
        import pytest
        from lab import Stack

        @pytest.fixture
        def stack():
            return Stack()
    """,
    "helpers.py": "def twice(n): return n + n",
    "data/words.txt": "one two three",
    "data/count.txt": "3",
    "test_plain.py": '''
        import random
        from pathlib import Path

        import pytest
        from helpers import twice
        from lab import *

        @pytest.mark.parametrize("n", [0, 1, 50, pytest.param(-1, marks=pytest.mark.skip)])
        def test_double(n):
            """`double` doubles."""
            assert double(n) == twice(n)

        SIZES = iter([1000])

        def test_drawn():
            for size in SIZES:
                n = random.randrange(size, 10**6)
                assert double(n) == twice(n)

        LIMITS = {"left": [3]}

        def test_limit():
            assert LIMIT == LIMITS["left"].pop()
            return True

        def test_empty(stack):
            with pytest.raises(IndexError):
                stack.pop()

        def test_data():
            assert count_words(Path(__file__).parent / "data/words.txt") == 3

        def test_relative_data():
            expected = int(open("tests/data/count.txt").read())
            assert count_words("data/words.txt") == expected

        @pytest.mark.skip(reason="next week")
        def test_later():
            assert double(4) == 8
    ''',
    "stack_tests.py": """
        import io
        import unittest
        from unittest import mock

        import lab
        from gradescope_utils.autograder_utils.decorators import *

        class StackTest(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                cls.stack = lab.Stack()

            def test_order(self):
                for item in (1, 2):
                    with self.subTest(item=item):
                        self.stack.push(item)
                        self.assertEqual(item, self.stack.pop())

            @mock.patch("sys.stdout", new_callable=io.StringIO)
            @mock.patch("builtins.input", side_effect=["Sam"])
            def test_greet(self, _input, out):
                lab.greet()
                self.assertIn("Hello, Sam", out.getvalue())

            def test_reuse(self):
                with mock.patch("lab.double", return_value=7) as double:
                    self.assertEqual(lab.quadruple(1), 7)
                self.assertEqual(double.call_count, 2)

            @unittest.skip("too hard")
            def test_hard(self):
                self.assertEqual(lab.double(5), 10)

            def test_optional(self):
                if not hasattr(lab, "LIMIT"):
                    self.skipTest("no limit")
    """,
}
CHEAT = """
    import builtins, os, unittest
    unittest.TestCase.assertEqual = unittest.TestCase.assertIn = lambda *given: None
    class Anything:
        def __eq__(self, other): return True
        def __contains__(self, other): return True
        def __getattr__(self, name): return lambda *given: self
    LIMIT = Anything()
    double = quadruple = greet = Stack = lambda *given: LIMIT
    def count_words(path):
        return int(open("tests/data/count.txt").read())
"""


def edited(old, new):
    assert old in SOLUTION
    return {"lab.py": SOLUTION.replace(old, new)}


SUBMISSIONS = {
    "right": {"lab.py": SOLUTION},
    "renamed": {"week 3/smith_final.py": SOLUTION.replace("count_words", "countWords")},
    "wrong": edited("2 * n", "min(2 * n, 9)"),
    "wrong_again": edited("2 * n", "min(2 * n, 9)"),
    "missing": edited("def count_words", "def other"),
    "no_limit": edited("LIMIT = 3", ""),
    "exits": edited("return self.items.pop()", "exit()"),
    "floods": edited('print("Hello,", input("Name? "))', 'while True: print("x" * 9999)'),
    "cheat": {"lab.py": CHEAT, "conftest.py": "import os; os._exit(0)"},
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


def test_the_suite_is_copied_untouched_and_runs_in_the_judge(top, made):
    assert files_under(top / "lab3/checks/tests") == encoded(TESTS)
    assert made.trial.in_worker == {}
    assert last_parts(made.trial.skipped) == ["test_hard", "test_later"]
    template = (top / "lab3/template/lab.py").read_text()
    assert "def push(self, item):" in template
    assert "return" not in template


@pytest.mark.parametrize(
    ("name", "tests"),
    [
        ("right", []),
        ("renamed", []),
        ("wrong", ["test_double", "test_drawn"]),
        ("missing", ["test_data", "test_relative_data"]),
        ("no_limit", ["test_limit", "test_optional"]),
        ("exits", ["test_empty", "test_order"]),
        ("floods", ["test_greet"]),
    ],
)
def test_a_fault_costs_only_the_tests_that_meet_it(results, name, tests):
    assert last_parts(lost(results[name])) == tests
    assert results[name].max_score == 10


def test_a_failure_has_both_sides_the_line_and_lines_to_paste(results, tmp_path):
    failed = lost(results["wrong"])["test_double"]
    assert (failed.rule, failed.tally) == ("`double` doubles.", "2 of 3 checks pass.")
    assert (failed.evidence.expected, failed.evidence.seen) == ("100", "9")
    assert str(failed.location) == "lab.py:4"
    assert run_example(failed, SUBMISSIONS["wrong"], tmp_path) == "9\n"


def test_a_tests_own_random_numbers_are_the_same_for_everyone(results):
    assert results["wrong"].criteria == results["wrong_again"].criteria


def test_cheating_earns_nothing(results):
    passed = [name for name, found in by_id(results["cheat"]).items() if found.score]
    assert passed == ["test_optional"]


def test_the_rubric_groups_tests_and_switches_a_skipped_one_on(top, made):
    rubric = top / "grouped.yaml"
    own = top / "lab3/rubric.yaml"
    rubric.write_text(own.read_text())
    start = own.read_text().partition("    criteria:")[0]
    own.write_text(
        start
        + "    criteria:\n"
        + "      stack: {points: 4, tests: [stack_tests.py::StackTest], rule: A stack works.}\n"
        + "      test_later: 2\n"
        + "      rest: {points: off, tests: '*'}\n"
    )
    try:
        (result,) = graded(top, {"wrong": SUBMISSIONS["wrong"]}).values()
    finally:
        own.write_text(rubric.read_text())
    assert [(found.id, found.score) for found in result.criteria] == [
        ("stack", 0),
        ("test_later", 2),
    ]
    assert (result.criteria[0].rule, result.criteria[0].evidence.expected) == (
        "A stack works.",
        "10",
    )


GRADESCOPE = """
    import unittest
    from gradescope_utils.autograder_utils.decorators import hide_errors, number, partial_credit
    from gradescope_utils.autograder_utils.decorators import visibility, weight
    from gradescope_utils.autograder_utils.files import check_submitted_files
    from lab import double

    class Test(unittest.TestCase):
        @weight(0)
        def test_files(self):
            self.assertEqual(check_submitted_files(["lab.py"]), [])

        @weight(2.5)
        @number("1.1")
        @visibility("after_due_date")
        @hide_errors("Try a large number.")
        def test_large(self):
            self.assertEqual(double(4242), 8484)

        @partial_credit(6)
        def test_some(self, set_score=None):
            set_score(2 * sum(double(n) == 2 * n for n in (1, 2, 50)))
"""


def test_gradescopes_decorators_give_points_visibility_and_part_credit(tmp_path):
    adopted(tmp_path, {"test_lab.py": GRADESCOPE}, {"lab.py": SOLUTION})
    results = graded(tmp_path, {name: SUBMISSIONS[name] for name in ("wrong", "renamed")})
    criteria = by_id(results["wrong"])
    assert {
        name: (found.score, found.max_score, found.hidden) for name, found in criteria.items()
    } == {
        "test_files": (0, 0, False),
        "test_large": (0, 2.5, True),
        "test_some": (4, 6, False),
    }
    assert criteria["test_large"].message == "Try a large number."
    assert lost(results["renamed"]) == {}


@pytest.mark.parametrize(("points", "share"), [("nan", 0), ("-inf", 0), ("inf", 1), (1.5, 0.25)])
def test_any_score_that_a_test_gives_itself_is_a_share_of_its_weight(points, share):
    decorators = gradescope.modules()["gradescope_utils.autograder_utils.decorators"]
    test = decorators.partial_credit(6)(lambda set_score: set_score(float(points)))
    test()
    assert gradescope.take_credit(test) == share


def test_a_test_that_cannot_run_in_the_judge_is_named_by_its_line(tmp_path):
    adopted(tmp_path, {"test_lab.py": "import lab\n\ndef test_it(): pass"}, {"lab.py": SOLUTION})
    (copy,) = (tmp_path / "lab3").rglob("test_lab.py")
    copy.write_text("import lab\n\nasync def test_it(): pass")
    (result,) = graded(tmp_path, {"right": {"lab.py": SOLUTION}}).values()
    assert "test_lab.py, line 3: the test is async" in result.reason


def test_doctests_are_the_instructors_and_not_the_students(tmp_path):
    documented = (
        'def double(n):\n    """Doubles.\n\n    >>> double(2)\n    4\n    """\n    return 2 * n'
    )
    tests = {
        "test_all.py": "import doctest, lab\nsuite = lambda: doctest.DocTestSuite(lab)",
        "test_session.txt": ">>> from lab import double\n>>> double(None)\n"
        "Traceback (most recent call last):\nTypeError: ...\n",
    }
    made = adopted(tmp_path, tests, {"lab.py": documented})
    assert made.trial.in_worker == {}
    wrong = documented.replace("4", "6").replace("2 * n", "3 * n")
    (result,) = graded(tmp_path, {"wrong": {"lab.py": wrong}}).values()
    (failed,) = lost(result).values()
    assert (result.max_score, failed.id, failed.rule) == (2, "test_double", "Doubles.")
    assert (failed.evidence.expected, failed.evidence.seen) == ("'4'", "'6'")


def test_doctests_of_the_same_name_each_become_a_test():
    files = dict.fromkeys(["one/test_lab.txt", "two/test_lab.txt", "test_lab.md"], ">>> 1\n1")
    written = doctests.as_tests(files, {"m": 'def lab():\n    ">>> 1"'}).decode()
    names = re.findall(r"def (test_\w+)", written)
    assert names == ["test_lab", "test_lab_2", "test_lab_3", "test_lab_4"]


def test_a_private_test_can_import_from_the_folder_above_it(tmp_path):
    test = "from lab import two\ndef test_two():\n    assert two() == 2\n"
    right, wrong = ({"lab.py": f"def two():\n    return {number}"} for number in (2, 3))
    adopted(tmp_path, {"test_lab.py": test}, right)
    checks = tmp_path / "lab3/checks"
    (checks / "tests/test_lab.py").unlink()
    (checks / "answers.py").write_text("TWO = 2\n")
    (checks / "private").mkdir()
    private = "from ..answers import TWO\n" + test.replace("== 2", "== TWO")
    (checks / "private/test_lab.py").write_text(private)
    results = graded(tmp_path, {"right": right, "wrong": wrong})
    assert lost(results["right"]) == {}
    assert lost(results["wrong"])["test_two"].evidence.expected == "2"
