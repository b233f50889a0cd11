"""Tests for reading rosters and marks in the forms that spreadsheets save."""

import io
from datetime import date

import openpyxl
import pytest

from grader.course.people import labelled
from grader.course.roster_file import read_roster
from grader.errors import GraderError
from grader.files.text import decode
from grader.intake.zipping import zipped
from tests.lms import downloads
from tests.lms.downloads import DUE, LATE, Upload, made_up
from tests.week import RIGHT

ROSTER = 'Student ID,Name,Section\n00123,"Exämple, Zoë",A\n00124,=1+1,B\n'
MARKS = 'student,criterion,score,comment\n00123,jigsaw.solver.solve,2.5,"Close, très"\n'


def with_separator(text, separator):
    return text.replace(", ", "\0").replace(",", separator).replace("\0", ", ")


FORMS = {
    "clean": lambda text: text.encode(),
    "byte order mark": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": lambda text: with_separator(text, "\t").encode("utf-16"),
    "european": lambda text: with_separator(text, ";").replace("2.5", "2,5").encode("cp1252"),
    "separator line": lambda text: ("sep=;\n" + with_separator(text, ";")).encode(),
    "title rows": lambda text: f"Spring class,,\n\n,,\n{text}\n,,\n".encode(),
    "capitals": lambda text: (text.split("\n")[0].upper() + text[text.index("\n") :]).encode(),
    "zeros kept as text": lambda text: text.replace("00123", '"=""00123"""').encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_file_reads_like_the_clean_one(week, form):
    week.write("class/123", RIGHT)
    week.write("roster.csv", FORMS[form](ROSTER))
    week.write("out/adjustments.csv", FORMS[form](MARKS))
    assert week.batch("--roster", "roster.csv").status == 0
    assert [(row["name"], row["section"], row["final"]) for row in week.rows.values()] == [
        ("Exämple, Zoë", "A", "89.5"),
        ("'=1+1", "B", ""),
    ]
    assert "Close, très" in week.page("00123")


def test_a_worksheet_in_another_language(tmp_path):
    (tmp_path / "r.csv").write_text(
        "Identifiant,Nom complet,Note,Note maximale,Dernière modification (note)\n"
        'Participant4021,Alex Sample,,"100,00",-\n'
    )
    assert read_roster(tmp_path / "r.csv").find(labelled("Alex Sample")).student.key == "4021"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK\x03\x04", "workbook"),
        (b"a,b\n1,2\n", "no header row"),
        (b"id,name\n", "lists no students"),
        (b"id,name\n1,Al\n1,Bo\n", "line 3: 1 is on line 2 too"),
        (b"id,name\n1,Sample, Al\n", "line 2: this row has more cells"),
        (b'id,name\n1,"Al\n2,Bo\n', "line 2: a quote in this row is not closed"),
        (b"id,name\n1.2E+11,Al\n", "line 2: a spreadsheet has rounded the id"),
    ],
)
def test_a_bad_roster_is_refused_with_its_place(tmp_path, content, words):
    (tmp_path / "r.csv").write_bytes(content)
    with pytest.raises(GraderError, match=rf"r\.csv.*{words}"):
        read_roster(tmp_path / "r.csv")


def test_a_line_of_sums_under_a_roster_is_no_student(tmp_path):
    (tmp_path / "r.csv").write_text("username,name,quiz\ntotal,Tom Otal,3\nTotal,,3\n")
    assert [student.person.name for student in read_roster(tmp_path / "r.csv").students] == [
        "Tom Otal"
    ]


@pytest.mark.parametrize("text", ["id,name\n7,Al\n8,Total\n", "username\nal\nmean\n"])
def test_a_last_student_is_not_taken_for_a_line_of_sums(tmp_path, text):
    (tmp_path / "r.csv").write_text(text)
    assert len(read_roster(tmp_path / "r.csv").students) == 2


def workbook(*sheets, formats=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        sheet[cell].number_format = number_format
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_workbooks_read_as_their_cells_show(week):
    alex = made_up("Alex Sample", 0)
    week.write("class", downloads.blackboard([Upload(alex, {"a.zip": zipped(RIGHT)}, LATE)]))
    roster = [["Spring"], [], ["Student ID", "Name"], [123, "Alex Sample"]]
    week.write("roster.xlsx", workbook([["Read me"]], roster, formats={"A4": "00000"}))
    marks = [["student", "criterion", "score", "comment"], [123, "main.print", 0.8, 7]]
    marks += [[123.0, "total", -(0.1 + 0.2)]]
    week.write("out/Adjustments.xlsx", workbook(marks, formats={"C2": "0%"}))
    week.write("out/extensions.xlsx", workbook([["student", "due"], [123, date(2026, 3, 10)]]))
    assert week.batch("--roster", "roster.xlsx", "--due", DUE).status == 0
    assert week.finals == {"00123": "98.7"}


@pytest.mark.parametrize(
    ("sheets", "words"),
    [
        ([[["id"], [1]], [["id"], [2]]], "could each be the table"),
        ([[["id"], ["=1+1"]]], "cell A2: this formula has no saved result"),
    ],
)
def test_a_doubtful_workbook_is_refused(tmp_path, sheets, words):
    (tmp_path / "r.xlsx").write_bytes(workbook(*sheets))
    with pytest.raises(GraderError, match=words):
        read_roster(tmp_path / "r.xlsx")


def test_a_workbook_beside_its_csv_is_flagged_as_unread(week):
    week.write("class/123", RIGHT)
    week.write("out/adjustments.csv", "student,criterion,score\n")
    week.write("out/adjustments.xlsx", workbook([["student", "criterion", "score"]]))
    assert "It is not read, since adjustments.csv is there" in week.batch().text


def test_a_cell_may_hold_an_image(tmp_path):
    image = "A" * 500_000
    (tmp_path / "r.csv").write_text(f'id,Online text\n1,"<img src=""{image}"">"\n2,\n')
    assert len(read_roster(tmp_path / "r.csv").students) == 2


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [
        "name\nAl Sample\nÑ É\n",
        "#" * 79 + "\n# ±×÷ “½” §§\n",
        'print("\x1b[31m*\x1b[0m")\n',
        "# é\nopen(name, encoding='latin-1')\n",
    ],
)
def test_text_reads_the_same_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(("encoding", "word"), [("cp1251", "Привет"), ("gbk", "你好")])
def test_a_coding_line_is_followed(encoding, word):
    text = f"# -*- coding: {encoding} -*-\nprint('{word}')\n"
    assert decode(text.encode(encoding)) == text
