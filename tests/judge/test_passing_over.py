"""A failure that a check is not about is passed over, but only if its fault costs points."""

import pytest

from tests.languages.deques import IN_PYTHON, edited, grade_deques, lost
from tests.own import by_id

pytestmark = pytest.mark.slow

CHECKS = """
from hypothesis import strategies as st
from grader.api import *
from . import Model, Ring

CALLS = call_sequences(add_first=[st.integers(0, 9)], add_last=[st.integers(0, 9)], size=[])
LONG = [("add_last", 1), ("size",)] * 50 + [("add_last", 777), ("add_first", 1)] * 2

@criterion("size", about=["size"])
@for_all(CALLS, always=[[("size",)], [("add_last", 1)] * 9 + [("add_first", 1)]])
def test_size(calls):
    expect_like_model(Ring(), Model(), calls)

@criterion("again", about=["size"])
@for_all(CALLS, always=[[("size",)]])
def test_again(calls):
    expect_like_model(Ring(), Model(), calls)

@criterion("last", about=["add_last"])
@for_all(CALLS, always=[LONG])
def test_last(calls):
    expect_like_model(Ring(), Model(), calls)

@criterion("equals")
def test_equals():
    assert Ring().equals(Ring())
"""


def in_python(old, new, start=IN_PYTHON):
    return edited(old, new, "ring.py", start)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    unjudged = in_python("self.items.insert(0, item)", "1 / 0")
    solutions = {
        "unjudged": unjudged,
        "and_missing": in_python("__eq__", "same", unjudged),
        "judged_later": in_python("self.items.append(item)", "1 / 0"),
        "listed_only": in_python("append(item)", "append(item // (item - 777))"),
    }
    return grade_deques(tmp_path_factory.mktemp("own"), solutions, CHECKS)


def test_a_fault_that_no_check_is_about_costs_the_first_that_met_it(results):
    assert lost(results["unjudged"]) == {"size"}
    found = by_id(results["unjudged"])["size"]
    assert found.evidence.summary.startswith("Ring.add_first raised ZeroDivisionError")
    assert found.evidence.example.endswith("ring = Ring()\nring.add_first(0)")


def test_a_missing_method_does_not_pay_for_it(results):
    assert lost(results["and_missing"]) == {"size", "equals"}


def test_a_fault_that_a_later_check_is_about_costs_that_one_alone(results):
    assert lost(results["judged_later"]) == {"last"}


def test_a_listed_sequence_is_shrunk_too(results):
    example = by_id(results["listed_only"])["last"].evidence.example
    assert example.endswith("ring = Ring()\nring.add_last(777)")
