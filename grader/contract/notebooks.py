"""The text that stands for a notebook: its code cells, each under a heading with its number."""

import re
from typing import NamedTuple

_HEADING = re.compile(r"# Cell (\d+) -{8}")


class Cell(NamedTuple):
    # Counted from 1, among all the cells of the notebook.
    number: int
    # The line of the whole text at which its code starts.
    start: int
    lines: list[str]


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def cell_text(number: int, code: str) -> str:
    # A line of the student's must not pass for a heading.
    lines = [f"{line} " if _HEADING.fullmatch(line) else line for line in code.split("\n")]
    return "\n".join([f"# Cell {number} {'-' * 8}", *lines, ""])


def cells_in(text: str) -> list[Cell]:
    cells: list[Cell] = []
    for number, line in enumerate(text.split("\n"), start=1):
        if heading := _HEADING.fullmatch(line):
            cells.append(Cell(int(heading[1]), number + 1, []))
        elif cells:
            cells[-1].lines.append(line)
    return cells


def place_in(cells: list[Cell], line: int) -> tuple[int, int]:
    """Return the cell that has a line of the whole text, and the line's number there."""
    cell = next((cell for cell in reversed(cells) if cell.start - 1 <= line), Cell(1, 1, []))
    return cell.number, max(1, line - cell.start + 1)
