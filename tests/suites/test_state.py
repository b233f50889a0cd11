"""What a suite's tests leave behind does not reach the next submission."""

import builtins
import sys

import pytest

from tests.suites.adopting import adopted, graded, last_parts, lost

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
CLOSES_IN_A_FIXTURE = """
    import pytest
    from lab import Tank

    @pytest.fixture(scope="{scope}")
    def spare():
        return Tank()

    @pytest.fixture
    def tank():
        made = Tank()
        yield made
        made.close()

    def test_spare(spare):
        assert not spare.is_empty()

    def test_drains(spare, tank):
        while not tank.is_empty():
            tank.drain()
        assert not spare.is_empty()
"""
CLOSES_IN_TEAR_DOWN = """
    import unittest
    from lab import Tank

    class TestTank(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            cls.spare = Tank()

        def setUp(self):
            self.tank = Tank()

        def tearDown(self):
            self.tank.close()

        def test_drains(self):
            while not self.tank.is_empty():
                self.tank.drain()
            self.assertFalse(self.spare.is_empty())
"""
TANK = """
    class Tank:
        level = 20

        def is_empty(self):
            return not self.level

        def drain(self):
            self.level -= 1

        def close(self):
            pass
"""
DRAINS_IN_A_FIXTURE = """
    import pytest
    from lab import Tank

    @pytest.fixture
    def tank():
        made = Tank()
        while not made.is_empty():
            made.drain()
        return made

    def test_empty(tank):
        assert tank.is_empty()

    def test_level(tank):
        assert tank.level == 0
"""
CLOSING = {
    "function": CLOSES_IN_A_FIXTURE.format(scope="function"),
    "module": CLOSES_IN_A_FIXTURE.format(scope="module"),
    "class": CLOSES_IN_TEAR_DOWN,
}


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


@pytest.mark.parametrize("scope", CLOSING)
def test_every_fixture_ends_though_the_end_of_one_is_cut_short(tmp_path, scope):
    right = {"lab.py": TANK}
    assert not adopted(tmp_path, {"test_lab.py": CLOSING[scope]}, right).trial.in_worker
    # Its calls are not those that the right one's run foretells.
    smaller = {"lab.py": TANK.replace("20", "12")}
    dies = {"lab.py": TANK.replace("pass", "import os; os._exit(1)")}
    results = graded(tmp_path, {"right": right, "smaller": smaller, "dies": dies, "again": right})
    assert not lost(results["smaller"])
    assert last_parts(lost(results["dies"])) == ["test_drains"]
    assert results["again"] == results["right"]


def test_a_fixture_is_set_up_again_after_its_set_up_is_cut_short(tmp_path):
    right = {"lab.py": TANK}
    assert not adopted(tmp_path, {"test_lab.py": DRAINS_IN_A_FIXTURE}, right).trial.in_worker
    smaller = {"lab.py": TANK.replace("20", "12")}
    larger = {"lab.py": TANK.replace("20", "25")}
    exits = {"lab.py": TANK.replace("self.level -= 1", "exit()")}
    submissions = {"right": right, "larger": larger, "smaller": smaller, "exits": exits}
    results = graded(tmp_path, submissions | {"again": right})
    assert not lost(results["larger"]) and not lost(results["smaller"])
    first, second = lost(results["exits"]).values()
    assert first.evidence == second.evidence
    assert results["again"] == results["right"]
