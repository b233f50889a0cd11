"""Tests of `credit: share`, with a criterion for each way that a check can end."""

from decimal import Decimal

import pytest

from grader import catalog
from grader.batch.output import OutputFolder
from grader.intake.submission import Submission
from grader.judge.grading import with_judge
from grader.result.scoring import scored
from tests.own import encoded, write_assignment

DECLARED = 'from grader.api import Assignment\n\nASSIGNMENT = Assignment(modules=("lab",))\n'
LAB = {"lab.py": "def total(numbers):\n    return sum(numbers[:3])\n"}
# How each check of a criterion ends; then its status, score and tally under `credit: share`.
ENDINGS = {
    "right": ("pass pass", "passed", "10", "2 of 2 checks pass."),
    "wrong": ("fail fail", "failed", "0", "0 of 2 checks pass."),
    "thirds": ("fail pass pass", "partial", "6.66", "2 of 3 checks pass."),
    "halved": ("pass half", "partial", "7.5", "1 of 2 checks passes; 1 with part credit."),
    "stuck": ("pass block", "partial", "5", "1 of 2 checks passes; 1 blocked."),
    "absent": ("block block", "blocked", "0", ""),
    "doubtful": ("fail doubt pass", "review", None, "1 of 3 checks passes; 1 for a person."),
    "spared": ("pass spoil", "passed", "10", "1 of 1 check passes."),
    "spoilt": (
        "pass spoil fail",
        "partial",
        "5",
        "1 of 2 checks passes. Checks that another mistake stops are not counted.",
    ),
    "unseen": ("spoil spoil", "blocked", "0", ""),
    "charged": ("pass pass pass", "partial", "7.5", "3 of 4 checks pass."),
    "twice": ("pass fail", "partial", "5", "1 of 2 checks passes."),
}
CHECKS = """
from fractions import Fraction

import pytest
from hypothesis import strategies as st
from lab import total

from grader.api import Blocked, Failure, Inconclusive, NeedsReview, charge, criterion, for_all

def end(how):
    if how != "pass":
        kinds = {"block": Blocked, "doubt": NeedsReview, "spoil": Inconclusive, "fail": Failure}
        raise kinds[how](how) if how in kinds else Failure(how, credit=Fraction(1, 2))

@criterion("sums")
@pytest.mark.parametrize("size", [9, 4, 0, 1, 2, 3])
def test_sizes(size):
    assert total([1] * size) == size

@criterion("sums")
@for_all(st.integers(0, 9), always=[0])
def test_one_number(number):
    assert total([number]) == number

@criterion("sums")
def test_charges():
    for other in ("charged", "charged", "twice"):
        charge(other, Failure("Seen elsewhere."))
""" + "".join(
    f'\n@criterion("{name}")\n@pytest.mark.parametrize("how", {row[0].split()})\n'
    f"def test_{name}(how):\n    end(how)\n"
    for name, row in ENDINGS.items()
)


@pytest.fixture(scope="module")
def under(tmp_path_factory):
    """Judge once under the plain rubric, and score the cached findings under any `credit`."""
    folder = tmp_path_factory.mktemp("share")
    write_assignment(folder / "own", DECLARED, CHECKS)
    assignment = catalog.read_folder(folder / "own")
    plain = catalog.rubric_in_force(assignment)
    submission = Submission("mine", encoded(LAB))
    output = OutputFolder(folder)
    output.cache.mkdir()
    output.store_findings("mine", with_judge(assignment, plain, lambda j: j.examine(submission)))

    def score(credit):
        lines = [f"      {name}: {{points: 10, credit: {credit}}}\n" for name in ("sums", *ENDINGS)]
        (folder / "mine.yaml").write_text("assignments:\n  own:\n    criteria:\n" + "".join(lines))
        rubric = catalog.rubric_in_force(assignment, folder / "mine.yaml")
        assert rubric.judging_digest("own") == plain.judging_digest("own")
        result = scored(output.findings("mine"), rubric)
        assert result.criteria, result.log or result.reason
        return {criterion.id: criterion for criterion in result.criteria}

    return score


@pytest.mark.parametrize("name", ENDINGS)
def test_each_way_that_a_check_ends_has_its_part(under, name):
    _, status, score, tally = ENDINGS[name]
    found = under("share")[name]
    assert (found.status, found.score, found.tally) == (status, score and Decimal(score), tally)


def test_the_count_comes_with_the_shortest_example(under):
    sums = under("share")["sums"]
    assert sums.score == Decimal("7.5")
    assert sums.message.startswith(f"6 of 8 checks pass.\n{sums.evidence.summary}")
    assert "total([1, 1, 1, 1])" in sums.evidence.example


def test_the_default_is_all_or_nothing(under):
    criteria = under("all")
    earned = {name: found.score for name, found in criteria.items() if found.score != 0}
    assert earned == {"right": 10, "halved": 5, "spared": 10}
    assert {found.tally for found in criteria.values()} == {""}
