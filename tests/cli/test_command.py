"""The installed command, as a user runs it."""

import json
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.corpus import jigsaw, misbehaving, topspin_classes
from tests.corpus.cases import ROOT


def test_the_result_has_the_documented_fields(grader, tmp_path):
    done = grader("check", jigsaw.SATTOLO.write_to(tmp_path), "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (1, "")
    head = {
        "format": 1,
        "submission": "sattolo",
        "assignment": "jigsaw",
        "language": "python",
        "seed": 1,
    }
    assert result.items() >= {**head, "status": "graded", "score": 96, "max_score": 100}.items()
    assert result["files"]["PuzzleCreator"] == "jigsaw/puzzle_creator.py"
    assert all(result["hashes"].values())
    (lost,) = (each for each in result["criteria"] if each["status"] != "passed")
    assert (lost["status"], lost["score"], lost["max_score"]) == ("partial", 4, 8)
    assert lost["location"] == {"file": "jigsaw/puzzle_creator.py", "line": 31}


def test_the_readmes_failure_is_what_the_terminal_shows(grader, tmp_path):
    (case,) = (each for each in topspin_classes.FAULTY if each.name == "shifts_swapped")
    done = grader("check", case.write_to(tmp_path), COLUMNS="80", PYTHONIOENCODING="ascii")
    shown = (ROOT / "README.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    assert shown in done.stdout
    assert max(map(len, done.stdout.split("\n"))) <= 80
    assert "\x1b" not in done.stdout


def test_a_submission_in_the_current_folder_cannot_configure_the_grader(grader, tmp_path):
    (case,) = (each for each in misbehaving.CHEATS if each.name == "brings_its_own_configuration")
    folder = case.write_to(tmp_path / "class")
    assert "Score: 95 / 100" in grader("check", cwd=folder).stdout
    grader("batch", "..", "--out", tmp_path / "out", "--unconfined", cwd=folder)
    assert ",graded,95," in (tmp_path / "out/grades.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check nowhere", "nowhere: No such file"),
        ("check empty", "empty holds no Python or Java file"),
        ("check hello", "do not tell which assignment"),
        ("check hello --assignment topspn", "Did you mean 'topspin'?"),
        ("check hello --rubric nothing.yaml", "nothing.yaml: No such file"),
        ("check hello --rubric hello/hello.py", "hello.py, line 1"),
        ("check notes/notes.txt", "not a folder, a zip or tar archive"),
        ("batch nowhere --out out", "nowhere: No such file"),
        ("batch empty --out out", "there is no submission"),
        ("batch hello --out out", "use `grader check`"),
        ("batch . --out hello/hello.py --assignment jigsaw --unconfined", "need a folder"),
        ("explain topspin.array.spn", "Did you mean 'topspin.array.spin'?"),
        ("init jigsow new", "Did you mean 'jigsaw'?"),
        ("pack empty", "Nothing was packed"),
        ("bundle gradescope --assignment jigsaw --out no/such.zip", "no/such.zip: No such file"),
        ("audit hello --assignment jigsaw", "needs a solution with full marks"),
    ],
)
def test_bad_input_gets_one_clear_line(grader, tmp_path, arguments, cause):
    for folder in ("empty", "hello", "notes"):
        (tmp_path / folder).mkdir()
    (tmp_path / "hello/hello.py").write_text("print('hello')")
    (tmp_path / "notes/notes.txt").write_text("mine")
    done = grader(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_help_loads_neither_pytest_nor_hypothesis():
    command = [sys.executable, "-X", "importtime", "-m", "grader", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "batch" in done.stdout
    assert "pytest" not in done.stderr
    assert "hypothesis" not in done.stderr


def test_workers_need_only_the_standard_library():
    code = "import grader.workers.launcher, grader.workers.spawned"
    assert subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.slow
def test_the_wheel_grades_alike_and_no_distribution_holds_a_solution(grader, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-d", tmp_path], cwd=ROOT, check=True
    )
    with (
        zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel,
        tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist,
    ):
        names = wheel.namelist() + sdist.getnames()
        wheel.extractall(tmp_path / "installed")
    assert "grader/data/student_template/topspin/HANDOUT.md" in names
    assert "grader/data/gradescope/run_autograder" in names
    assert not [name for name in names if "reference/" in name or "tests/" in name]

    arguments = "check", jigsaw.NAIVE_SHUFFLE.write_to(tmp_path), "--format", "json"
    elsewhere = {
        "PYTHONPATH": str(tmp_path / "installed"),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }
    assert grader(*arguments, **elsewhere).stdout == grader(*arguments).stdout
