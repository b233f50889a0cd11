"""The grader's own failure is never a student's zero."""

import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest

from grader import catalog
from grader.batch.pool import JudgePool
from tests.corpus import jigsaw
from tests.corpus.cases import ROOT

RUN_WITH_CHECKS = """
import dataclasses, decimal, pathlib, sys
from grader import catalog
from grader.api import Rule
from grader.intake.submission import read_submission
from grader.judge.grading import with_judge

assignment = dataclasses.replace(catalog.assignment_named("jigsaw"), checks=pathlib.Path.cwd())
assignment = dataclasses.replace(assignment, rules=lambda _: {"mine": Rule("Do.", "")})
rubric = catalog.rubric_in_force()
own = rubric.assignments["jigsaw"]
own = dataclasses.replace(own, points={"mine": decimal.Decimal(1)}, checked=("mine",))
rubric.assignments["jigsaw"] = own
submission = read_submission(pathlib.Path(sys.argv[1]))
result = with_judge(assignment, rubric, lambda judge: judge.grade(submission))
print(result.status, result.score, result.log, [each.message for each in result.criteria])
"""


@pytest.mark.parametrize(
    ("check", "expected"),
    [
        ("@criterion('mine')\ndef test_it(): 1 / 0", ["ungraded None", "ZeroDivisionError"]),
        ("@criterion('mine')\ndef test_it(): assert 1 + 1 == 3", ["graded 0", "(1 + 1) == 3"]),
        ("@criterion('mien')\ndef test_it(): pass", ["line 2: no criterion is called 'mien'"]),
        ("def test_it(): pass", ["line 2: test_it names no criterion"]),
        ("", ["The criterion mine has no check"]),
    ],
)
def test_a_fault_in_a_check(tmp_path, check, expected):
    (tmp_path / "test_mine.py").write_text(f"from grader.api import criterion\n{check}\n")
    command = [sys.executable, "-c", RUN_WITH_CHECKS, ROOT / "reference/jigsaw"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=100)
    for words in expected:
        assert words in done.stdout + done.stderr


def test_a_submission_that_takes_too_long_in_all_is_not_graded():
    rubric = catalog.rubric_in_force()
    hasty = replace(rubric, limits=msgspec.structs.replace(rubric.limits, submission_seconds=0))
    with JudgePool("jigsaw", hasty, jobs=1) as pool:
        (result,) = pool.grade([jigsaw.RIGHT[0].submission()])
    assert (result.status, result.score) == ("ungraded", None)
    assert "submission_seconds" in result.reason
