"""Tests for several markers, their files, and runs that overlap."""

import shutil
import threading

import pytest

from grader.batch import run
from grader.batch.output import OutputFolder
from grader.marking.shares import Queue
from tests.marking.markers import Marker, exported, flat, words
from tests.week import RIGHT


@pytest.fixture
def ben(graded):
    """A marker on another laptop, with a copy of the folder."""
    return Marker(shutil.copytree(graded.out, graded.folder / "laptop"), "ben")


def mail(week, name="marks-ben.jsonl", change=lambda data: data):
    week.write(f"out/{name}", change((week.folder / "laptop/marks-ben.jsonl").read_bytes()))


def test_shares_cover_the_class_once_and_show_what_is_left(graded, ana, ben):
    ana.do("share", part="1", parts="2")
    ben.do("share", part="2", parts="2")
    assert ben.post("share", part="3", parts="2")["field"] == "part"
    assert "Bea Quill to mark" in words(ben.get("/next"))
    ben.score("bquill", "5")
    assert "Nothing is left" in ben.get("/next")
    mail(graded)
    page = words(ana.get("/markers"))
    assert "part 1 of 2 of the class 2 of 2" in page and "part 2 of 2 of the class 0 of 1" in page
    assert "Nobody" not in page


def test_marks_that_differ_are_held_until_one_is_kept(graded, ana, ben):
    for marker, points in ((ana, "4"), (ben, "6")):
        marker.score("asample", points)
        marker.score("bquill", "5")
    mail(graded)
    assert exported(graded) == {"bquill": "101"}
    for page in (ana.get("/needs"), ana.get("/markers"), ana.page_of("asample")):
        assert "Keep 4 from ana Keep 6 from ben" in words(page)
    ana.score("asample", "6")
    mail(graded, "marks-ben (1).jsonl")
    assert exported(graded) == {"asample": "106", "bquill": "101"}


def test_two_markers_remarks_on_one_criterion_are_not_added_up_unseen(graded, ana, ben):
    ana.score("asample", "7")
    ben.do("apply-remark", "asample", remark=ben.remark("Split this.", "-2"))
    mail(graded)
    assert "8 from ben; 7 from ana" in ana.team("asample").grade.holds[0]


def test_two_edits_of_a_remark_hold_whoever_has_it(graded, ana, ben):
    key = ben.remark("Split this.", "-2")
    mail(graded)
    ana.do("apply-remark", "asample", remark=key)
    ana.do("save-remark", remark=key, text="Split this.", points="-1")
    ben.do("save-remark", remark=key, text="Split this.", points="-3")
    mail(graded)
    assert (exported(graded), "Keep ben's" in words(ana.get("/remarks"))) == ({}, True)
    ana.do("save-remark", remark=key, text="Split this.", points="-3")
    assert exported(graded) == {"asample": "107"}


def test_a_file_that_is_taken_away_takes_its_marks_and_remarks(graded, ana, ben):
    key = ben.remark("Split this.", "-2")
    ben.score("bquill", "1")
    mail(graded)
    ana.do("apply-remark", "asample", remark=key)
    (graded.out / "marks-ben.jsonl").unlink()
    assert ana.team("bquill").grade.status == "review"
    assert "in no file here" in ana.team("asample").grade.holds[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.decode().rstrip().encode("utf-8-sig"),
    ],
)
def test_a_file_saved_by_an_editor_is_read_and_can_be_added_to(graded, ben, change):
    ben.score("asample", "5")
    ben.do("comment", "asample", text="Très bien ✓")
    mail(graded, change=change)
    Marker(graded.out, "Ben").score("bquill", "5")
    assert exported(graded) == {"asample": "105", "bquill": "101"}
    assert "Très bien ✓" in graded.page("asample")


def test_a_line_that_is_cut_off_is_flagged_and_a_damaged_one_refused(graded, ben):
    ben.score("asample", "5")
    ben.score("bquill", "5")
    mail(graded, change=lambda data: data[:-30])
    assert (exported(graded), "cut off" in graded.report) == ({"asample": "105"}, True)
    Marker(graded.out, "ben").score("cream", "5")
    assert list(exported(graded)) == ["asample", "cream"]

    mail(graded, change=lambda data: data.replace(b'"points": "5"', b'"points": "NaN"', 1))
    assert "marks-ben.jsonl, line 1: " in graded.refusal()
    mail(graded, change=lambda data: data.replace(b'"format": 1', b'"format": 2'))
    assert "a newer grader" in graded.refusal()


def test_a_second_tab_does_not_overwrite_a_mark_that_it_never_showed(ana):
    ana.score("asample", "3")
    ana.score("asample", "4", revision=0)
    assert [one.score for one in ana.team("asample").given.opinions["design"]] == [3, 4]


def test_a_mark_given_during_a_batch_is_kept(graded, ana, monkeypatch):
    write_sources = run.write_sources

    def mark_meanwhile(output, work, result):
        ana.score(work.graded.name, "5")
        ana.updater.update()
        assert "another run is using this folder" in ana.updater.problem
        return write_sources(output, work, result)

    monkeypatch.setattr(run, "write_sources", mark_meanwhile)
    assert graded.batch().status == 0
    assert graded.finals == {"asample": "105", "bquill": "101", "cream": "90", "dvellum": "missing"}


def test_an_export_waits_for_the_pages_update(graded, ana):
    ana.score("asample", "5")
    is_held = threading.Event()

    def update_slowly():
        output = OutputFolder(graded.out)
        with output.updating, output:
            is_held.set()
            threading.Event().wait(0.2)

    thread = threading.Thread(target=update_slowly)
    thread.start()
    is_held.wait(10)
    assert exported(graded) == {"asample": "105"}
    thread.join()


def test_an_update_that_was_killed_is_finished_but_edited_grades_are_kept(graded, ana):
    record = (graded.out / "run.json").read_bytes()
    ana.score("asample", "5")
    ana.updater.update()
    graded.write("out/run.json", record)
    assert exported(graded) == {"asample": "105"}

    edited = (graded.out / "grades.csv").read_bytes().replace(b"105", b"106")
    graded.write("out/grades.csv", edited)
    ana.score("bquill", "5")
    assert "grades.csv has changed" in graded.export("blackboard").text
    assert (graded.out / "grades.csv").read_bytes() == edited


def test_a_save_that_fails_says_so_and_changes_nothing(graded, ana, monkeypatch):
    def full(*_arguments, **_options):
        raise OSError(28, "No space left on device", "marks-ana.jsonl")

    with monkeypatch.context() as patch:
        patch.setattr("grader.course.marks.files.MarkerFile.append", full)
        answer = ana.post("score", "asample", criterion="design", points="5")
    assert answer == {"error": "Not saved. marks-ana.jsonl: No space left on device."}
    assert ana.team("asample").grade.status == "review"


def test_late_work_moves_nobodys_share(graded, ana):
    ana.do("share", part="1", parts="2")
    graded.write("class/Aa", flat(RIGHT))
    graded.batch()
    ana.state.refresh()
    assert [team.facts.submission for team in Queue.of(ana.state).teams] == ["asample", "cream"]


def test_different_remarks_of_equal_points_are_no_agreement(graded, ana, ben):
    for marker in (ana, ben):
        marker.do("apply-remark", "asample", remark=marker.remark(marker.state.marker, "-1"))
    mail(graded)
    assert exported(graded) == {}


def test_undoing_a_remark_returns_its_points_after_another_marker_has_added_one(graded, ana):
    ben = Marker(graded.out, "ben")
    keys = ana.remark("Long.", "-3"), ana.remark("Names.", "-1")
    for marker, key in zip((ana, ben), keys, strict=True):
        marker.do("apply-remark", "asample", remark=key)
    ana.do("undo")
    assert exported(graded) == {"asample": "109"}


def test_matches_that_differ_hold_everyone_named(graded, ana, ben):
    ana.score("asample", "10")
    ana.do("match", submission="asample", student=["asample", "dvellum"])
    ben.do("match", submission="asample", student="dvellum")
    mail(graded)
    assert graded.export("blackboard", "--zero-missing").text.count("markers disagree") == 2
    assert "matched these differently" in ana.get("/needs")
