"""Stand-ins: correct replacements for a student's class that is broken or missing.

They run inside the judge, and work on handles to the student's objects.
"""

import random
import sys
from collections.abc import Iterator
from typing import Any

from grader.api import describe, is_written, stored

from .classes import JigsawPuzzle, PuzzleCreator, PuzzlePiece
from .model import assemble, cut, fits, flat, in_rows
from .pieces import is_piece_grid, is_piece_list, make, pieces_in, read, read_grid

_MOST_PIECES = 2_500


def stand_in_seams() -> Iterator[int]:
    """Yield the numbers that the creator's stand-in gives to its seams."""
    generator = random.Random(0)
    while True:
        yield generator.getrandbits(63)


class CreatorStandIn:
    def __init__(self) -> None:
        self._generator = random.Random(0)
        self._seams = stand_in_seams()

    def create(self, rows: int, columns: int) -> list[PuzzlePiece]:
        if not 0 < rows * columns <= _MOST_PIECES:
            raise ValueError(f"the stand-in makes from 1 to {_MOST_PIECES} pieces")
        pieces = flat(cut(rows, columns, self._seams))
        self._generator.shuffle(pieces)
        return make(pieces)

    def shuffle(self, objects: list[Any]) -> list[Any] | None:
        self._generator.shuffle(objects)
        # The student's create may use the result of shuffle, but only if their shuffle has one.
        own = describe(PuzzleCreator).method("shuffle") if is_written(PuzzleCreator) else None
        return objects if own and own.returns_value else None


class SolverStandIn:
    def solve(self, rows: int, columns: int, pieces: list[PuzzlePiece]) -> list[list[PuzzlePiece]]:
        order = assemble(rows, columns, read(pieces))
        if order is None:
            print("These pieces do not make a puzzle of that size.")
            sys.exit(1)
        return in_rows([pieces[index] for index in order], columns)


class CheckerStandIn:
    def is_correctly_assembled(self, solution: list[list[PuzzlePiece]]) -> bool:
        return fits(read_grid(solution))


class PrintStandIn:
    """Replaces print. It lists the pieces in its arguments, or else those in its object."""

    subject: JigsawPuzzle

    def __init__(self, *_anything: Any) -> None:
        pass

    def print(self, *arguments: Any) -> None:
        given = [flat(value) if is_piece_grid(value) else value for value in arguments]
        lists = [value for value in given if value and is_piece_list(value)]
        if not lists:
            fields = stored(self.subject).fields.values()
            lists = [pieces_in(field) for field in fields if hasattr(field, "items")]
        for pieces in lists:
            print(*read(pieces))
