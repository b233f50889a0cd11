"""Tests that a changed or swapped rubric is always reported."""

import shutil

import pytest

from grader.batch.output import OutputFolder
from tests.week import SATTOLO

ONLY_SHUFFLE = (
    "assignments: {jigsaw: {criteria: {jigsaw.creator.shuffle: {points: 14, hidden: true}}}}"
)


@pytest.fixture
def graded(week):
    week.write("class/al", SATTOLO)
    week.write("fall/rubric.yaml", "assignments: {jigsaw: {criteria: {jigsaw.solver.solve: 50}}}")
    week.command(
        "batch", "class", "--out", "fall/out", "--unconfined", "--rubric", "fall/rubric.yaml"
    )
    return week


def test_a_list_that_switches_criteria_off_says_how_many_and_the_total(week):
    week.write("class/al", SATTOLO)
    week.write("mine.yaml", ONLY_SHUFFLE)
    words = "switches off 16 of the 17 criteria, so the total is 14 points"
    assert words in week.batch("--rubric", "mine.yaml").text
    assert words in week.report
    assert words in week.command("init", "jigsaw", "starter", "--rubric", "mine.yaml").text


def test_a_moved_folder_never_adopts_another_rubric(graded):
    shutil.move(graded.folder / "fall/out", graded.out)
    graded.write("rubric.yaml", ONLY_SHUFFLE)
    for _ in range(2):
        assert graded.command("export", "out").status == 0
        assert (
            "rubric.yaml is not the rubric that this folder was graded with" in graded.batch().text
        )
        assert graded.finals == {"al": "50"}
    graded.batch("--rubric", "rubric.yaml")
    assert graded.finals == {"al": "7"}


def test_a_rubric_that_moved_with_the_folder_is_still_followed(graded):
    for name in ("out", "rubric.yaml"):
        shutil.move(graded.folder / "fall" / name, graded.folder / name)
    assert "copy" not in graded.batch().text
    graded.write("rubric.yaml", ONLY_SHUFFLE)
    graded.batch()
    assert graded.finals == {"al": "7"}


def test_a_kept_seed_of_zero_is_reported(graded):
    graded.batch("--seed", "0")
    assert "--seed 0" in graded.batch().text


def test_a_folder_that_another_run_is_using_is_left_alone(graded):
    graded.batch()
    with OutputFolder(graded.out):
        assert "another run is using this folder" in graded.refusal("--seed", "5")
        assert "another run is using this folder" in graded.command("export", "out").text
    assert graded.command("export", "out").status == 0
