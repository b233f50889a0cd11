"""Tests for each report format, on a result whose student text imitates every format's markup."""

import json
import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from grader.errors import GraderError
from grader.reports import classroom50, github, gradescope, junit
from grader.reports.difference import marked
from grader.reports.feedback import losses
from grader.result.findings import ungraded
from tests.corpus import jigsaw
from tests.corpus.cases import body_of, case, remove, swap

HOSTILE = "<b>&\n::error::forged\n##[error]forged ```` [red] 100% \x1b[2J \0 \ud800"
NOT_GRADED = ungraded("sam", "jigsaw", 1, "the archive is damaged")
RUNNER = dict.fromkeys(
    ("CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"), "x"
)


@pytest.fixture(scope="module")
def result(grade):
    edits = (
        body_of(jigsaw.PIECE, "__str__", f"raise ValueError({HOSTILE!a})"),
        swap(jigsaw.CHECKER, "class SolutionChecker:", "class SolutionChecker"),
        remove(jigsaw.CREATOR),
    )
    return grade(case("hostile", "jigsaw", *edits))


def with_last(result, **changes):
    return replace(
        result, criteria=(*result.criteria[:-1], replace(result.criteria[-1], **changes))
    )


def test_the_first_thing_to_fix_comes_first(result):
    order = [(group[0].id, len(group)) for group in losses(result)][:3]
    assert order == [
        ("jigsaw.checker.accepts", 3),
        ("jigsaw.piece.display", 1),
        ("jigsaw.creator.fit", 4),
    ]


def test_an_exception_shows_the_students_line_and_no_frame_of_ours(result):
    display = result.criteria[1]
    assert display.evidence.trace.split("\n")[0] == "jigsaw/puzzle_piece.py:39, in __str__"
    assert "raise ValueError" in display.evidence.trace
    assert "grader" not in display.message


def test_junit(result):
    suite = ElementTree.fromstring(junit.to_junit(result))[0]
    (failure,) = suite.findall("testcase[@classname='jigsaw.piece'][@name='display']/failure")
    assert (failure.get("message"), "<b>&" in failure.text) == ("0 of 5 points", True)
    assert (suite.get("tests"), suite.get("errors")) == ("17", "0")
    assert ElementTree.fromstring(junit.to_junit(NOT_GRADED))[0].get("errors") == "1"


def test_github_annotations_hold_no_command_of_the_students(result):
    lines = github.to_annotations(result, "a,b/").split("\n")[:-1]
    assert all(
        re.fullmatch(r"::(error|warning|notice) (file=[^:]*,)?title=[^:]*::[^\r]*", line)
        for line in lines
    )
    assert not any("##[" in line for line in lines)
    assert lines[1].startswith(
        "::error file=a%2Cb/jigsaw/puzzle_piece.py,line=39,title=jigsaw.piece.display::"
    )
    assert "100%25" in lines[1]


def test_github_summary_fences_the_students_text(result):
    assert re.search(
        r"(?s)\n`````text\n[^\n]*\n[^\n]*<b>&\n.*?\n`````\n", github.to_summary(result)
    )


def test_gradescope(result):
    report = json.loads(gradescope.to_gradescope(with_last(result, hidden=True)))
    assert (report["score"], report["output_format"]) == (float(result.score), "text")
    assert [test["visibility"] for test in report["tests"]][-2:] == ["visible", "after_published"]
    waiting = json.loads(gradescope.to_gradescope(with_last(result, status="review", score=None)))
    assert "score" not in waiting["tests"][-1]
    assert not {"score", "tests"} & json.loads(gradescope.to_gradescope(NOT_GRADED)).keys()


def test_classroom50_has_whole_numbers_and_no_other_key(result):
    halved = with_last(result, score=Decimal("1.25"), max_score=Decimal("2.5"))
    report = json.loads(classroom50.to_classroom50(halved, classroom50.heading_from(RUNNER)))
    assert (
        " ".join(report) == "schema classroom assignment submission commit release review datetime "
        "score max-score tests"
    )
    assert (
        report["tests"][-1]["score"],
        report["tests"][-1]["max-score"],
        report["max-score"],
    ) == (12, 25, 985)
    assert report["score"] == sum(test["score"] for test in report["tests"])
    with pytest.raises(GraderError, match="COMMIT_URL"):
        classroom50.heading_from({**RUNNER, "COMMIT_URL": ""})


@pytest.mark.parametrize(
    ("expected", "seen", "shown"),
    [
        ("1 2 3 4", "1 3 2 4", "1 3 2 4\n  ^ ^"),
        ("| 1 2 |", "| 1\t2 |", "| 1<tab>2 |\n   ^^^^^"),
        ("|1   2|", "│2   1│", "│2   1│\n ^   ^"),
        ("63 or 64 bits", "32 bits", "32 bits"),
    ],
)
def test_the_difference_is_marked(expected, seen, shown):
    assert marked(expected, seen, width=80).plain == shown
