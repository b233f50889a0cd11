"""The same checks, in Java."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from grader import catalog
from grader.batch.pool import JudgePool
from grader.intake.submission import read_submission
from tests.corpus import java, java_misbehaving, jigsaw, misbehaving
from tests.corpus.cases import ROOT, case
from tests.verdicts import criterion, expect_verdict, over


@over([*java.RIGHT, *java.FAULTY])
@pytest.mark.slow
def test_it_is_fair_sharp_and_charges_once(jdk, grade, case):
    result = grade(case)
    expect_verdict(case, result)
    assert result.language == "java"


@pytest.mark.containment
@over(java_misbehaving.ALL)
def test_a_misbehaving_twin_fares_as_its_python_original(jdk, confined, grade, case):
    expect_verdict(case, grade(case))


def test_every_misbehaving_submission_has_a_twin():
    assert [twin.name for twin in java_misbehaving.ALL] == [one.name for one in misbehaving.ALL]


@over([java.NEGATIVE_REMAINDER, java.BOXED_EDGES])
@pytest.mark.slow
def test_the_example_is_a_program_that_shows_the_fault(jdk, grade, case, tmp_path):
    (name,) = case.loses
    evidence = criterion(grade(case), name).evidence

    def run(folder):
        (folder / "Example.java").write_text(evidence.example)
        sources = [str(path) for path in folder.rglob("*.java")]
        subprocess.run([jdk.tool("javac"), "-d", folder, *sources], check=True, timeout=100)
        start = "jigsaw.Example" if case.assignment == "jigsaw" else "Example"
        command = [jdk.tool("java"), "-cp", folder, start]
        return subprocess.run(command, capture_output=True, timeout=100).returncode

    assert run(case.write_to(tmp_path)) == 1
    assert run(replace(case, name="right", edits=()).write_to(tmp_path)) == 0
    assert ".java:" in evidence.trace


@pytest.mark.parametrize("assignment", ["topspin", "jigsaw"])
@pytest.mark.slow
def test_the_reference_scores_100_and_the_template_0_on_the_newest_jdk(
    jdk, monkeypatch, assignment
):
    beside = [home for home in jdk.home.parent.iterdir() if (home / "bin/javac").exists()]
    newest = max(beside, key=lambda home: (home / "release").read_text().split("JAVA_VERSION=")[1])
    monkeypatch.setenv("JAVA_HOME", str(newest))
    folders = [
        read_submission(ROOT / name / f"{assignment}-java", name)
        for name in ("reference", "student_template")
    ]
    with JudgePool(catalog.find(assignment), catalog.rubric_in_force(), jobs=1) as pool:
        scores = [(result.status, result.score) for result in pool.grade(folders)]
    assert scores == [("graded", 100), ("graded", 0)]


@pytest.mark.parametrize(("has_jre", "words"), [(False, "No JDK was found"), (True, "is a JRE")])
def test_without_a_jdk_java_is_ungraded_and_python_is_graded(grader, tmp_path, has_jre, words):
    case("in_java", java.JIGSAW).write_to(tmp_path / "class")
    jigsaw.RIGHT[0].write_to(tmp_path / "class")
    (tmp_path / "jre/bin").mkdir(parents=True)
    if has_jre:
        shutil.copy(shutil.which("true"), tmp_path / "jre/bin/java")
        (tmp_path / "jre/release").write_text('JAVA_VERSION="17.0.1"')
    bare = {"PATH": str(tmp_path / "jre/bin"), "JAVA_HOME": ""}
    done = grader("batch", "class", "--out", "out", "--unconfined", "--jobs", "1", **bare)
    in_java, in_python = (
        json.loads(path.read_text()) for path in sorted(Path(tmp_path, "out/results").iterdir())
    )
    assert (done.returncode, in_python["score"], in_java["status"]) == (1, 100, "ungraded")
    assert words in in_java["reason"]
    assert "default-jdk-headless" in in_java["reason"]


def test_a_java_starter_speaks_java(jdk, grader, tmp_path):
    assert grader("init", "jigsaw", "mine", "--language", "java").returncode == 0
    mine = tmp_path / "mine"
    assert "setup-java" in (mine / ".github/workflows/check.yml").read_text()
    assert "jdk" in (mine / ".gitlab-ci.yml").read_text()
    assert "`findPiece`" in grader("explain", "solver.find", cwd=mine).stdout
    packed = grader("pack", "--name", "Sam", cwd=mine)
    assert "Self-check: 0 / 100" in packed.stdout
    assert "jigsaw/PuzzlePiece.java" in read_submission(mine / "JigsawPuzzle_Sam.zip").files
