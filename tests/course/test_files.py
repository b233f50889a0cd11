"""Rosters and marks as spreadsheets save them."""

import pytest

from grader.course.people import labelled
from grader.course.roster_file import read_roster
from grader.errors import GraderError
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
    assert [each.person.name for each in read_roster(tmp_path / "r.csv").students] == ["Tom Otal"]


@pytest.mark.parametrize("text", ["id,name\n7,Al\n8,Total\n", "username\nal\nmean\n"])
def test_a_last_student_is_not_taken_for_a_line_of_sums(tmp_path, text):
    (tmp_path / "r.csv").write_text(text)
    assert len(read_roster(tmp_path / "r.csv").students) == 2
