"""Types and helpers that the LMS modules share, for gradebook columns and feedback."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from grader.course.people import Person
from grader.files.tables import Row, Table, heading_key
from grader.files.text import read_number


@dataclass(frozen=True)
class Sheet:
    """Which parts of a gradebook file go into the upload."""

    columns: list[int]
    grade: int
    maximum: Decimal | None
    # Replaces the grade column's title.
    title: str | None = None
    leading_rows: Collection[Row] = ()
    # An extra column: its title, and the value for every row.
    last_column: tuple[str, str] | None = None
    # Cell values that mean "no grade yet".
    ungraded: tuple[str, ...] = ()
    # Cell values that mean "do not enter a grade", each with its explanation.
    closed_cells: dict[str, str] = field(default_factory=dict)
    # The columns for feedback in HTML, and for the name of that format.
    feedback: int | None = None
    feedback_format: int | None = None
    locked_lines: Collection[int] = ()
    allows_extra_credit: bool = True
    # What the instructor should know if some grade is above the maximum.
    extra_credit_advice: str = ""
    quotes_all: bool = False


@dataclass(frozen=True)
class Feedback:
    # The student as the gradebook lists them.
    person: Person
    addresses: tuple[str, ...]
    is_for_group: bool
    text: str
    page: bytes


def required_column(table: Table, title: str, system: str) -> int:
    column = table.column(title)
    if column is None:
        table.header.refuse(f"a {system} gradebook has a column {title}, and this has none.")
    return column


def chosen_column(
    table: Table, columns: dict[int, str], wanted: str | None, sums: Collection[int] = ()
) -> int:
    """Return the index of the column to fill with grades. Refuse if the choice is ambiguous.

    `columns` has the bare title of each grade column, and `sums` lists the calculated ones.
    """
    usable = {index: title for index, title in columns.items() if index not in sums}
    found = list(usable)
    if wanted is not None:
        titles = {index: (title, table.titles[index]) for index, title in usable.items()}
        found = [index for index, own in titles.items() if wanted.strip() in own]
        if not found:
            key = heading_key(wanted)
            found = [index for index, own in titles.items() if key in map(heading_key, own)]
    sum_titles = {
        heading_key(text) for index in sums for text in (columns[index], table.titles[index])
    }
    if wanted and not found and heading_key(wanted) in sum_titles:
        table.header.refuse(
            f"the LMS calculates {wanted!r} from other columns. It takes no grades."
        )
    if not usable:
        table.header.refuse("there is no assignment's column. Add it in the LMS, and export again.")
    if len(found) != 1:
        choices = ", ".join(repr(table.titles[index]) for index in found or usable)
        problem = "several columns could take the grades" if found else f"no column is {wanted!r}"
        table.header.refuse(f"{problem}. Name one with --column: {choices}.")
    return found[0]


def points_in(text: str) -> Decimal | None:
    """Parse a number that an LMS wrote, which may have thousands separators."""
    *thousands, last = text.replace(",", ".").split(".")
    if thousands and (len(last) != 3 or "," not in text):
        return read_number(f"{''.join(thousands)}.{last}")
    return read_number("".join([*thousands, last]))
