"""Reads what an LMS's gradebook says of each student's work: its status, time and extensions."""

import re
from collections import Counter
from typing import NamedTuple

from grader.course.roster import LmsState
from grader.files.tables import Row, Table, heading_key
from grader.files.times import time_in

EXCUSED = ("ex", "excused", "exempt")
NOT_ASSIGNED = "n/a"
# What a cell of Blackboard's starts with if there is an attempt that has no grade yet.
UNGRADED_ATTEMPT = ("needs grading", "needs marking", "in progress")
_BLACKBOARD_COLUMN = re.compile(r"(?s)(.*?)\s*(\[[^\[]*\])?\s*\|\d+")
_EXTENSION = re.compile(r"Extension granted until:?\s*(.*?)(?: - |$)")


def worksheet_columns(titles: list[str]) -> tuple[int, int] | None:
    """Return the indexes of Moodle's `Grade` and `Last modified (grade)`, in any language."""
    keys = [heading_key(title) for title in titles]
    for index, title in reversed(list(enumerate(titles))):
        of_what = re.fullmatch(r".+\((.+)\)", title)
        if of_what and heading_key(of_what[1]) in keys:
            return keys.index(heading_key(of_what[1])), index
    return None


def is_canvas(table: Table) -> bool:
    keys = [heading_key(title) for title in table.titles]
    has_canvas_start = keys[:2] == ["student", "id"] or keys[:3] == ["lastname", "firstname", "id"]
    return has_canvas_start and "section" in keys


def canvas_assignments(table: Table) -> dict[int, str]:
    """Return the title of each assignment's column, without its id."""
    found = [re.fullmatch(r"(?s)(.*?)\s*\(\d+\)", title) for title in table.titles]
    return {index: match[1] for index, match in enumerate(found) if match}


class BlackboardColumn(NamedTuple):
    title: str
    # The text in brackets, such as "[Total Pts: 100 Score]".
    details: str

    @property
    def is_total(self) -> bool:
        return self.title in ("Total", "Weighted Total") or "up to" in self.details.lower()


def blackboard_columns(table: Table) -> dict[int, BlackboardColumn]:
    """Return each column of grades in a Grade Center file, by its index."""
    found = map(_BLACKBOARD_COLUMN.fullmatch, table.titles)
    return {
        index: BlackboardColumn(match[1], match[2] or "")
        for index, match in enumerate(found)
        if match
    }


def assignment_columns(table: Table) -> dict[int, str]:
    """Return the title of each assignment's column in a Canvas or Blackboard gradebook."""
    if is_canvas(table):
        return canvas_assignments(table)
    columns = blackboard_columns(table)
    return {index: column.title for index, column in columns.items() if not column.is_total}


def read_states(table: Table) -> dict[int, LmsState]:
    """Return the state of each row, by line number."""
    assignments = assignment_columns(table)
    if is_canvas(table):
        return {row.line: _canvas_state(row, assignments) for row in table.rows}
    if assignments:
        return {row.line: _blackboard_state(row, assignments) for row in table.rows}
    worksheet = _Worksheet(table)
    return {row.line: worksheet.state(row) for row in table.rows}


def _canvas_state(row: Row, assignments: dict[int, str]) -> LmsState:
    cells = {title: row[index] for index, title in assignments.items()}
    marks = (*EXCUSED, NOT_ASSIGNED)
    return LmsState(
        exemptions={title: cell for title, cell in cells.items() if cell.lower() in marks}
    )


def _blackboard_state(row: Row, assignments: dict[int, str]) -> LmsState:
    waiting = [index for index in assignments if row[index].lower().startswith(UNGRADED_ATTEMPT)]
    return LmsState(ungraded_in=tuple(assignments[index] for index in waiting))


class _Worksheet:
    """Reads the status, time and extensions from a Moodle grading worksheet.

    Times are read only from English worksheets, where the extensions can be read too.
    """

    def __init__(self, table: Table) -> None:
        self._time = table.column("last modified (submission)")
        self._time_in_any_language = self._time
        self._status: int | None = None
        self._due: int | None = None
        columns = worksheet_columns(table.titles)
        if columns or self._time is not None:
            self._status = table.column("status")
            # This column exists if the assignment has overrides for some users or groups.
            self._due = table.column("due date")
        if columns and self._time is None:
            modified = table.titles[columns[1]].partition("(")[0]
            earlier = enumerate(table.titles[: columns[1]])
            self._time_in_any_language = next(
                (index for index, title in earlier if title.startswith(f"{modified}(")), None
            )
        dues = Counter(row[self._due] for row in table.rows)
        self._usual_due = max(dues, key=dues.__getitem__, default="")

    def state(self, row: Row) -> LmsState:
        status = row[self._status]
        due = row[self._due]
        extensions = _EXTENSION.findall(status)
        if due.strip("-") and due != self._usual_due:
            extensions.append(due)
        has_time = bool(row[self._time_in_any_language].strip("-"))
        return LmsState(
            has_work=status.startswith(("Submitted", "Draft"))
            or (has_time and not status.startswith("No submission")),
            is_draft=status.startswith("Draft"),
            handed_in=time_in(row[self._time]) if row[self._time].strip("-") else None,
            extensions=tuple(extensions),
        )
