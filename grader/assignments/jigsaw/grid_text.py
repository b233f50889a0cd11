"""Functions that read pieces from printed text (boxed grids and plain lists), and draw a grid."""

import re
from collections import Counter
from collections.abc import Callable

from .model import Grid, Piece

Printed = tuple[int, ...]
# Returns the four numbers that are printed for a piece.
Formula = Callable[[Piece], Printed]

_NUMBER = re.compile(r"[0-9]{1,30}")
# Anything but letters, digits and blanks can draw a box.
_BOX = re.compile(r"[^\w\s]|_")
_MOST_TEXT = 200_000


def numbers_in(text: str) -> list[int]:
    """Return the numbers in a text, without their signs."""
    return list(map(int, _NUMBER.findall(text[-_MOST_TEXT:])))


def lists_in_order(text: str, pieces: list[Piece], formula: Formula) -> bool:
    """Return whether the text lists these pieces in order, with edges shortened or in full."""
    numbers = " ".join(map(str, numbers_in(text)))
    full = " ".join(str(abs(edge)) for piece in pieces for edge in piece)
    if full in numbers:
        return True
    # Row numbers and the like may stand between the pieces.
    position = 0
    for piece in pieces:
        position = numbers.find(" ".join(map(str, formula(piece))), position)
        if position < 0:
            return False
    return True


def mentions_all(text: str, pieces: list[Piece], formula: Formula) -> bool:
    """Return whether every edge of every piece is in the text, in any arrangement."""
    numbers = Counter(numbers_in(text))
    shortened = Counter(number for piece in pieces for number in formula(piece))
    full = Counter(abs(edge) for piece in pieces for edge in piece)
    return shortened <= numbers or full <= numbers


def is_drawn(text: str, grid: Grid, formula: Formula = Piece.printed) -> bool:
    """Return whether the text contains a boxed drawing of this grid."""
    rows = [list(map(formula, row)) for row in grid]
    # A wrong formula may give numbers of any length, which push each other out of line.
    is_aligned = all(100 <= number <= 999 for row in rows for cell in row for number in cell)
    return any(
        drawn[start : start + len(rows)] == rows
        for drawn in boxed_grids(text, is_aligned)
        for start in range(len(drawn))
    )


def boxed_grids(text: str, is_aligned: bool = True) -> list[list[list[Printed]]]:
    """Return every grid in the text that has each piece in a box, each number on its own side.

    If it `is_aligned`, the numbers have three digits, and top and bottom lie between the others.
    """
    lines = [line.expandtabs() for line in text[-_MOST_TEXT:].split("\n")]
    grids: list[list[list[Printed]]] = [[]]
    band: list[str] | None = None
    width = slice(None)
    for line in lines:
        if _is_horizontal_border(line):
            if band and (row := _read_row(band, is_aligned)):
                grids[-1].append(row)
            elif band:
                grids.append([])
            # Whatever stands beside the boxes, such as a row's number, is not part of them.
            drawn = [found.start() for found in _BOX.finditer(line)]
            band = []
            width = slice(max(drawn[0] - 1, 0), drawn[-1] + 2 if is_aligned else None)
        elif band is not None and _NUMBER.search(line[width]):
            band.append(line[width])
    return [grid for grid in grids if grid]


def _is_horizontal_border(line: str) -> bool:
    """Return whether the line is a border. An empty line inside the boxes is mostly blanks."""
    drawn = line.strip()
    return (
        len(drawn) > 2
        and not _NUMBER.search(drawn)
        and len(_BOX.findall(drawn)) >= 0.4 * len(drawn)
    )


def _read_row(band: list[str], is_aligned: bool) -> list[Printed] | None:
    """Return the pieces drawn on the lines between two borders, or None if they are not a row."""
    # A debug print between the lines is not part of the drawing.
    drawn = [
        line for line in band if _BOX.match(line.lstrip()) and not re.search(r"[^\W\d_]{3}", line)
    ]
    if len(drawn) != 3:
        return None
    tops, middles, bottoms = (
        [found for found in _NUMBER.finditer(line) if len(found[0]) == 3 or not is_aligned]
        for line in drawn
    )
    if not tops or not len(tops) == len(bottoms) == len(middles) / 2:
        return None
    row = []
    for top, left, right, bottom in zip(tops, middles[::2], middles[1::2], bottoms, strict=True):
        is_between = all(left.start() <= edge.start() <= right.start() for edge in (top, bottom))
        if (is_aligned and not is_between) or not _has_walls(drawn[1], left.start(), right.end()):
            return None
        row.append(tuple(int(edge[0]) for edge in (top, left, right, bottom)))
    return row


def _has_walls(line: str, start: int, end: int) -> bool:
    """Return whether a box character comes before `start` and after `end`, ignoring blanks."""
    before, after = line[:start].rstrip()[-1:], line[end:].lstrip()[:1]
    return bool(_BOX.match(before) and _BOX.match(after))


def draw(grid: list[list[Piece]]) -> str:
    """Return the grid as text, with each piece in a box."""
    border = "+" + "-----------+" * len(grid[0])
    lines = [border]
    for row in grid:
        for form in ("    {0}    ", "{1}     {2}", "    {3}    "):
            lines.append("|" + "".join(form.format(*piece.printed()) + "|" for piece in row))
        lines.append(border)
    return "\n".join(lines)
