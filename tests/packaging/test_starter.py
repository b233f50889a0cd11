"""From `grader init` to the archive that is handed in."""

import io
import json
import shutil
import zipfile

import pytest
import yaml

from grader import catalog
from grader.intake.submission import read_submission
from grader.packaging.gradescope import gradescope_bundle
from grader.packaging.wheel import wheel_name
from tests.corpus import jigsaw
from tests.corpus.cases import ROOT

WHEEL_NAME = wheel_name(catalog.find("jigsaw"))
SEED = "8675309"
RUBRIC = f"""
seed: {SEED}
assignments:
  jigsaw:
    policies: {{library_shuffle: false}}
    criteria:
      jigsaw.piece.getters: 2.5
      jigsaw.piece.display: {{points: 4, hidden: true}}
      jigsaw.solver.solve: 10
"""


@pytest.fixture
def starter(grader, tmp_path):
    (tmp_path / "course.yaml").write_text(RUBRIC)
    assert grader("init", "jigsaw", "mine", "--rubric", "course.yaml").returncode == 0
    return tmp_path / "mine"


def test_a_student_checks_solves_a_part_and_hands_in(grader, starter):
    first = grader("check", cwd=starter)
    assert (first.returncode, first.stdout.count("\n") < 14) == (1, True)
    assert "Begin in jigsaw/puzzle_piece.py" in first.stdout

    shutil.copy(ROOT / "reference/jigsaw/jigsaw/puzzle_piece.py", starter / "jigsaw")
    better = grader("check", cwd=starter)
    assert "Score: 2.5 / 12.5\nThis is a self-check, not your official grade." in better.stdout
    assert "jigsaw.piece.display" not in better.stdout

    packed = grader("pack", "--name", "sam sample", "--partner", "Zoë_E", cwd=starter)
    assert (packed.returncode, packed.stdout.split()[-1]) == (0, "JigsawPuzzle_SamSample_ZoëE.zip")
    archive = starter / packed.stdout.split()[-1]
    assert "Score: 2.5 / 12.5" in grader("check", archive, "--fail-under", "2.5").stdout
    assert read_submission(starter).files == read_submission(archive).files
    assert "points: 2.5" in grader("explain", "piece.getters", cwd=starter).stdout


def test_only_the_self_check_reads_the_starters_settings(grader, starter, tmp_path):
    platform = grader("check", starter, "--format", "gradescope")
    assert (platform.returncode, len(json.loads(platform.stdout)["tests"])) == (0, 17)
    grader("batch", tmp_path, "--out", "out", "--unconfined")
    assert json.loads((tmp_path / "out/results/mine.json").read_text())["max_score"] == 100


def test_the_starter_follows_the_rubric_and_gives_nothing_away(grader, starter, tmp_path):
    handout = (starter / "HANDOUT.md").read_text("utf-8")
    assert "| `jigsaw.piece.getters` | 2.5 |" in handout
    assert "You may not call the library's shuffle" in handout
    for name in (".github/workflows/check.yml", ".gitlab-ci.yml"):
        assert f"pip install .grader/{WHEEL_NAME}" in str(
            yaml.safe_load((starter / name).read_text())
        )

    zipfile.ZipFile(starter / ".grader" / WHEEL_NAME).extractall(tmp_path / "wheel")
    everything = [
        path
        for folder in (starter, tmp_path / "wheel")
        for path in folder.rglob("*")
        if path.is_file()
    ]
    assert not [
        path
        for path in everything
        if SEED.encode() in path.read_bytes() or bytes(ROOT) in path.read_bytes()
    ]
    assert not [path for path in everything if b"topspin" in path.read_bytes().lower()]
    # The whole wheel is too large to be handed in.
    shutil.copytree(tmp_path / "wheel/grader/data", tmp_path / "pasted")
    handed_in = grader("check", "pasted", "--format", "json", PYTHONPATH=str(tmp_path / "wheel"))
    assert json.loads(handed_in.stdout)["score"] == 0

    again = grader("init", "topspin", "mine")
    assert (again.returncode, "is not empty" in again.stderr) == (2, True)


def test_the_bundle_holds_the_whole_rubric_and_scripts_that_can_be_run(tmp_path):
    (tmp_path / "course.yaml").write_text(RUBRIC)
    rubric = catalog.rubric_in_force(None, tmp_path / "course.yaml")
    bundle = zipfile.ZipFile(
        io.BytesIO(gradescope_bundle(catalog.find("jigsaw"), rubric, with_java=True))
    )
    assert sorted(bundle.namelist()) == [WHEEL_NAME, "rubric.yaml", "run_autograder", "setup.sh"]
    assert bundle.getinfo("run_autograder").external_attr >> 16 & 0o111
    assert b"--assignment jigsaw --rubric source/rubric.yaml" in bundle.read("run_autograder")
    assert b"openjdk-17" in bundle.read("setup.sh")
    bundle.extract("rubric.yaml", tmp_path)
    assert catalog.rubric_in_force(None, tmp_path / "rubric.yaml") == rubric


def test_a_bundles_grader_gives_the_same_result_as_the_whole_one(grader, tmp_path):
    work = jigsaw.FAULTY[0].write_to(tmp_path)
    grader("bundle", "gradescope", "--assignment", "jigsaw", "--out", "bundle.zip")
    zipfile.ZipFile(tmp_path / "bundle.zip").extractall(tmp_path / "source")
    zipfile.ZipFile(tmp_path / "source" / WHEEL_NAME).extractall(tmp_path / "installed")
    command = "check", work, "--assignment", "jigsaw", "--official", "--format", "json"
    whole = json.loads(grader(*command).stdout)
    installed = {"PYTHONPATH": str(tmp_path / "installed")}
    carried = json.loads(grader(*command, "--rubric", "source/rubric.yaml", **installed).stdout)
    assert whole["score"] < 100
    assert carried["criteria"] == whole["criteria"]
    assert carried["hashes"]["grader"] == whole["hashes"]["grader"]
