"""Reads tables from CSV files and workbooks, and writes CSV that spreadsheets can open."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from grader.errors import GraderError
from grader.files.text import decode, match_encoding
from grader.files.workbooks import read_sheets

_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 30
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A cell of a Moodle worksheet can hold a whole image. This is the most that csv takes on Windows.
_LONGEST_CELL = 2**31 - 1
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))

# A function that counts the known column titles in a row.
WeighHeader = Callable[[list[str]], int]


@dataclass(frozen=True)
class Style:
    """The format of a CSV file. The defaults are what Excel needs to read UTF-8."""

    separator: str = ","
    encoding: str = "utf-8"
    has_byte_order_mark: bool = True
    quotes_all: bool = False

    def encode(self, rows: Iterable[Sequence[object]]) -> bytes:
        text = io.StringIO()
        if self.has_byte_order_mark:
            text.write("\ufeff")
        csv.writer(
            text,
            delimiter=self.separator,
            quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
        ).writerows(rows)
        return text.getvalue().encode(self.encoding, errors="replace")


@dataclass(frozen=True)
class Row:
    path: Path
    line: int
    # As in the file, and at least as many as the header has.
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else _cleaned(self.cells[column])

    @property
    def place(self) -> str:
        return f"{self.path}, line {self.line}"

    def refuse(self, cause: str) -> NoReturn:
        raise GraderError(f"{self.place}: {cause}")


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    style: Style
    is_workbook: bool = False

    @property
    def titles(self) -> list[str]:
        return [_cleaned(cell) for cell in self.header.cells]

    def column(self, *names: str) -> int | None:
        """Return the index of the first of these columns, ignoring case, spaces and punctuation."""
        keys = [heading_key(cell) for cell in self.header.cells]
        for key in map(heading_key, names):
            if keys.count(key) > 1:
                self.header.refuse(f"two columns are called {self.titles[keys.index(key)]!r}.")
            if key in keys:
                return keys.index(key)
        return None

    def refuse_overflow(self, row: Row) -> None:
        """Refuse a row of a CSV file in which a separator has split a cell."""
        extra = row.cells[len(self.header.cells) :]
        if not self.is_workbook and any(cell.strip() for cell in extra):
            row.refuse(
                "this row has more cells than the header. "
                f"Put quotes round a cell that holds a {self.style.separator!r}."
            )


def heading_key(title: str) -> str:
    """Normalize a column title by dropping case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", title)).casefold()


def read_table(path: Path, weigh_header: WeighHeader, wanted: str) -> Table:
    """Read a CSV file or a workbook. Its header is the row that `weigh_header` rates highest."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise GraderError(f"{path}: {error.strerror}.") from None
    is_workbook = data.startswith(_WORKBOOK_STARTS)
    if is_workbook:
        rows = _read_workbook(path, data, weigh_header)
        style = Style()
    else:
        rows, style = _read_csv(path, data, weigh_header)
    if not rows:
        raise GraderError(f"{path}: no header row was found. It needs {wanted}.")
    header, *rows = rows
    while not header.cells[-1].strip():
        header.cells.pop()
    # Files that were pasted together repeat their header.
    titles = list(map(heading_key, header.cells))
    rows = [row for row in rows if list(map(heading_key, row.cells[: len(titles)])) != titles]
    for row in rows:
        row.cells.extend([""] * (len(titles) - len(row.cells)))
    return Table(header, rows, style, is_workbook)


def _read_csv(path: Path, data: bytes, weigh_header: WeighHeader) -> tuple[list[Row], Style]:
    """Return the rows from the header on, or none if there is no header."""
    csv.field_size_limit(_LONGEST_CELL)
    text = decode(data).replace("\0", "").rstrip("\x1a")
    # A table that was pasted from a chat or a wiki may still have its Markdown code fence.
    lines = ["" if line.startswith("```") else line for line in text.split("\n")]
    weight, start, separator = _find_header(lines, weigh_header)
    if not weight:
        return [], Style()
    match = match_encoding(data)
    encoding = "utf_16_le" if match.encoding == "utf_16" else match.encoding
    quotes_all = lines[start].startswith('"') and lines[start].endswith('"')
    # The codec for UTF-32 writes the mark itself.
    has_mark = match.bom and encoding != "utf_32"
    return _rows(path, lines, start, separator), Style(separator, encoding, has_mark, quotes_all)


def _find_header(lines: list[str], weigh_header: WeighHeader) -> tuple[int, int, str]:
    """Return the weight, index and separator of the line that looks most like a header."""
    candidates = []
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for index in filled[:_MOST_TITLE_ROWS]:
        for separator in _SEPARATORS:
            cells = _cells(lines[index], separator)
            weight = weigh_header(cells)
            # On a tie, prefer the earlier line, and then the separator that gives more cells.
            rank = (weight, -index, len(cells))
            candidates.append((rank, (weight, index, separator)))
    if not candidates:
        return 0, 0, ","
    _rank, best = max(candidates, key=lambda candidate: candidate[0])
    return best


def _read_workbook(path: Path, data: bytes, weigh_header: WeighHeader) -> list[Row]:
    """Return the rows from the header on, of the one sheet with the best header."""
    by_weight: dict[int, dict[str, list[Row]]] = {}
    for title, sheet in read_sheets(path, data).items():
        rows = [Row(path, line, cells) for line, cells in enumerate(sheet, start=1)]
        rows = [row for row in rows if any(map(_cleaned, row.cells))]
        weights = [weigh_header(row.cells) for row in rows[:_MOST_TITLE_ROWS]]
        if best := max(weights, default=0):
            by_weight.setdefault(best, {})[title] = rows[weights.index(best) :]
    if not by_weight:
        return []
    sheets = by_weight[max(by_weight)]
    filled = {title: rows for title, rows in sheets.items() if len(rows) > 1}
    if len(filled) > 1:
        raise GraderError(
            f"{path}: the sheets {' and '.join(map(repr, filled))} could each be the table. "
            "Put their rows on one sheet, or hide all but one."
        )
    return next(iter((filled or sheets).values()))


def read_columns(
    path: Path, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]]
) -> tuple[Table, dict[str, int | None]]:
    """Read a table, and return it with the index of each column.

    `required` and `optional` map each column's name to its alternative titles.
    """
    columns = {name: (name, *others) for name, others in {**required, **optional}.items()}
    known = {heading_key(title) for names in columns.values() for title in names}
    wanted = f"the columns {', '.join(columns)}"
    table = read_table(path, lambda cells: len(known & set(map(heading_key, cells))), wanted)
    found = {name: table.column(*names) for name, names in columns.items()}
    for name in required:
        if found[name] is None:
            table.header.refuse(f"there is no column {name!r}. The file needs {wanted}.")
    return table, found


def is_blank(path: Path) -> bool:
    data = path.read_bytes()
    if data.startswith(_WORKBOOK_STARTS):
        sheets = read_sheets(path, data).values()
        return not any(cell.strip() for rows in sheets for row in rows for cell in row)
    return not decode(data).strip(_SEPARATORS + " \n")


def escape_formula(cell: str) -> str:
    """Escape a cell so that a spreadsheet does not run it as a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _rows(path: Path, lines: list[str], start: int, separator: str) -> list[Row]:
    # Blanks between a closing quote and the separator are harmless, but strict reading stops there.
    tidied = [re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text) + "\n" for text in lines]
    reader = csv.reader(tidied[start:], delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    line = start + 1
    try:
        for cells in reader:
            if any(map(_cleaned, cells)):
                rows.append(Row(path, line, cells))
            line = start + reader.line_num + 1
    except csv.Error:
        Row(path, line, []).refuse("a quote in this row is not closed, or is out of place.")
    return rows


def _cleaned(cell: str) -> str:
    """Strip a cell's whitespace, and the marks that spreadsheets add to keep it as text."""
    cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).replace("\xa0", " ").strip()
    if kept_as_text := re.fullmatch(r'="([^"]*)"', cell):
        return kept_as_text[1]
    return cell[1:] if re.match(r"'([-=+@]|\d+$)", cell) else cell
