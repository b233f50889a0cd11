"""The tutorial's own files, and the reference page."""

import json
import re
import shutil

import pytest

from grader import api
from grader.files.storage import files_under
from tests.corpus.cases import ROOT

TUTORIAL = ROOT / "docs/tutorial"


def result_of(grader, solution):
    return json.loads(
        grader("check", solution, "--assignment", TUTORIAL, "--format", "json").stdout
    )


def test_the_page_shows_the_files_as_they_are():
    page = (ROOT / "docs/authors.md").read_text("utf-8")
    checks = [path.read_text() for path in (TUTORIAL / "checks").glob("*.py")]
    for text in (*checks, (TUTORIAL / "rubric.yaml").read_text()):
        assert f"\n{text}```" in page
    assert sum(text.count("\n") for text in checks) <= 100


def test_the_simplest_assignment_is_as_shown_and_works(grader):
    page, folder = (ROOT / "docs/authors.md").read_text("utf-8"), ROOT / "docs/simplest"
    assert all(f"\n{data.decode()}```" in page for data in files_under(folder).values())
    assert grader("check", folder / "reference", "--assignment", folder).returncode == 0


def test_the_reference_page_has_every_name():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in api.__all__ if not re.search(rf"`(@|with )?{name}\b", page)] == []


@pytest.mark.slow
def test_the_audit_is_clean(grader):
    done = grader("audit", TUTORIAL / "reference", "--assignment", TUTORIAL, "--format", "json")
    audit = json.loads(done.stdout)
    assert (done.returncode, audit["survivors"], audit["needlessly_accepted"]) == (0, [], [])


def test_the_same_checks_give_java_full_marks(jdk, grader):
    assert result_of(grader, TUTORIAL / "reference-java")["score"] == 100


@pytest.mark.slow
def test_a_java_stand_in_throws_what_its_caller_catches(jdk, grader, tmp_path):
    file = shutil.copytree(TUTORIAL / "reference-java", tmp_path / "mine") / "BoundedQueue.java"
    file.write_text(file.read_text().replace("IllegalArgument", "IllegalState"))
    assert result_of(grader, "mine")["score"] == 85


@pytest.mark.parametrize(
    ("old", "new", "lost", "words"),
    [
        ("self.count -= 1", "self.count -= 1; self.slots[:]", "queue.efficiency", "grows with"),
        ("IndexError", "KeyError", "queue.empty", "Expected: IndexError"),
        ("return self.count", "return self.oldest", "queue.order", "size gave the wrong answer"),
    ],
)
def test_a_fault_costs_its_own_criterion(grader, tmp_path, old, new, lost, words):
    file = shutil.copytree(TUTORIAL / "reference", tmp_path / "mine") / "bounded_queue.py"
    file.write_text(file.read_text().replace(old, new))
    (loss,) = (each for each in result_of(grader, "mine")["criteria"] if each["status"] != "passed")
    assert (loss["id"], words in loss["message"]) == (lost, True), loss["message"]
