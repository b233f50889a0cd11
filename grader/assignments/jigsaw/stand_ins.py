"""What answers for a class that is broken or missing. These work on handles, inside the judge."""

import random
import sys
from itertools import count
from typing import Any

from grader.api import (
    describe,
    is_written,
    stored,
)

from .classes import JigsawPuzzle, PuzzleCreator, PuzzlePiece
from .model import assemble, cut, fits, flat, in_rows
from .pieces import is_piece_grid, is_piece_list, make, pieces_in, read

_MOST_PIECES = 2_500


class Cutter:
    def __init__(self) -> None:
        self._generator = random.Random(0)

    def create(self, rows: int, columns: int) -> list[PuzzlePiece]:
        if not 0 < rows * columns <= _MOST_PIECES:
            raise ValueError(f"the stand-in makes from 1 to {_MOST_PIECES} pieces")
        pieces = make(flat(cut(rows, columns, (self._generator.getrandbits(63) for _ in count()))))
        self.shuffle(pieces)
        return pieces

    def shuffle(self, objects: list[Any]) -> list[Any] | None:
        self._generator.shuffle(objects)
        # create may count on what the student's own shuffle returns, and on nothing more.
        own = describe(PuzzleCreator).method("shuffle") if is_written(PuzzleCreator) else None
        return objects if own and own.returns_value else None


class Assembler:
    def solve(self, rows: int, columns: int, pieces: list[PuzzlePiece]) -> list[list[PuzzlePiece]]:
        order = assemble(rows, columns, read(pieces))
        if order is None:
            print("These pieces do not make a puzzle of that size.")
            sys.exit(1)
        return in_rows([pieces[index] for index in order], columns)


class Inspector:
    def is_correctly_assembled(self, solution: list[list[PuzzlePiece]]) -> bool:
        return fits([read(row) for row in solution])


class Lister:
    """Stands in for print: lists the pieces that it is given, or else those in its object."""

    subject: JigsawPuzzle

    def __init__(self, *_anything: Any) -> None:
        pass

    def print(self, *arguments: Any) -> None:
        given = [flat(each) if is_piece_grid(each) else each for each in arguments]
        lists = [each for each in given if each and is_piece_list(each)]
        if not lists:
            fields = stored(self.subject).fields.values()
            lists = [pieces_in(field) for field in fields if hasattr(field, "items")]
        for pieces in lists:
            print(*read(pieces))
