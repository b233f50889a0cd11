"""Between the judge's plain pieces and the student's."""

from collections.abc import Iterable
from typing import Any

from grader.api import (
    Failure,
    Stored,
    call_in_turn,
    make_each,
    unrecorded,
)

from .classes import PuzzlePiece
from .model import SIDES, Piece, in_rows

_GETTERS = [f"get_{side}" for side in SIDES]


def make(pieces: Iterable[Piece]) -> list[PuzzlePiece]:
    return make_each(PuzzlePiece, map(tuple, pieces))


def is_piece_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, PuzzlePiece) for each in value)


def is_piece_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_piece_list, value))


def read(handles: list[PuzzlePiece]) -> list[Piece]:
    """Read the edges through the getters."""
    with unrecorded():
        edges = call_in_turn(getattr(each, name) for each in handles for name in _GETTERS)
    if odd := [edge for edge in edges if type(edge) is not int]:
        raise Failure(f"An edge should be a whole number, but one is {odd[0]!r}.")
    return [Piece(*four) for four in in_rows(edges, len(SIDES))]


def pieces_in(held: Stored) -> list[PuzzlePiece]:
    """List the pieces in a list, or in a list of rows."""
    inner = [each for row in held.items if isinstance(row, Stored) for each in (row, *row.items)]
    return [each.handle for each in inner if isinstance(each, Stored) and each.is_a(PuzzlePiece)]
