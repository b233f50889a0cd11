"""An assignment in a folder: made, run by hand, handed out and graded."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader.files.storage import files_under
from tests.corpus.cases import ROOT


@pytest.fixture
def own(grader, tmp_path):
    assert grader("new", "week 1").returncode == 0
    return tmp_path / "week 1"


def test_the_skeleton_passes_its_audit_which_lists_the_lines_not_reached(grader, own):
    stack = own / "reference/stack.py"
    stack.write_text(stack.read_text() + "\n    def clear(self):\n        del self._items[:]\n")
    done = grader("audit", own / "reference", "--assignment", own)
    assert done.returncode == 0, done.stdout
    assert "Not reached: stack.py: 1 line never ran: 17" in done.stdout
    assert "is not empty" in grader("new", own).stderr


def test_pytest_itself_runs_the_checks(own):
    brackets = shutil.copytree(own / "reference", own.parent / "wrong") / "brackets.py"
    brackets.write_text(brackets.read_text().replace("return awaited.size() == 0", "return True"))
    command = [sys.executable, "-m", "pytest", own / "checks", "--solution", "wrong", "-x", "--pdb"]
    typed = "p Brackets.is_balanced('((') and 6 * 7\nc\n"
    done = subprocess.run(command, cwd=own.parent, input=typed, capture_output=True, text=True)
    for words in ("1 failed, 2 passed", "print(brackets.is_balanced('('))", "(Pdb) 42"):
        assert words in done.stdout


def test_a_batch_remembers_the_folder_and_regrades_when_a_check_changes(grader, own, tmp_path):
    for name in ("reference", "template"):
        shutil.copytree(own / name, tmp_path / "class" / name)
    batch = "batch", "class", "--out", "out", "--unconfined", "--jobs", "1"
    assert grader(*batch, "--assignment", own).returncode == 0
    grades = (tmp_path / "out/grades.csv").read_text()
    assert "reference,graded,100," in grades
    assert "template,graded,0," in grades
    checks = own / "checks/test_stack.py"
    checks.write_text(checks.read_text().replace("raises(IndexError)", "raises(ValueError)"))
    assert "the checks changed" in grader(*batch).stdout


def test_a_starter_and_a_bundle_carry_the_checks_and_no_secret(grader, own, tmp_path):
    grader("init", own, "starter")
    grader("bundle", "gradescope", "--assignment", own, "--out", "bundle.zip")
    (wheel,) = (tmp_path / "starter/.grader").glob("*.whl")
    assert wheel.name in zipfile.ZipFile(tmp_path / "bundle.zip").namelist()
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    given = files_under(tmp_path / "installed") | files_under(tmp_path / "starter")
    given["settings"] = (tmp_path / "starter/.grader/rubric.yaml").read_bytes()
    seed = (own / "rubric.yaml").read_bytes().split(b"seed: ")[1].split()[0]
    assert [name for name, data in given.items() if seed in data or b"awaited.push" in data] == []

    shutil.copy(own / "reference/stack.py", tmp_path / "starter")
    assert "Score: 60 / 100" in grader("check", "starter").stdout
    shutil.rmtree(own)
    assert "Install the one in .grader/" in grader("check", "starter").stderr
    students = {"PYTHONPATH": str(tmp_path / "installed")}
    assert "Score: 60 / 100" in grader("check", "starter", **students).stdout


def test_checks_in_a_submission_are_never_run(grader, own, tmp_path):
    planted = shutil.copytree(own, tmp_path / "jigsaw")
    (planted / "checks/__init__.py").write_text("open('was run', 'w')")
    done = grader("explain", "piece.getters", "--assignment", "jigsaw")
    assert (done.returncode, "write ./jigsaw" in done.stderr) == (0, True)
    assert not (tmp_path / "was run").exists()


def test_a_built_in_assignment_is_copied_to_vary(grader, tmp_path):
    grader("new", "next", "--from", "jigsaw")
    rubric = tmp_path / "next/rubric.yaml"
    assert "seed: 1\n" not in rubric.read_text()
    assert "topspin" not in rubric.read_text()
    rubric.write_text(rubric.read_text().replace("getters: 5", "getters: 15"))
    done = grader("check", ROOT / "reference/jigsaw", "--assignment", "next", "--format", "json")
    assert json.loads(done.stdout)["score"] == 110
