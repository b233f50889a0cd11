"""Tests of a bonus in one submission's result, and in what a student is given."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from rich.console import Console

from grader import catalog
from grader.audit.run import Auditor
from grader.batch.pool import JudgePool
from grader.cli.grading import Graded
from grader.cli.remarks import remarks_on
from grader.errors import GraderError
from grader.intake.submission import Submission
from grader.judge.grading import Options, with_judge
from grader.packaging.handout import with_rubric
from grader.reports import classroom50, github, gradescope, junit
from grader.reports.feedback import BONUS_HEADING, losses
from grader.reports.terminal import SelfCheck
from grader.result.findings import Outcome
from grader.result.scoring import narrowed, scored
from grader.rubric.writing import public, to_yaml
from tests.own import encoded, write_assignment

DECLARED = 'from grader.api import Assignment\n\nASSIGNMENT = Assignment(modules=("lab",))\n'
CHECKS = """
import lab
import pytest
from grader.api import criterion

@criterion("cube")
def test_cube():
    assert lab.cube(3) == 27

@criterion("double")
@pytest.mark.parametrize("number", [0, 3])
def test_double(number):
    assert lab.double(number) == 2 * number
"""
RUBRIC = """
assignments:
  own:
    criteria:
      cube: {points: 2, bonus: true}
      double: {points: 4, credit: share}
    manual:
      art: {points: 1, bonus: yes}
"""
LAB = "def double(n):\n    return {}\n\n\ndef cube(n):\n    return {}\n"
WORK = {
    "both": LAB.format("2 * n", "n**3"),
    "missed": LAB.format("2 * n", "n**2"),
    "made_up": LAB.format("3 * n", "n**3"),
    "stubs": LAB.replace("return {}", "raise NotImplementedError"),
}


def submission(name):
    return Submission(name, encoded({"lab.py": WORK[name]}))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bonus")
    write_assignment(folder, DECLARED, CHECKS, {"rubric.yaml": RUBRIC})
    return folder


@pytest.fixture(scope="module")
def assignment(folder):
    return catalog.read_folder(folder)


@pytest.fixture(scope="module")
def rubric(assignment):
    return catalog.rubric_in_force(assignment)


@pytest.fixture(scope="module")
def findings(assignment, rubric):
    return with_judge(
        assignment, rubric, lambda judge: {name: judge.examine(submission(name)) for name in WORK}
    )


@pytest.fixture(scope="module")
def results(findings, rubric):
    return {name: scored(found, rubric) for name, found in findings.items()}


def on_screen(result):
    console = Console(width=200)
    with console.capture() as capture:
        console.print(SelfCheck(result, []))
    return " ".join(capture.get().split())


@pytest.mark.parametrize(
    ("name", "score", "is_full"), [("both", 6, True), ("missed", 4, True), ("made_up", 4, False)]
)
def test_full_marks_go_by_the_ordinary_criteria(results, name, score, is_full):
    result = results[name]
    assert (result.status, result.score, result.max_score) == ("graded", score, 4)
    assert (result.has_full_marks, not losses(result)) == (is_full, is_full)


def test_a_checked_bonus_in_doubt_waits_for_a_person(findings, rubric):
    both = findings["both"]
    result = scored(replace(both, outcomes=both.outcomes | {"cube": Outcome("review")}), rubric)
    assert (result.status, result.criteria[0].score, result.has_full_marks) == (
        "review",
        None,
        True,
    )


def test_the_terminal_explains_a_missed_bonus_apart(results):
    text = on_screen(results["missed"])
    assert "missed cube (bonus) 0 / 2" in text
    assert text.index(BONUS_HEADING) < text.index("Expected 27")
    assert text.endswith("Score: 4 / 4, with a bonus of 0 out of 3")
    assert "1 of 2 checks passes." in on_screen(results["made_up"])


def test_a_beginner_is_not_sent_to_the_bonus(results):
    assert "`grader explain double`" in on_screen(results["stubs"])
    assert "missed cube" in on_screen(narrowed(results["stubs"], ["cube"]))


def test_a_missed_bonus_fails_nothing_in_ci(results):
    missed = results["missed"]
    lines = github.to_annotations(missed, "").splitlines()
    assert {line.split()[0] for line in lines} == {"::notice"}
    assert "Expected: 27" in lines[0]
    summary = github.to_summary(missed)
    assert "| `cube` (bonus) | missed | 0 / 2 |" in summary
    assert "Expected: 27" in summary
    suite = ElementTree.fromstring(junit.to_junit(missed))[0]
    assert suite.get("failures") == "0"
    assert "Expected: 27" in suite.find("testcase[@name='cube']/skipped").text


def test_gradescope_has_a_bonus_out_of_nothing(results):
    both, missed = (json.loads(gradescope.to_gradescope(results[n])) for n in ("both", "missed"))
    assert both["score"] == sum(test.get("score", 0) for test in both["tests"]) == 6
    assert sum(test.get("max_score", 0) for test in both["tests"]) == 4
    assert [test.get("status") for test in missed["tests"]] == [None, "passed", None]


@pytest.mark.parametrize(("name", "passes"), [("both", True), ("missed", True), ("made_up", False)])
def test_classroom50_never_gets_a_score_above_a_maximum(results, name, passes):
    written = json.loads(classroom50.to_classroom50(results[name], {}))
    assert (written["score"], written["max-score"]) == (4, 4)
    assert all(test["score"] <= test["max-score"] for test in written["tests"])
    assert all(test["passed"] for test in written["tests"]) == passes


@pytest.mark.parametrize(
    ("name", "options", "status", "words"),
    [
        ("missed", (), 0, "Score: 4 / 4"),
        ("made_up", (), 1, "Score: 4 / 4"),
        ("both", ("--only", "cube", "--fail-under", "2"), 0, "2 / 0, with a bonus of 2 out of 2"),
    ],
)
def test_the_exit_status(grader, folder, tmp_path, name, options, status, words):
    (tmp_path / "lab.py").write_text(WORK[name])
    done = grader("check", "--assignment", folder, *options)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout


def test_explain_and_the_handout_state_both_settings(grader, folder, assignment, rubric):
    assert "cube (points: 2; a bonus" in grader("explain", "cube", "--assignment", folder).stdout
    table = with_rubric(b"<!-- points --><!-- end -->", assignment, rubric, "python").decode()
    assert "| `cube` | +2 | See the handout. (Bonus.) |" in table
    assert "(Earns the share of its checks that pass.)" in table
    assert "| In all | 4 | |\n| Bonus, on top | +3 | |" in table


def test_a_starters_rubric_keeps_both_settings(assignment, rubric, tmp_path):
    (tmp_path / "written.yaml").write_text(to_yaml(public(rubric)))
    own = catalog.rubric_in_force(assignment, tmp_path / "written.yaml").assignments["own"]
    assert (own.bonus, own.by_share, own.hidden) == (("cube", "art"), ("double",), ("art",))


def test_a_self_check_does_not_count_a_hidden_bonus_as_more_points(findings, rubric):
    result = scored(findings["both"], public(rubric))
    remarks = " ".join(remarks_on(Graded(result, rubric, None, None, None)))
    assert ("further bonus of up to 1 " in remarks, "more points" in remarks) == (True, False)


def test_in_an_audit_a_missed_bonus_is_a_loss(assignment, rubric):
    own = rubric.assignments["own"]
    checked = replace(own, manual={}, points={name: own.points[name] for name in own.checked})
    by_checks = replace(rubric, assignments={"own": checked})
    with JudgePool(assignment, by_checks, 1, Options(shrinks=False)) as pool:
        with pytest.raises(GraderError, match="every bonus, but it loses cube"):
            Auditor(submission("missed"), pool, None, pairs=0)
        audit = Auditor(submission("both"), pool, None, pairs=0).run(set(), (), lambda: None)
    assert (audit.survivors, audit.never_cost) == ([], [])
