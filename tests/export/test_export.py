import pytest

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
