"""Tests that a missing student gets a zero only if nothing in the download mentions them."""

import pytest

from grader.intake.zipping import zipped
from tests.lms import downloads, gradebooks
from tests.lms.downloads import IN_TIME, Upload, made_up
from tests.week import RIGHT

NAMES = "Alex Sample", "Beatrice Quill", "Cal Vexley"
CLASS = [made_up(name, place) for place, name in enumerate(NAMES)]
ALEX, BEA, CAL = CLASS
WORK = {"work.zip": zipped(RIGHT)}


def upload(week, uploads, extra=None, system="blackboard", cells=None):
    week.write("class", getattr(downloads, system)(uploads) | (extra or {}))
    week.write("gradebook.csv", getattr(gradebooks, system)(CLASS, cells))
    return week.upload(system, CLASS)


def signed(path, line):
    return {"work.zip": zipped(RIGHT | {path: line.encode() + RIGHT.get(path, b"")})}


@pytest.mark.parametrize(
    ("files", "comment", "extra", "words"),
    [
        (
            {"JigsawPuzzle_Sample_Qiull.zip": zipped(RIGHT)},
            "",
            None,
            "unmatched work may be theirs",
        ),
        ({"JigsawPuzzle_Alex_Beatrise.zip": zipped(RIGHT)}, "", None, "unmatched work"),
        (WORK, "I worked with Beatrice Quill.", None, "a comment with asample"),
        (WORK, "<p>done with beatrice</p>", None, "a comment with asample"),
        (WORK, "Partner: bquill@example.edu", None, "a comment with asample"),
        (WORK, "With Quil, as agreed", None, "a comment with asample"),
        (WORK, "", {"bquill_solver.py": ""}, "bquill_solver.py belongs to nobody"),
        (WORK, "", {"QuillLab3.pdf": ""}, "QuillLab3.pdf belongs to nobody"),
        (WORK, "", {"solver.py": "# By Beatrice Quill"}, "solver.py belongs to nobody"),
        ({"lab3-alex-beatrice.zip": zipped(RIGHT)}, "", None, "lab3-alex-beatrice"),
        (signed("a.py", "# Authors: Alex Sample, Bee Quil\n"), "", None, "a.py, in asample"),
        (signed("PARTNER.md", "It was Beatrice."), "", None, "PARTNER.md, in asample"),
        (signed("README.md", "By Alex and Quill, Beatrice"), "", None, "README.md, in asample"),
    ],
)
def test_a_trace_spares_that_student_alone(week, files, comment, extra, words):
    done = upload(week, [Upload(ALEX, files, comment=comment)], extra)
    assert done.grades == {ALEX: "100", CAL: "0"}
    assert words in done.export
    assert "Left out of the upload Beatrice Quill (bquill)" in done.batch
    assert "Handed in nothing: Cal Vexley." in done.batch


def test_a_final_row_gives_the_zero_after_all(week):
    week.write("out/adjustments.csv", "student,criterion,score\nbquill,final,0\n")
    done = upload(week, [Upload(ALEX, WORK, comment="Thanks to Beatrice")])
    assert done.grades == {ALEX: "100", BEA: "0", CAL: "0"}


def test_an_uploader_whom_matches_leaves_out_is_flagged(week):
    week.write("out/matches.csv", "submission,student\nasample,bquill\n")
    done = upload(week, [Upload(ALEX, WORK)])
    assert done.grades == {BEA: "100", CAL: "0"}
    assert "They handed in asample, but matches.csv does not give it to them" in done.batch


def test_a_receipts_comment_is_shown_as_text(week):
    comment = "Sorry &lt;script&gt;, the solver is slow when n < 3."
    done = upload(week, [Upload(ALEX, WORK, comment=comment), Upload(BEA, WORK)])
    assert "Students' comments asample Sorry <script>, the solver is slow when n < 3." in done.batch
    assert "Sorry &lt;script&gt;, the solver" in week.report
    assert "no student comments" not in week.report


@pytest.mark.parametrize("extra", [{"solver.py": "pass"}, {"zzz/solver.py": "pass"}])
def test_work_with_no_name_could_be_anybodys(week, extra):
    done = upload(week, [Upload(ALEX, WORK)], extra)
    assert done.grades == {ALEX: "100"}
    assert "could be anybody's" in done.export


def test_a_user_who_is_not_in_the_class_and_a_note_spare_nobody(week):
    uploads = [Upload(ALEX, WORK), Upload(made_up("Dropped Out", 9), WORK)]
    assert upload(week, uploads, {"notes.txt": "Week 3"}).grades == {
        ALEX: "100",
        BEA: "0",
        CAL: "0",
    }


def test_a_canvas_group_keeps_its_files_names_and_its_unlisted_members_get_no_zero(week):
    files = {
        f"team_1_1001_{5000 + number}_{name.removeprefix('jigsaw/')}": data
        for number, (name, data) in enumerate(RIGHT.items())
    }
    done = upload(week, [], files, "canvas")
    assert done.grades == {ALEX: "100"}
    assert "may be in the group team_1_1001" in done.export
    week.write("out/matches.csv", "submission,student\nteam_1_1001,asample\nteam_1_1001,bquill\n")
    assert week.upload("canvas", CLASS).grades == {ALEX: "100", BEA: "100", CAL: "0"}


@pytest.mark.parametrize(
    ("system", "cell"),
    [
        ("blackboard", "Needs Grading"),
        ("blackboard", "In Progress"),
        ("moodle", ("Submitted for grading", IN_TIME)),
    ],
)
def test_work_that_only_the_gradebook_knows_of_is_a_trace(week, system, cell):
    done = upload(week, [Upload(ALEX, WORK)], system=system, cells={BEA: cell})
    assert done.grades == {ALEX: "100", CAL: "0"}
    assert "Handed in nothing: Cal Vexley." in done.batch
    assert "The gradebook says that they handed in work" in done.batch


def test_an_attempt_that_only_a_newer_gradebook_shows_gets_no_zero(week):
    assert upload(week, [Upload(ALEX, WORK)]).grades[BEA] == "0"
    week.write("newer.csv", gradebooks.blackboard(CLASS, {BEA: "In Progress"}))
    files = "--gradebook", "newer.csv", "--out", "upload.csv"
    done = week.command("export", "out", "--to", "blackboard", "--zero-missing", *files)
    assert "but the gradebook shows work" in done.text
    assert gradebooks.uploaded(week.folder / "upload.csv", CLASS) == {ALEX: "100", CAL: "0"}


def test_an_attempt_in_another_blackboard_column_is_no_trace(week):
    week.write("class", downloads.blackboard([Upload(ALEX, WORK)]))
    columns = ["Lab_1 Jigsaw [Total Pts: 100 Score] |4", "Essay [Total Pts: 10 Score] |5"]
    cells = {ALEX: ("Needs Grading", ""), BEA: ("In Progress", ""), CAL: ("", "In Progress")}
    rows = [[user.family, user.given, user.login, *cells[user]] for user in CLASS]
    header = ["Last Name", "First Name", "Username", *columns]
    week.write("gradebook.csv", gradebooks.table(header, *rows))
    assert "Handed in nothing: Cal Vexley." in week.batch("--roster", "gradebook.csv").text


def test_a_student_with_marks_and_no_work_gets_no_zero(week):
    week.write("out/adjustments.csv", "student,criterion,score\nbquill,total,80\n")
    done = upload(week, [Upload(ALEX, WORK)])
    assert done.grades == {ALEX: "100", CAL: "0"}
    assert "The total row in adjustments.csv, line 2 has no effect" in done.batch


def test_a_zero_for_what_may_be_the_wrong_file_is_held(week):
    done = upload(week, [Upload(ALEX, {"other_lab.py": b"x=1\n"}), Upload(BEA, WORK)])
    assert (ALEX in done.grades, done.status, week.finals["asample"]) == (False, 1, "0")
    assert "may be the wrong file" in week.rows["asample"]["held"]


def test_canvas_exemptions_are_explained_and_not_called_missing(week):
    done = upload(week, [Upload(ALEX, WORK)], system="canvas", cells={BEA: "EX", CAL: "N/A"})
    assert done.grades == {ALEX: "100", BEA: "EX"}
    assert (
        "Beatrice (EX for Jigsaw: excused); Vexley, Cal (N/A for Jigsaw: not assigned)"
        in done.batch
    )
    assert "N/A in Canvas: it is not assigned to them" in done.export
    assert "handed in nothing" not in (done.batch + done.export + week.report).lower()


def test_an_extension_that_is_still_running_spares_a_student(week):
    week.write("out/extensions.csv", "student,due\nbquill,2999-01-01\ncvexley,2020-01-01\n")
    done = upload(week, [Upload(ALEX, WORK)])
    assert (done.grades, "extension until 2999" in done.export) == ({ALEX: "100", CAL: "0"}, True)


def test_a_common_word_is_no_name_and_matches_settles_a_part_of_one(week):
    uploads = [Upload(ALEX, WORK, comment="Quill is my editor. Please use a vexley sort.")]
    assert upload(week, uploads).grades == {ALEX: "100", CAL: "0"}
    week.write("out/matches.csv", "submission,student\nasample,asample\n")
    assert upload(week, uploads).grades == {ALEX: "100", BEA: "0", CAL: "0"}


def test_work_can_be_matched_to_nobody(week):
    week.write("out/matches.csv", "submission,student\nzzz,-\n")
    done = upload(week, [Upload(ALEX, WORK)], {"zzz": RIGHT})
    assert (done.grades, done.status) == ({ALEX: "100", BEA: "0", CAL: "0"}, 0)


def test_the_address_of_a_canvas_link_is_shown(week):
    link = {"quillbeatrice_1002_link.html": '<a href="https://example.org/b?x=1&amp;y=2">Here</a>'}
    done = upload(week, [Upload(ALEX, WORK)], link, "canvas")
    assert "https://example.org/b?x=1&y=2 Here" in done.batch
