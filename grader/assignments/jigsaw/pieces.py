"""Conversions between the model's pieces and the student's PuzzlePiece objects."""

from collections.abc import Iterable
from typing import Any

from grader.api import Failure, Stored, call_in_turn, make_each, unrecorded, wording

from .classes import PuzzlePiece
from .model import SIDES, Grid, Piece, flat, in_rows

_GETTERS = [f"get_{side}" for side in SIDES]


def make(pieces: Iterable[Piece]) -> list[PuzzlePiece]:
    """Return the model pieces as objects of the student's PuzzlePiece class."""
    return make_each(PuzzlePiece, pieces)


def is_piece_list(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, PuzzlePiece) for item in value)


def is_piece_grid(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(is_piece_list, value))


def read(handles: list[PuzzlePiece]) -> list[Piece]:
    """Return the model piece for each of the student's pieces, read through the getters."""
    with unrecorded():
        edges = call_in_turn(getattr(handle, name) for handle in handles for name in _GETTERS)
    if not_integers := [edge for edge in edges if type(edge) is not int]:
        raise Failure(f"An edge should be a whole number, but one is {not_integers[0]!r}.")
    return [Piece(*four) for four in in_rows(edges, len(SIDES))]


def read_grid(handles: list[list[PuzzlePiece]]) -> Grid:
    pieces = iter(read(flat(handles)))
    return [[next(pieces) for _ in row] for row in handles]


def in_words(answer: Any) -> str:
    """Describe an answer that should have held pieces, and has the wrong form."""
    if not isinstance(answer, list) or not answer:
        return "one piece" if isinstance(answer, PuzzlePiece) else f"{answer!r:.200}"
    a_list = wording("a list", java="an array")
    if all(isinstance(row, list) for row in answer):
        return f"{a_list} of rows"
    if is_piece_list(answer):
        return f"{a_list} of pieces, of length {len(answer)}"
    place = next(place for place, item in enumerate(answer) if not isinstance(item, PuzzlePiece))
    item = wording("None", java="null") if answer[place] is None else in_words(answer[place])
    return f"{a_list} that has {item} at index {place}"


def pieces_in(held: Stored) -> list[PuzzlePiece]:
    """Return the pieces in a stored list, or in a stored list of rows."""
    values = []
    for item in held.items:
        if isinstance(item, Stored):
            values += [item, *item.items]
    return [
        value.handle for value in values if isinstance(value, Stored) and value.is_a(PuzzlePiece)
    ]
