"""What a suite's tests leave behind does not reach the next submission."""

import builtins
import sys

import pytest

from tests.suites.adopting import adopted, graded, lost

SOLUTION = """
    def double(number):
        return 2 * number

    def ask():
        return int(input())
"""
PATCHES = """
    import builtins, io, sys
    import lab

    def test_double():
        assert lab.double(2) == 4

    def test_ask():
        real = {name}
        {name} = {fake}
        assert lab.ask() == 5
        {name} = real
"""
DRAWS = """
    import random
    import lab

    NUMBERS = random.Random(1)

    def test_double():
        number = NUMBERS.randrange(1000)
        assert lab.double(number) == 2 * number
"""


def edited(old, new):
    return {"lab.py": SOLUTION.replace(old, new)}


@pytest.mark.parametrize(
    ("name", "fake"), [("builtins.input", "lambda: '5'"), ("sys.stdin", "io.StringIO('5\\n' * 9)")]
)
def test_a_patch_that_a_failed_test_leaves_is_undone(tmp_path, name, fake):
    real = builtins.input, sys.stdin
    adopted(tmp_path, {"test_lab.py": PATCHES.format(name=name, fake=fake)}, {"lab.py": SOLUTION})
    asks, wrong = edited("return 2", "return input() and 2"), edited("int(input())", "0")
    results = graded(tmp_path, {"alone": asks, "wrong": wrong, "after": asks})
    assert list(lost(results["alone"])) == ["test_double"]
    assert results["after"] == results["alone"]
    assert (builtins.input, sys.stdin) == real


def test_a_suites_own_generator_draws_the_same_for_everyone(tmp_path):
    adopted(tmp_path, {"test_lab.py": DRAWS}, {"lab.py": SOLUTION})
    wrong = edited("2 * number", "3 * number")
    results = graded(tmp_path, {"first": wrong, "second": wrong})
    assert lost(results["first"])
    assert results["second"] == results["first"]
