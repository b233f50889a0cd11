"""What an LMS's module says of its gradebook, and what it is given to send back."""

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
    # In place of the grade column's own.
    title: str | None = None
    leading_rows: Collection[Row] = ()
    # A title, and the cell of every row.
    last_column: tuple[str, str] | None = None
    # Words in a grade's cell that stand for having none.
    ungraded: tuple[str, ...] = ()
    # Words in a grade's cell that mean that it takes none, each with its explanation.
    closed_cells: dict[str, str] = field(default_factory=dict)
    # The columns for feedback in HTML, and for the name of that format.
    feedback: int | None = None
    feedback_format: int | None = None
    locked_lines: Collection[int] = ()
    allows_extra_credit: bool = True
    quotes_all: bool = False


@dataclass(frozen=True)
class Feedback:
    # As the gradebook has them.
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
    """Choose among the grade columns, each given with its bare title. Nothing is guessed."""
    usable = {index: title for index, title in columns.items() if index not in sums}
    found = list(usable)
    if wanted is not None:
        titles = {index: (title, table.titles[index]) for index, title in usable.items()}
        found = [index for index, own in titles.items() if wanted.strip() in own] or [
            index for index, own in titles.items() if heading_key(wanted) in map(heading_key, own)
        ]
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
    """Read a number that an LMS wrote, which may have its thousands marked."""
    *thousands, last = text.replace(",", ".").split(".")
    if thousands and (len(last) != 3 or "," not in text):
        return read_number(f"{''.join(thousands)}.{last}")
    return read_number("".join([*thousands, last]))
