"""Fills one column of the instructor's own gradebook file."""

import re
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property

from grader.course.grades import Grade
from grader.course.roster import Roster, Student
from grader.course.roster_file import roster_in
from grader.course.uploads import Sheet, points_in
from grader.result.scoring import total
from grader.tables import Row, Table, as_text

_EXCUSED = ("ex", "excused", "exempt")
_NO_GRADE = {
    "review": "some criteria wait for a mark",
    "ungraded": "not graded",
    "missing": "handed in nothing",
}


@dataclass(frozen=True)
class Wishes:
    column: str | None
    points: Decimal | None
    overwrite: bool
    zero_missing: bool


class Upload:
    """A row that is left out changes nothing in the LMS, even if the file has gone stale."""

    def __init__(self, table: Table, sheet: Sheet, grades: list[Grade], wishes: Wishes) -> None:
        self._table = table
        self._sheet = sheet
        self._wishes = wishes
        self.maximum = wishes.points or sheet.maximum
        self.skipped: list[tuple[str, str]] = []
        self.remarks: list[tuple[str, str]] = []
        self.filled = 0
        self._in_doubt: dict[Student, str] = {}
        roster = roster_in(table)
        self.matched = self._match(grades, roster)
        cells = {each.row.line: self._cell(each, each.row) for each in roster.students if each.row}
        self._cells = {line: cell for line, cell in cells.items() if cell is not None}

    def encoded(self) -> bytes:
        table, sheet = self._table, self._sheet
        title, end = [[each] for each in sheet.last_column] if sheet.last_column else ([], [])
        rows = [self._kept(table.header, sheet.title) + title]
        rows += [self._kept(row, None) for row in sheet.leading_rows]
        rows += [
            self._kept(row, self._cells[row.line]) + end
            for row in table.rows
            if row.line in self._cells
        ]
        style = replace(table.style, quotes_all=table.style.quotes_all or sheet.quotes_all)
        return style.encode(rows)

    def _kept(self, row: Row, grade: str | None) -> list[str]:
        """Ids stay as they are, for the LMS to match. A name is a student's own text."""
        names = [self._table.column(each) for each in ("student", "lastname", "firstname")]
        cells = [as_text(cell) if index in names else cell for index, cell in enumerate(row.cells)]
        if grade is not None:
            cells[self._sheet.grade] = grade
        return [cells[index] for index in self._sheet.columns]

    def _match(self, grades: list[Grade], roster: Roster) -> dict[Student, Grade]:
        found: dict[Student, list[Grade]] = {}
        for grade in grades:
            match = roster.find(grade.person)
            # Work that the roster could not place goes only to somebody with its very id.
            if match.student and (
                not grade.is_unmatched
                or grade.person.ids.items() & match.student.person.ids.items()
            ):
                found.setdefault(match.student, []).append(grade)
            elif grade.submission:
                advice = f"{match.advice} See matches.csv." * bool(match.advice)
                self.skipped.append((_title(grade), f"not found in the gradebook.{advice}"))
        matched = {}
        for student, own in found.items():
            with_work = [each for each in own if each.submission] or own
            if len({each.submission for each in with_work}) > 1:
                names = " and ".join(each.submission for each in with_work)
                self._in_doubt[student] = f"both {names} fit. See matches.csv."
            else:
                matched[student] = with_work[0]
        return matched

    def _cell(self, student: Student, row: Row) -> str | None:
        old = row[self._sheet.grade]
        try:
            new = self._new_grade(student, row, old)
        except _Skip as reason:
            self.skipped.append((student.title, str(reason)))
            return old if old.lower() in _EXCUSED else None
        self.filled += 1
        return str(new).replace(".", self._decimal_mark)

    def _new_grade(self, student: Student, row: Row, old: str) -> Decimal:
        grade = self.matched.get(student)
        if old.lower() in _EXCUSED:
            raise _Skip("excused")
        if grade is None:
            raise _Skip(self._in_doubt.get(student, "has no submission"))
        final = grade.final
        if grade.status == "missing" and self._wishes.zero_missing:
            if grade.may_have_handed_in:
                raise _Skip("some unmatched work may be theirs")
            final = Decimal(0)
        if final is None:
            raise _Skip(_NO_GRADE[grade.status])
        if row.line in self._sheet.locked_lines:
            raise _Skip("the grade is locked in the LMS")
        new = self._scaled(student, final, grade)
        has_grade = old.strip("-") and not old.lower().startswith(self._sheet.ungraded)
        if has_grade and points_in(old) != new:
            if not self._wishes.overwrite:
                raise _Skip(f"already has {old}; --overwrite would make it {new}")
            self.remarks.append((student.title, f"from {old} to {new}"))
        return new

    def _scaled(self, student: Student, final: Decimal, grade: Grade) -> Decimal:
        most = self.maximum or grade.max_score
        scaled = (final * most / grade.max_score).quantize(Decimal("0.01"), ROUND_HALF_UP)
        if scaled > most and not self._sheet.allows_extra_credit:
            self.remarks.append((student.title, f"{total([scaled])} cut to the maximum"))
            return total([most])
        return total([scaled])

    @cached_property
    def _decimal_mark(self) -> str:
        """Write numbers as the file does. If it has none, a semicolon goes with a comma."""
        for row in self._table.rows:
            for cell in row.cells[self._sheet.grade :]:
                if number := re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", cell.strip()):
                    return number[1]
        return "," if self._table.style.separator == ";" else "."


class _Skip(Exception):
    """Why a student gets no grade in this upload."""


def _title(grade: Grade) -> str:
    return Student(grade.person).title
