"""Tests for manual marks, from the adjustments file to the upload."""

import json

import pytest

from tests.lms import gradebooks
from tests.lms.downloads import made_up
from tests.week import RIGHT, SATTOLO

ALEX, BEA = made_up("Alex Sample", 0), made_up("Bea Quill", 1)
CLASS = ALEX, BEA
HEADER = "student,criterion,score,comment\n"


@pytest.fixture
def upload(week):
    week.write("class", {"asample": RIGHT, "bquill/essay.pdf": "%PDF"})
    week.write("gradebook.csv", gradebooks.canvas(CLASS))

    def upload(rows, points=4, name="design"):
        week.write("out/adjustments.csv", HEADER + rows)
        week.write("mine.yaml", f"assignments: {{jigsaw: {{manual: {{{name}: {points}}}}}}}")
        return week.upload("canvas", CLASS, "--rubric", "mine.yaml")

    return upload


def test_a_mark_whose_criterion_is_reweighted_is_held_until_it_is_edited(upload):
    assert upload("asample,design,4,\n").grades == {ALEX: "100"}
    for _ in range(2):
        done = upload("asample,design,4,\n", points=8)
        assert (done.grades, "4 out of 4, but design is now out of 8" in done.batch) == ({}, True)
    assert upload("asample,design,4,Half\n", points=8).grades == {ALEX: "96.3"}


def test_a_folder_of_the_first_release_shows_a_reweighted_mark_too(upload, week):
    upload("asample,design,4,\n")
    record = json.loads((week.out / "run.json").read_text())
    del record["points"], record["marked_out_of"]
    week.write("out/run.json", json.dumps(record))
    assert "4 out of 4" in upload("asample,design,4,\n", points=8).batch


def test_a_mark_above_its_new_maximum_is_refused_with_both(upload, week):
    upload("asample,design,4,\n")
    week.write("mine.yaml", "assignments: {jigsaw: {manual: {design: 2}}}")
    assert "takes 0 to 2 points, and this is 4. At the last run it was out of 4" in week.refusal()


def test_a_per_cent_follows_the_weight(upload, week):
    rows = "asample,design,75%,\nasample,total,-10 %,\n"
    upload(rows)
    assert week.finals["1001"] == "92.6"
    assert upload(rows, points=100).grades == {ALEX: "77.5"}


def test_a_final_row_grades_a_pdf_and_leaves_a_total_row_no_effect(upload, week):
    done = upload("bquill,final,50%,Read by hand\nbquill,total,-2,\nasample,final,104,\n")
    assert (done.grades, done.status) == ({ALEX: "100", BEA: "50"}, 0)
    assert "has no effect, since a final row sets the whole grade" in done.batch
    letter = (week.out / "feedback/1002.txt").read_text()
    assert ("Grade: 52 / 104" in letter, "Read by hand" in week.page("1002")) == (True, True)


def test_a_criterion_that_is_called_final_stays_a_criterion(upload):
    assert upload("asample,final,4,\n", name="final").grades == {ALEX: "100"}


def test_all_bad_rows_are_reported_in_one_run(upload, week):
    upload("")
    week.write("out/adjustments.csv", HEADER + "x,design,1,\nasample,design,9,\nasample,y,1,\n")
    week.write("out/extensions.csv", "student,due\nasample,soon\nz,2026-03-12\n")
    places = [
        line.partition(": ")[0] for line in week.refusal().removeprefix("grader: ").splitlines()
    ]
    assert [place.removeprefix("out/") for place in places] == [
        *(f"extensions.csv, line {line}" for line in (2, 3)),
        *(f"adjustments.csv, line {line}" for line in (2, 3, 4)),
    ]


def test_scores_so_far_are_shown_while_marks_are_open(upload, week):
    week.write("class/bquill", SATTOLO)
    done = upload("")
    assert "2 of 2 students graded, 2 of them only in part. Scores so far: median 98" in done.batch
    assert "96 so far" in done.batch
    assert 'aria-label="93.6 to 104: 2 students"' in week.report
    assert "So far: 96 / 104" in (week.out / "feedback/1002.txt").read_text()
