"""Reads a roster, from the instructor's own list or from a gradebook exported by an LMS."""

import re
from pathlib import Path

from grader.course.lms_state import assignment_columns, is_canvas, read_states, worksheet_columns
from grader.course.people import IdKind, Person, id_key
from grader.course.roster import Roster, Student
from grader.errors import ErrorList, GraderError
from grader.files.tables import Row, Table, heading_key, read_table

# In order of preference for a student's main id.
_IDS: dict[IdKind, tuple[str, ...]] = {
    "login": ("username", "user", "login", "login id", "SIS login id", "net id", "unix id"),
    "number": (
        *("SIS user id", "student id", "SID", "id number", "student number", "student no"),
        *("OrgDefinedId", "user id", "id"),
    ),
    "email": ("email", "email address", "mail", "student email"),
    "github": ("github", "github username", "github login", "github user", "github id"),
}
_COLUMNS = {
    "name": ("name", "full name", "student name", "display name", "sortable name"),
    "given": ("first name", "given name", "first", "forename"),
    "family": ("last name", "surname", "family name", "last"),
    "student": ("student", "identifier"),
    "section": ("section", "sections", "section name", "lab section", "child course id"),
    "group": ("group", "group name", "groups"),
    "team": ("team", "team name", "pair"),
    "partner": ("partner", "partner name", "partner id", "partner username", "partners"),
}
_NAMING = [*_IDS.values(), *(_COLUMNS[role] for role in ("name", "given", "family", "student"))]
_KNOWN = {heading_key(name) for names in _NAMING for name in names}
_PARTICIPANT = re.compile(r"[^\W\d][^\d]*?\s?(\d+)")


def read_roster(path: Path) -> Roster:
    return roster_in(read_people_table(path))


def read_people_table(path: Path) -> Table:
    wanted = "a column that names each student, such as username, id, email or name"
    return read_table(path, _weigh_header, wanted)


def _weigh_header(cells: list[str]) -> int:
    """Return how strongly a row looks like a roster's header."""
    weight = sum(heading_key(cell) in _KNOWN for cell in cells)
    if worksheet_columns(cells):
        weight += 1
    return weight


def roster_in(table: Table) -> Roster:
    columns = {role: table.column(*names) for role, names in _COLUMNS.items()}
    ids = _id_columns(table, columns)
    # Below its header, Canvas has rows that are not students, such as Points Possible.
    rows = table.rows
    if is_canvas(table):
        rows = [row for row in rows if any(row[column] for column in ids.values())]
    if rows and _is_summary(rows[-1]):
        rows = rows[:-1]
    students: dict[str, Student] = {}
    states = read_states(table)
    with ErrorList() as errors:
        for row in rows:
            with errors.collecting():
                table.refuse_overflow(row)
                student = _student(row, columns, ids)
                student.lms = states[row.line]
                if not student.key:
                    row.refuse("this row names no student.")
                key = student.key if student.key.isdigit() else id_key(student.key)
                first = students.setdefault(key, student)
                if first is not student:
                    _merge(first, student, row)
    if not students:
        raise GraderError(f"{table.header.path}: it lists no students.")
    roster = Roster(students.values())
    roster.assignment_columns = list(assignment_columns(table).values())
    return roster


def _is_summary(row: Row) -> bool:
    """Return whether a row holds the totals or averages at the bottom of a spreadsheet."""
    title, *others = row.cells
    is_titled = title.strip(" :").lower() in ("total", "totals", "average", "class average")
    return is_titled and not any(map(str.isalpha, "".join(others)))


def _id_columns(table: Table, columns: dict[str, int | None]) -> dict[IdKind, int | None]:
    """Return the column of each kind of id.

    If the column `student` holds names rather than ids, `columns["name"]` is set to it.
    """
    ids = {kind: table.column(*names) for kind, names in _IDS.items()}
    student_column = columns["student"]
    cells = [row[student_column] for row in table.rows]
    if is_canvas(table):
        columns["name"] = student_column
        return {"canvas": table.column("id"), **ids, "number": table.column("SIS user id")}
    if worksheet_columns(table.titles) or all(cell.startswith("Participant ") for cell in cells):
        first = 0 if student_column is None else student_column
        if all(_PARTICIPANT.fullmatch(row[first]) for row in table.rows):
            if student_column is None and columns["name"] is None:
                columns["name"] = first + 1
            return {"moodle": first, **ids, "number": table.column("id number")}
    if student_column is not None and not any(" " in cell or "," in cell for cell in cells):
        return {"label": student_column, **ids}
    if columns["name"] is None:
        columns["name"] = student_column
    return ids


def _student(row: Row, columns: dict[str, int | None], ids: dict[IdKind, int | None]) -> Student:
    cell = {role: row[column] for role, column in columns.items()}
    # Brightspace puts # before each id.
    found = {kind: row[column].removeprefix("#") for kind, column in ids.items()}
    if participant := _PARTICIPANT.fullmatch(found.get("moodle", "")):
        found["moodle"] = participant[1]
    for value in found.values():
        if re.fullmatch(r"\d[.,]\d+E\+\d+", value):
            row.refuse(f"a spreadsheet has rounded the id {value}. Download the file again.")
    name = " ".join((cell["name"] or f"{cell['given']} {cell['family']}").split())
    return Student(
        Person(name, {kind: value for kind, value in found.items() if value}),
        section=cell["section"],
        # Moodle writes these for a student with no group.
        group="" if cell["group"] in ("Default group", "-") else cell["group"],
        team=cell["team"].strip("-"),
        partner=cell["partner"].strip("-"),
        row=row,
    )


def _merge(first: Student, again: Student, row: Row) -> None:
    """Merge the rows of a student who is in two sections. Refuse two students with one id."""
    assert first.row is not None
    if first.person != again.person or not first.person.ids:
        row.refuse(f"{again.key} is on line {first.row.line} too. Give each student their own id.")
    if again.section not in first.section.split(" and "):
        first.section = " and ".join(filter(None, [first.section, again.section]))
