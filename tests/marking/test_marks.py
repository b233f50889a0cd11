"""Tests for marks, comments and remarks, from the page to the upload."""

import shutil

import pytest

from grader.course.adjustments import FINAL
from tests.marking.markers import Marker, exported, rubric, words

SHUFFLE = "jigsaw.creator.shuffle"


def creator_of(week, login):
    (path,) = (week.folder / "class").glob(f"*{login}*puzzle_creator.py")
    return path


def test_marks_and_comments_reach_every_output_with_only_the_output_folder(graded):
    for name in ("class", "out/cache"):
        shutil.rmtree(graded.folder / name)
    (graded.folder / "mine.yaml").unlink()
    ana = Marker(graded.out, "ana")
    ana.score("asample", "7,5")
    ana.score("bquill", "50%")
    ana.score("bquill", "8", SHUFFLE)
    ana.score("cream", "4")
    ana.do("comment", "bquill", text="Off by <one>.", line=ana.line_with("bquill", "def shuffle"))
    ana.do("comment", "bquill", text="Well laid out.")

    assert exported(graded) == {"asample": "107.5", "bquill": "105", "cream": "89"}
    assert graded.finals["bquill"] == "105"
    assert "To review" not in graded.report
    assert "Off by <one>. 1 student Bea Quill" in words(graded.report)
    letter = (graded.out / "feedback/bquill.txt").read_text()
    for text in (letter, words(graded.page("bquill"))):
        assert all(part in text for part in ("Off by <one>.", "Well laid out.", "def shuffle"))


@pytest.mark.parametrize(
    ("criterion", "points", "said"),
    [
        ("design", "10.5", "0 to 10 points, not 10.5"),
        ("design", "-1", "0 to 10 points"),
        ("design", "101%", "0 to 10 points"),
        ("design", "NaN", "Write a number"),
        (FINAL, "111", "0 to 110 points"),
        ("total", "-111", "more than the assignment's 110"),
    ],
)
def test_a_bad_mark_is_refused_with_its_field(ana, criterion, points, said):
    answer = ana.post("score", "asample", criterion=criterion, points=points)
    assert (answer["field"], said in answer["error"]) == ("points", True)
    assert not ana.state.journal.files


def test_undo_goes_back_step_by_step_even_after_a_restart(graded, ana):
    for points in ("3", "5", ""):
        ana.score("asample", points)
    seen = []
    for _ in range(3):
        again = Marker(graded.out, "ana")
        again.do("undo")
        seen.append(ana.team("asample").grade.scores["design"])
    assert seen == [5, 3, None]
    assert ana.do("undo") == "There is nothing of yours to undo."
    assert [ana.do("redo") for _ in range(2)] == [f"Redone: Set design to {n}." for n in (3, 5)]
    ana.do("undo")
    assert ana.team("asample").grade.scores["design"] == 3
    ana.score("bquill", "1")
    assert ana.do("redo") == "There is nothing to redo."


def test_a_remark_counts_once_and_an_edit_reaches_everyone(graded, ana):
    key = ana.remark("Split this.", "-2")
    for code in ("def shuffle", "def create"):
        ana.do("apply-remark", "bquill", remark=key, line=ana.line_with("bquill", code))
    ana.score("asample", "6")
    ana.do("apply-remark", "asample", remark=key)
    assert exported(graded) == {"asample": "104", "bquill": "104"}

    assert "2 submissions" in ana.do("save-remark", remark=key, text="Too long.", points="-0.5")
    assert exported(graded) == {"asample": "105.5", "bquill": "105.5"}
    letter = (graded.out / "feedback/bquill.txt").read_text()
    assert (letter.count("Too long."), letter.count("(-0.5 for design)")) == (2, 1)

    ana.do("apply-remark", "bquill", remark=key, line=ana.line_with("bquill", "def create"))
    assert ana.team("bquill").grade.final == 105.5
    ana.do("delete-remark", remark=key)
    assert exported(graded) == {"asample": "106"}
    ana.do("undo")
    assert exported(graded) == {"asample": "105.5", "bquill": "105.5"}


def test_a_remark_needs_a_sign_and_never_takes_a_mark_below_zero(ana):
    assert "Write -2" in ana.post("save-remark", text="x", points="2", criterion="design")["error"]
    for text in ("One.", "Two."):
        ana.do("apply-remark", "asample", remark=ana.remark(text, "-6"))
    assert ana.team("asample").grade.scores["design"] == 0
    ana.score("asample", "9")
    assert ana.team("asample").grade.marks.comments == {"design": ["One.", "Two."]}
    assert ana.team("asample").grade.final == 109


def test_a_group_is_marked_in_one_step(ana):
    (group,) = ana.state.groups.values()
    assert "Sattolo" in ana.get(f"/groups/{group.id}") and group.id in ana.get("/groups")
    logins = "asample", "bquill", "cream"
    teams = [ana.team(login).facts.id for login in logins]
    fields = {"group": group.id, "team": teams, "criterion": SHUFFLE, "points": "7"}
    assert ana.do("mark-group", text="Close.", **fields) == "Marked 2 submissions."
    assert [ana.team(login).grade.scores[SHUFFLE] for login in logins] == [8, 7, 7]
    (comment,) = ana.team("cream").grade.marks.on_lines
    assert comment.code.startswith("def shuffle")
    ana.do("undo")
    assert [ana.team(login).grade.scores[SHUFFLE] for login in logins] == [8, 4, 4]


def test_marks_outlast_changed_work_and_follow_a_new_weight(graded, ana):
    ana.score("bquill", "8")
    for code in ("def shuffle", "import random"):
        ana.do("comment", "bquill", text=f"On {code}.", line=ana.line_with("bquill", code))
    before = ana.team("bquill").grade.marks.on_lines[1].place.line
    stale = {"line": ana.line_with("bquill", "def shuffle"), "text": "Late."}
    path = creator_of(graded, "bquill")
    path.write_text(
        "# One\n# Two\n" + path.read_text().replace("import random", "import random  # Why")
    )
    graded.write("mine.yaml", rubric(design=20))

    assert "has changed since ana marked it" in " ".join(graded.batch().text.split())
    assert graded.finals["bquill"] == "112"
    page = words(graded.page("bquill"))
    assert f"puzzle_creator.py:{before + 2} def shuffle" in page
    assert "in an earlier version import random On import random." in page
    assert ana.page_of("bquill").count("the work has changed since") == 2
    assert "Load it again" in ana.post("comment", "bquill", **stale)["error"]


def test_a_mark_replaces_a_row_of_the_instructors_until_that_is_edited(graded, ana):
    table = "student,criterion,score,comment\nasample,design,3,Fine\n"
    graded.write("out/adjustments.csv", table)
    ana.updater.update()
    assert "adjustments.csv has changed" in ana.get("/")
    graded.batch()
    ana.score("asample", "9")
    assert exported(graded) == {"asample": "109"}
    assert (graded.out / "adjustments.csv").read_text() == table

    graded.write("out/adjustments.csv", table.replace("3", "4"))
    assert "4 from adjustments.csv, line 2; 9 from ana" in graded.batch().text
    assert exported(graded) == {}


def test_next_goes_round_to_whoever_is_left(ana):
    def after(login, **query):
        return words(ana.get("/next", after=ana.team(login).facts.id, **query))

    ana.score("cream", "1")
    assert "Bea Quill to mark" in after("asample")
    assert "Al Sample to mark" in after("bquill")
    assert "Cal Ream done" in after("bquill", criterion=SHUFFLE)
    ana.score("asample", "1")
    ana.score("bquill", "50", FINAL)
    assert "Nothing is left" in after("asample")


def test_hidden_names_are_nowhere_on_the_marking_views(graded, ana):
    path = creator_of(graded, "bquill")
    path.write_text("# By Bea QUILL (BQuill), for quill_pens\n" + path.read_text())
    graded.batch()
    ana.do("names")
    (group,) = ana.state.groups
    pages = [ana.page_of("bquill"), ana.get("/"), ana.get(f"/groups/{group}"), ana.get("/markers")]
    assert "# By •••" in pages[0] and "quill_pens" in pages[0]
    for name in ("Bea", "Quill", "QUILL", "bquill", "Ream", "cream"):
        assert not any(name in page for page in pages)


@pytest.mark.parametrize(
    "text", ["BeaQuill", "quill_bea", "bea.quill@x", "quillbea_1002", "PuzzleQuill", "Quill, Bea"]
)
def test_a_name_is_hidden_however_it_is_joined(ana, text):
    ana.do("names")
    hidden = ana.state.hider(ana.team("bquill")).text(f"{text} beats Beat")
    assert ("quill" in hidden.lower(), hidden.lower().count("bea")) == (False, 2)


def test_a_remark_with_no_points_marks_nothing_until_it_gets_some(ana):
    keys = [ana.remark(text, "") for text in ("See me.", "Tidy.")]
    for key in keys:
        ana.do("apply-remark", "asample", remark=key)
    assert ana.team("asample").grade.status == "review"
    for points, final in (("0", 110), ("-1", 109)):
        ana.do("save-remark", remark=keys[0], text="See me.", points=points)
        assert ana.team("asample").grade.final == final


def test_a_row_that_is_in_doubt_or_unseen_is_not_replaced_by_the_way(graded, ana):
    before = ana.state.journal.revision
    graded.write("out/adjustments.csv", "student,criterion,score\nasample,design,8\n")
    graded.batch()
    ana.score("asample", "3", revision=before)
    assert ana.team("asample").given.disputed == ["design"]
    ana.do("undo")
    graded.write("mine.yaml", rubric(design=20))
    graded.batch()
    assert "in doubt" in ana.post("apply-remark", "asample", remark=ana.remark("x", "-1"))["error"]


def test_marks_on_a_criterion_that_is_switched_off_are_flagged_and_kept(graded, ana):
    ana.do("apply-remark", "asample", remark=ana.remark("Long.", "-2"))
    graded.write("mine.yaml", "assignments: {jigsaw: {}}")
    assert "A mark by ana is for design, which the rubric leaves out." in graded.batch().text
    assert "Long." in ana.page_of("asample") and "Long." in ana.get("/remarks")
    assert graded.finals["asample"] == "100"
    graded.write("mine.yaml", rubric())
    graded.batch()
    assert graded.finals["asample"] == "108"
