import ast
import csv
import zipfile

import pytest

from grader import catalog
from grader.intake.zipping import zipped
from tests.week import RIGHT, SATTOLO

HEADER = "Student;ID;Section;Lab (7)\r\n    Points Possible;;;12,50\r\n"
STUDENTS = "=Al;1;A;{}\r\nBo;2;A;EX\r\nCy;3;A;\r\n"


@pytest.fixture
def graded(week):
    week.write("class", {"1": SATTOLO, "2": RIGHT})
    week.write("gradebook.csv", HEADER + STUDENTS.format("7,00"))
    week.batch("--roster", "gradebook.csv")
    return week


@pytest.mark.parametrize(
    ("options", "rows", "words"),
    [
        ((), "Bo;2;A;EX\r\n", "already has 7,00; --overwrite would make it 12"),
        (("--overwrite", "--points", "10"), "'=Al;1;A;9,6\r\nBo;2;A;EX\r\n", "from 7,00 to 9.6"),
        (("--zero-missing",), "Bo;2;A;EX\r\nCy;3;A;0\r\n", "Bo (2): excused"),
    ],
)
def test_what_the_gradebook_already_holds_is_respected(graded, options, rows, words):
    assert words in graded.export("canvas", *options).text
    assert (graded.folder / "upload.csv").read_bytes().decode() == HEADER + rows


def test_no_zero_goes_to_somebody_whose_work_may_be_unmatched(graded):
    graded.write("class/Cy final", RIGHT)
    graded.batch()
    done = graded.export("canvas", "--zero-missing")
    assert "Cy (3): some unmatched work may be theirs" in done.text
    assert "Cy final: not found in the gradebook" in done.text


@pytest.mark.parametrize(
    ("file", "content", "system", "words"),
    [
        (
            "gradebook.csv",
            "Student,ID,Section,A (1),B (2)\nAl,1,,,\n",
            "canvas",
            "'A (1)', 'B (2)'",
        ),
        ("gradebook.csv", "Student,ID,Section\nAl,1,\n", "canvas", "no assignment's column"),
        ("gradebook.csv", "Username,A |1\nal,\n", "canvas", "a Canvas gradebook begins"),
        ("gradebook.csv", HEADER.replace("12,50", "10 pts"), "canvas", "not a plain number"),
        ("gradebook.csv", HEADER, "blackboard", "has a column Username"),
        ("gradebook.csv", HEADER, "moodle", "a Moodle grading worksheet"),
        ("gradebook.csv", HEADER, "brightspace", "has OrgDefinedId or Username"),
        ("gradebook.csv", HEADER, "canvass", "Did you mean 'canvas'?"),
        (
            "out/adjustments.csv",
            "student,criterion,score\n",
            "canvas",
            "adjustments.csv has changed",
        ),
        ("out/run.json", '{"program": "puzzle-grader", "format": 2}', "canvas", "a newer grader"),
    ],
)
def test_a_doubt_stops_the_export(graded, file, content, system, words):
    graded.write(file, content)
    done = graded.export(system)
    assert (done.status, words in done.text) == (2, True), done.text
    assert not (graded.folder / "upload.csv").exists()


def test_the_gradebook_itself_is_never_written_over(graded):
    assert "would replace" in graded.export("canvas", "--out", "gradebook.csv").text


@pytest.mark.parametrize(("final", "cell"), [("99.9", "0.99"), ("100", "1"), ("0.1", "0.01")])
def test_rounding_never_makes_full_marks_or_a_zero(week, final, cell):
    week.write("out/adjustments.csv", f"student,criterion,score\n1,final,{final}\n")
    export(week, "canvas", "Student,ID,Section,Lab (7)\nAl,1,A,\n", "--points", "1")
    assert upload_rows(week)[-1][-1] == cell


def export(week, system, gradebook, *options, work=None):
    week.write("class", work or {"1": SATTOLO})
    week.write("gradebook.csv", gradebook)
    week.batch("--roster", "gradebook.csv")
    return week.export(system, *options)


def upload_rows(week):
    return list(csv.reader((week.folder / "upload.csv").read_text().splitlines()))


def test_a_calculated_blackboard_column_is_never_chosen(week):
    gradebook = "Username,Labs [Total Pts: up to 300 Score] |1,Lab [Total Pts: 50 Score] |2\n1,,\n"
    export(week, "blackboard", gradebook)
    assert upload_rows(week) == [["Username", "Lab [Total Pts: 50 Score] |2"], ["1", "48"]]
    assert "calculates 'Labs'" in week.export("blackboard", "--column", "Labs").text


@pytest.mark.parametrize("title", ["Scale", "Barème"])
def test_a_moodle_scale_is_refused(week, title):
    gradebook = f'Identifier,Grade,{title},Last modified (grade)\nParticipant 1,,"Fail\nPass",-\n'
    done = export(week, "moodle", gradebook, "--points", "2")
    assert (done.status, "graded on a scale" in done.text) == (2, True)


def test_feedback_goes_into_blackboards_column_and_spares_a_persons(week):
    titles = "Username,Lab |2,Grading Notes,Notes Format,Feedback to Learner,Feedback Format"
    gradebook = f"{titles}\n1,,Seen,SMART_TEXT,,\n2,,,,Well done,SMART_TEXT\n"
    done = export(week, "blackboard", gradebook, work={"1": SATTOLO, "2": RIGHT})
    header, first, second = upload_rows(week)
    assert (header, first[:4], first[5]) == (
        titles.split(","),
        ["1", "96", "Seen", "SMART_TEXT"],
        "HTML",
    )
    assert "<br>Grade: 96 / 100<br>" in first[4]
    assert (second[4], "there is feedback already" in done.text) == ("Well done", True)


def test_canvas_takes_back_the_feedback_of_a_group_whose_work_is_ungraded(week):
    work = {"team_1_1001_5001_linked.zip": "PK", "b_1002_5002_a.zip": zipped(RIGHT)}
    export(week, "canvas", "Student,ID,Section,Lab (7)\nAl,1001,A,\n", work=work)
    with zipfile.ZipFile(week.out / "feedback-canvas.zip") as archive:
        assert "feedback_1001_5001_feedback-linked.zip" in archive.namelist()
    assert "not been graded, which is not a zero" in (week.out / "feedback/1001.txt").read_text()


def test_with_no_gradebook_the_feedback_and_the_sources_are_written(week):
    week.write("class/Al S_4021_assignsubmission_file", SATTOLO)
    week.batch()
    assert week.command("export", "out").status == 0
    assert "Sattolo" in (week.out / "feedback/4021.txt").read_text()
    assert (week.out / "feedback-moodle.zip").exists()
    assert list((week.out / "similarity/python/submissions").iterdir())
    done = week.command("export", "out", "--zero-missing")
    assert (done.status, "needs all of --to, --gradebook and --out" in done.text) == (2, True)


def test_with_no_template_the_base_still_has_code(week, monkeypatch):
    week.write("class/al", RIGHT)
    week.batch()
    monkeypatch.setattr(catalog, "template_of", lambda *_: week.folder / "none")
    week.command("export", "out")
    (filler,) = (week.out / "similarity/python/base").iterdir()
    assert len(ast.parse(filler.read_text()).body[0].body) >= 12


def test_a_failed_export_leaves_no_upload_not_even_the_last(graded):
    assert graded.export("canvas").status == 0
    (graded.out / "results/1.json").write_text("{")
    assert graded.export("canvas").status == 2
    assert not (graded.folder / "upload.csv").exists()
    graded.write("upload.csv", "my own file")
    graded.export("canvas")
    assert (graded.folder / "upload.csv").read_text() == "my own file"
