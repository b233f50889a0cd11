"""The puzzles used as test data. None is made by the student's creator, which may be wrong."""

import random
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from .model import Grid, Piece, cut, seam_count

LOWEST, HIGHEST = -(2**63), 2**63 - 1
_BASE = 0x5A5A_1234_5678_9A00

# Ways to number the nth seam. After the first, each defeats one sloppy way of comparing edges.
NUMBERINGS: dict[str, Callable[[int], int]] = {
    "small": lambda n: n + 1,
    "past the integers that Python shares": lambda n: 1001 + n,
    "alike in their printed digits": lambda n: 1024 * (n + 1),
    "alike but for their sign": lambda n: (n // 2 + 1) * (-1) ** n,
    "alike in their low 32 bits": lambda n: 7 + 2**32 * (n + 1),
    "alike but for their last bits": lambda n: _BASE + n,
    "alike but for their top bit": lambda n: n // 2 + 5 + (LOWEST if n % 2 else 0),
    "alike in their hashes": lambda n: n // 3 + 1 + (2**61 - 1) * (n % 3),
    "at the ends of the range": lambda n: LOWEST + n // 2 if n % 2 else HIGHEST - n // 2,
    "random": lambda n: random.Random(n).getrandbits(64) + LOWEST,
}


@cache
def _solved(rows: int, columns: int, numbering: str) -> Grid:
    return cut(rows, columns, map(NUMBERINGS[numbering], range(seam_count(rows, columns))))


class Cut(NamedTuple):
    """The parameters from which a puzzle is built."""

    rows: int
    columns: int
    numbering: str = "small"
    order: int = 1

    def grid(self) -> Grid:
        return [row[:] for row in _solved(self.rows, self.columns, self.numbering)]

    def places(self) -> list[int]:
        """Return the order of the pieces: solved if `order` is 0, reversed if 1, else shuffled."""
        places = list(range(self.rows * self.columns))
        if self.order > 1:
            random.Random(self.order).shuffle(places)
        return places[::-1] if self.order == 1 else places


def pieces(st: ModuleType) -> Any:
    edges = st.integers(LOWEST, HIGHEST)
    return st.builds(Piece, edges, edges, edges, edges)


def cuts(st: ModuleType) -> Any:
    return st.builds(
        Cut,
        st.integers(1, 6),
        st.integers(1, 6),
        st.sampled_from(list(NUMBERINGS)),
        st.integers(0, 999),
    )


SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (5, 1), (2, 3), (3, 2), (3, 4)]
BOUNDARY_CUTS = [
    *(Cut(*shape) for shape in SHAPES),
    *(Cut(*shape, numbering) for numbering in NUMBERINGS for shape in ((1, 3), (3, 1))),
    *(Cut(3, 3, numbering, 2 + index) for index, numbering in enumerate(NUMBERINGS)),
    Cut(12, 2, "random", 7),
    Cut(15, 15, "random", 7),
]
PRINTED_CUTS = [
    *(Cut(*shape) for shape in ((2, 2), (1, 2), (2, 1), (1, 1))),
    *(Cut(*shape, "random") for shape in ((2, 3), (4, 2), (5, 6))),
]
BOUNDARY_PIECES = [
    Piece(1, 2, 3, 4),
    Piece(0, 0, 0, 0),
    Piece(-1, -2, -3, -4),
    Piece(899, 900, 1023, 1024),
    Piece(900, 1023, 1024, 899),
    Piece(1023, 1024, 899, 900),
    Piece(1024, 899, 900, 1023),
    Piece(2**31, -(2**32) - 1, 2**53 + 1, -(2**53) - 3),
    Piece(HIGHEST, HIGHEST - 1, HIGHEST - 2, HIGHEST - 3),
    Piece(LOWEST, LOWEST + 1, LOWEST + 2, LOWEST + 3),
]
