"""A property's own function for smaller cases."""

import pytest

from grader.assignments.topspin.model import LEFT
from grader.assignments.topspin.strategies import Play, lap, long_way, smaller
from tests.own import by_id, grade_all, write_assignment

DECLARED = """\
from grader.api import Assignment

ASSIGNMENT = Assignment(modules=["lab"])
"""
CHECKS = """\
from itertools import count
import lab
from grader.api import *

def smaller(case):
    a, b = case
    return {offers}

@criterion("one")
@for_all(lambda st: st.just(0), lambda st: st.just(0), always=[(1000, 2000)], shrink=smaller)
def test_add(a, b):
    assert lab.add(a, b) == a + b
"""
WRONG = {"lab.py": "def add(a, b): return a + min(b, 19)"}


def graded(folder, offers):
    write_assignment(folder, DECLARED, CHECKS.format(offers=offers))
    return grade_all(folder, WRONG)[0]


@pytest.mark.parametrize(
    ("offers", "shown"),
    [
        ("[(a // 10, b), (a, b // 10)]", "add(0, 20)"),
        ("[(a, b), (b, a)]", "add(1000, 2000)"),
        ("((n, 0) for n in count())", "add(1000, 2000)"),
    ],
    ids=["smaller", "in a circle", "endless"],
)
def test_a_listed_case_is_shrunk_as_far_as_the_offers_fail(tmp_path, offers, shown):
    assert shown in by_id(graded(tmp_path, offers))["one"].evidence.example


@pytest.mark.parametrize(
    ("offers", "words"),
    [("[a[0]]", "line 7: shrink failed (TypeError"), ("[a]", "needs 2 values, in a tuple")],
)
def test_a_mistake_in_it_is_the_authors(tmp_path, offers, words):
    result = graded(tmp_path, offers)
    assert result.status == "ungraded"
    assert words in result.reason


@pytest.mark.parametrize("play", [Play(1, 1, []), lap(5, 5, LEFT), long_way(300, 260, LEFT)])
def test_topspin_offers_only_plays_that_are_legal_and_smaller(play):
    def amount(found):
        return found.size + found.spin_size + sum(step.times for step in found.steps)

    offers = list(smaller(play))
    assert bool(offers) == (play.size > 1)
    for offer in offers:
        assert 1 <= offer.spin_size <= offer.size
        assert all(step.times > 0 for step in offer.steps)
        assert amount(offer) < amount(play)
