"""The rules of Jigsaw on plain values."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

Item = TypeVar("Item")

SIDES = ("top", "left", "right", "bottom")
_MOST_PLACEMENTS = 20_000


@dataclass(frozen=True)
class Policies:
    sattolo_credit: Annotated[float, Meta(ge=0, le=1)]
    library_shuffle: bool


def short(edge: int) -> int:
    """Return the three-digit number that is printed for an edge."""
    return (edge & 0x3FF) % 900 + 100


class Piece(NamedTuple):
    top: int
    left: int
    right: int
    bottom: int

    def __str__(self) -> str:
        return "[{} {} {} {}]".format(*self.printed())

    def printed(self) -> tuple[int, ...]:
        return tuple(map(short, self))

    def get_top(self) -> int:
        return self.top

    def get_left(self) -> int:
        return self.left

    def get_right(self) -> int:
        return self.right

    def get_bottom(self) -> int:
        return self.bottom


Grid = list[list[Piece]]


class TooAmbiguous(Exception):
    """Raised when so many edges are equal that the search for a solution takes too long."""


def flat(grid: Iterable[Iterable[Item]]) -> list[Item]:
    return [item for row in grid for item in row]


def in_rows(items: list[Item], columns: int) -> list[list[Item]]:
    return [items[start : start + columns] for start in range(0, len(items), columns)]


def seam_count(rows: int, columns: int) -> int:
    """Return the number of seams: the places where two pieces touch."""
    return rows * (columns - 1) + columns * (rows - 1)


def cut(rows: int, columns: int, seams: Iterable[int]) -> Grid:
    """Return the solved puzzle whose seams have these numbers."""
    numbers = iter(seams)
    across = [[0, *(next(numbers) for _ in range(columns - 1)), 0] for _ in range(rows)]
    down = [[0, *(next(numbers) for _ in range(rows - 1)), 0] for _ in range(columns)]
    return [
        [Piece(down[c][r], across[r][c], across[r][c + 1], down[c][r + 1]) for c in range(columns)]
        for r in range(rows)
    ]


def fits(grid: Grid) -> bool:
    """Return whether all touching edges are equal and all outside edges are 0."""
    lines = [[(piece.left, piece.right) for piece in row] for row in grid]
    lines += [[(piece.top, piece.bottom) for piece in column] for column in zip(*grid, strict=True)]
    for line in lines:
        starts = [start for start, _ in line]
        ends = [end for _, end in line]
        # Each piece starts with the number on which the one before it ends.
        if [0, *ends] != [*starts, 0]:
            return False
    return True


def assemble(rows: int, columns: int, pieces: list[Piece]) -> list[int] | None:
    """Return the pieces' indexes in solved order, or None. Backtrack where edges repeat."""
    if len(pieces) != rows * columns:
        return None
    by_corner: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, piece in enumerate(pieces):
        by_corner[piece.top, piece.left].append(index)
    placed: list[int] = []

    def options() -> list[int]:
        row, column = divmod(len(placed), columns)
        top = pieces[placed[-columns]].bottom if row else 0
        left = pieces[placed[-1]].right if column else 0
        unused = {pieces[index]: index for index in by_corner[top, left] if index not in placed}
        return [
            index
            for piece, index in unused.items()
            if not (column == columns - 1 and piece.right)
            and not (row == rows - 1 and piece.bottom)
        ]

    untried = [options()]
    for _ in range(_MOST_PLACEMENTS):
        while not untried[-1]:
            if not placed:
                return None
            untried.pop()
            placed.pop()
        placed.append(untried[-1].pop())
        if len(placed) == len(pieces):
            return placed
        untried.append(options())
    raise TooAmbiguous
