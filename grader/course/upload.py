"""Fills one column of the instructor's own gradebook file."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_HALF_UP, Decimal
from functools import cached_property

from grader.course.grades import Grade
from grader.course.holds import reasons_in_gradebook
from grader.course.lms_state import EXCUSED
from grader.course.roster import Roster, Student
from grader.course.roster_file import roster_in
from grader.course.sheets import Sheet, points_in
from grader.files.tables import Row, Table, escape_formula
from grader.result.scoring import total

_NO_GRADE = {
    "review": "some criteria wait for a mark",
    "ungraded": "not graded",
    "missing": "handed in nothing",
}
_STEP = Decimal("0.01")
# This prefix distinguishes an earlier upload's feedback from feedback that a person wrote.
_FEEDBACK_START = '<pre class="grader">'


@dataclass(frozen=True)
class UploadOptions:
    """The options of `grader export` that affect the upload."""

    column: str | None
    points: Decimal | None
    overwrite: bool
    zero_missing: bool


class Upload:
    """Builds the file of grades to upload to the LMS.

    Students who get no grade are left out, so an outdated gradebook cannot overwrite their cells.
    """

    def __init__(
        self, table: Table, sheet: Sheet, grades: list[Grade], options: UploadOptions
    ) -> None:
        self._table = table
        self.sheet = sheet
        self._options = options
        self.title = table.titles[sheet.grade]
        self.maximum = options.points or sheet.maximum
        self.skipped: list[tuple[str, str]] = []
        self.remarks: list[tuple[str, str]] = []
        # The students in this upload who have earned more than the column is out of.
        self.above_maximum: list[Student] = []
        # The students who get a grade in this upload, by line number.
        self.filled: dict[int, Student] = {}
        self._in_doubt: dict[Student, str] = {}
        roster = roster_in(table)
        self.matched = self._match(grades, roster)
        # For each line that goes into the upload, the cells that are new.
        self._changes: dict[int, dict[int, str]] = {}
        for student in roster.students:
            assert student.row is not None
            self._fill(student, student.row)

    def add_feedback(self, letter_of: Callable[[Grade], str]) -> list[tuple[str, str]]:
        """Fill the feedback column. Return the students left out, each with the reason."""
        sheet = self.sheet
        left_out = []
        assert sheet.feedback is not None
        for student, grade in self.matched.items():
            row = student.row
            if not (row and grade.has_feedback):
                continue
            old = row[sheet.feedback]
            send = f"send {grade.file_name}.txt"
            if row.line not in self.filled:
                left_out.append((student.title, f"they are not in the upload; {send}"))
            elif old and not old.startswith(_FEEDBACK_START) and not self._options.overwrite:
                left_out.append(
                    (student.title, f"there is feedback already; --overwrite, or {send}")
                )
            else:
                # One line for each student, and only ASCII, which any encoding of the file has.
                text = html.escape(letter_of(grade).strip()).replace("\n", "<br>")
                text = text.encode("ascii", "xmlcharrefreplace").decode()
                self._changes[row.line][sheet.feedback] = f"{_FEEDBACK_START}{text}</pre>"
                if sheet.feedback_format is not None:
                    self._changes[row.line][sheet.feedback_format] = "HTML"
        return left_out

    def encoded(self) -> bytes:
        """Return the upload's bytes, in the gradebook's own CSV style."""
        table = self._table
        sheet = self.sheet
        header = self._kept(table.header, {sheet.grade: sheet.title} if sheet.title else {})
        leading_rows = [self._kept(row, {}) for row in sheet.leading_rows]
        student_rows = [
            self._kept(row, self._changes[row.line])
            for row in table.rows
            if row.line in self._changes
        ]
        if sheet.last_column:
            title, value = sheet.last_column
            header.append(title)
            for cells in student_rows:
                cells.append(value)
        style = replace(table.style, quotes_all=table.style.quotes_all or sheet.quotes_all)
        return style.encode([header, *leading_rows, *student_rows])

    def _kept(self, row: Row, changes: dict[int, str]) -> list[str]:
        """Return the cells of a row that go into the upload, with the changes applied.

        Names are escaped, because students choose them. Ids stay as they are, for the LMS to match.
        """
        names = [self._table.column(title) for title in ("student", "lastname", "firstname")]
        cells = [
            escape_formula(cell) if index in names else cell for index, cell in enumerate(row.cells)
        ]
        return [changes.get(index, cells[index]) for index in self.sheet.columns]

    def _match(self, grades: list[Grade], roster: Roster) -> dict[Student, Grade]:
        found: dict[Student, list[Grade]] = {}
        for grade in grades:
            match = roster.find(grade.person)
            # Unmatched work goes only to a student with exactly the same id.
            if match.student and (
                not grade.is_unmatched
                or grade.person.ids.items() & match.student.person.ids.items()
            ):
                found.setdefault(match.student, []).append(grade)
            elif grade.submission:
                advice = f"{match.advice} See matches.csv." if match.advice else ""
                self.skipped.append((grade.person.title, f"not found in the gradebook.{advice}"))
        matched = {}
        for student, own in found.items():
            with_work = [grade for grade in own if grade.submission] or own
            if len({grade.submission for grade in with_work}) > 1:
                names = " and ".join(grade.submission for grade in with_work)
                self._in_doubt[student] = f"both {names} fit. See matches.csv."
            else:
                matched[student] = with_work[0]
        return matched

    def _fill(self, student: Student, row: Row) -> None:
        old = row[self.sheet.grade]
        try:
            new = self._new_grade(student, row, old)
        except _Skip as reason:
            self.skipped.append((student.title, str(reason)))
            if old.lower() in EXCUSED:
                self._changes[row.line] = {}
        else:
            self.filled[row.line] = student
            self._changes[row.line] = {self.sheet.grade: str(new).replace(".", self._decimal_mark)}

    def _new_grade(self, student: Student, row: Row, old: str) -> Decimal:
        """Return the grade to upload for a student, or raise `_Skip` with the reason."""
        grade = self.matched.get(student)
        if old.lower() in EXCUSED:
            raise _Skip(f"excused in the LMS ({old}), and stays so")
        if explanation := self.sheet.closed_cells.get(old.lower()):
            raise _Skip(explanation)
        if grade is None:
            raise _Skip(self._in_doubt.get(student, "has no submission"))
        is_waiting = old.lower().startswith(self.sheet.ungraded)
        if reasons := grade.holds or reasons_in_gradebook(grade, student, is_waiting):
            text = " ".join(reasons)
            raise _Skip(text[0].lower() + text[1:])
        final = grade.final
        if grade.status == "missing" and self._options.zero_missing:
            final = Decimal(0)
        if final is None:
            raise _Skip(_NO_GRADE[grade.status])
        if row.line in self.sheet.locked_lines:
            raise _Skip("the grade is locked in the LMS")
        most = total([self.maximum or grade.max_score])
        earned = _scaled(final, grade.max_score, most)
        new = earned if self.sheet.allows_extra_credit else min(earned, most)
        if old.strip("-") and not is_waiting and points_in(old) != new:
            if not self._options.overwrite:
                raise _Skip(f"already has {old}; --overwrite would make it {new}")
            self.remarks.append((student.title, f"from {old} to {new}"))
        if earned > most:
            self.above_maximum.append(student)
        if new != earned:
            self.remarks.append((student.title, f"{earned} cut to the maximum"))
        return new

    @cached_property
    def _decimal_mark(self) -> str:
        """The decimal mark that the file uses.

        If it has no decimals, this is a comma for a file separated by semicolons.
        """
        for row in self._table.rows:
            for cell in row.cells[self.sheet.grade :]:
                if number := re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", cell.strip()):
                    return number[1]
        return "," if self._table.style.separator == ";" else "."


def _scaled(final: Decimal, max_score: Decimal, most: Decimal) -> Decimal:
    """Scale a grade to the column's maximum, rounded to two decimal places."""
    scaled = (final * most / max_score).quantize(_STEP, ROUND_HALF_UP)
    # Rounding never makes full marks, or a zero.
    if final < max_score and scaled >= most:
        scaled = most.quantize(_STEP, ROUND_CEILING) - _STEP
    elif final > 0:
        scaled = max(scaled, _STEP)
    return total([scaled])


class _Skip(Exception):
    """Raised with the reason why a student gets no grade in this upload."""
