"""Between the judge's plain pieces and the student's."""

from collections.abc import Iterable
from typing import Any

from grader.api import Failure, Stored, call_each, make_each, unrecorded

from .classes import GETTERS, PuzzlePiece
from .model import Piece


def make(pieces: Iterable[Piece]) -> list[PuzzlePiece]:
    return make_each(PuzzlePiece, map(tuple, pieces))


def is_piece_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, PuzzlePiece) for each in value)


def is_piece_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_piece_list, value))


def read(handles: list[PuzzlePiece]) -> list[Piece]:
    """Read the edges through the getters."""
    with unrecorded():
        sides = [call_each(getter, handles) for getter in GETTERS]
    if odd := [edge for side in sides for edge in side if type(edge) is not int]:
        raise Failure(f"An edge should be a whole number, but one is {odd[0]!r}.")
    return [Piece(*edges) for edges in zip(*sides, strict=True)]


def pieces_in(held: Stored) -> list[PuzzlePiece]:
    """List the pieces in a list, or in a list of rows."""
    inner = [each for row in held.items if isinstance(row, Stored) for each in (row, *row.items)]
    return [each.handle for each in inner if isinstance(each, Stored) and each.is_a(PuzzlePiece)]
