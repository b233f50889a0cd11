"""Cutting a new puzzle."""

import random
from collections.abc import Iterator
from typing import Any

from .puzzle_piece import OUTSIDE, PuzzlePiece


class PuzzleCreator:
    """Makes puzzles that fit together in exactly one way."""

    _generator = random.Random()

    def create(self, rows: int, columns: int) -> list[PuzzlePiece]:
        """Return the pieces of a new puzzle, shuffled."""
        if rows < 1 or columns < 1:
            raise ValueError("A puzzle needs at least one row and one column.")
        edges = self._unique_edges()
        pieces: list[PuzzlePiece] = []
        for row in range(rows):
            for column in range(columns):
                top = OUTSIDE if row == 0 else pieces[-columns].get_bottom()
                left = OUTSIDE if column == 0 else pieces[-1].get_right()
                right = OUTSIDE if column == columns - 1 else next(edges)
                bottom = OUTSIDE if row == rows - 1 else next(edges)
                pieces.append(PuzzlePiece(top, left, right, bottom))
        self.shuffle(pieces)
        return pieces

    def shuffle(self, objects: list[Any]) -> None:
        """Put the list in a random order, every order equally likely (Fisher-Yates)."""
        for last in range(len(objects) - 1, 0, -1):
            # An item must be able to stay where it is, or most orders never come up.
            chosen = self._generator.randint(0, last)
            objects[last], objects[chosen] = objects[chosen], objects[last]

    def _unique_edges(self) -> Iterator[int]:
        """Yield signed 64-bit numbers, no two alike and none that looks like an outside edge."""
        used = {OUTSIDE}
        while True:
            edge = self._generator.getrandbits(64) - 2**63
            if edge not in used:
                used.add(edge)
                yield edge
