"""Reads `matches.csv`, in which the instructor assigns hand-ins to students."""

from collections.abc import Callable
from pathlib import Path

from grader.course.hand_ins import HandIn
from grader.course.own_files import MATCHES, tables_called
from grader.course.people import id_key
from grader.course.roster import Student
from grader.errors import ErrorList, suggest
from grader.files.tables import Row, is_blank, read_columns

# Written in place of a student when the work belongs to nobody in the class.
_NOBODY = "-"


def read_matches(
    folder: Path, hand_ins: list[HandIn], student_in: Callable[[Row, str], Student]
) -> dict[str, list[Student]]:
    """Return the students of each hand-in that the file names."""
    names = {id_key(hand_in.name): hand_in.name for hand_in in hand_ins}
    matched: dict[str, list[Student]] = {}
    first_rows: dict[Student, tuple[int, str]] = {}
    with ErrorList() as errors:
        for path in tables_called(folder, MATCHES):
            if is_blank(path):
                continue
            required = {"submission": (), "student": ("username", "id")}
            table, column = read_columns(path, required, {})
            for row in table.rows:
                with errors.collecting():
                    table.refuse_overflow(row)
                    given = row[column["submission"]]
                    name = names.get(id_key(given))
                    if name is None:
                        advice = suggest(given, names.values())
                        row.refuse(f"no submission is called {given!r}. {advice}")
                    students = matched.setdefault(name, [])
                    if row[column["student"]] == _NOBODY:
                        continue
                    student = student_in(row, row[column["student"]])
                    line, other = first_rows.setdefault(student, (row.line, name))
                    if other != name:
                        row.refuse(
                            f"line {line} has already given {student.title} the work {other}."
                        )
                    students.append(student)
    return matched
