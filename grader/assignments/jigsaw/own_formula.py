"""The digits that a student's piece shows for an edge, so that a wrong formula is charged once."""

from collections.abc import Iterable
from contextlib import suppress

from grader.api import Failure, call_in_turn, stand_in_for, unrecorded

from .classes import PuzzlePiece
from .grid_text import Printed, numbers_in
from .model import SIDES, Piece, short
from .pieces import make


class OwnFormula:
    def __init__(self, edges: Iterable[int]) -> None:
        # For each edge, the number that is shown for it on each side.
        self._shown: dict[int, Printed] = {}
        self._learn(edges)

    @property
    def tells_edges_apart(self) -> bool:
        return len(set(self._shown.values())) > 1

    def printed(self, piece: Piece) -> Printed:
        self._learn(piece)
        return tuple(
            self._shown[edge][side] if edge in self._shown else short(edge)
            for side, edge in enumerate(piece)
        )

    def _learn(self, edges: Iterable[int]) -> None:
        new = sorted(set(edges).difference(self._shown))
        if not new or stand_in_for(PuzzlePiece):
            return
        with unrecorded(), suppress(Failure):
            # With four equal edges, a text in the wrong order shows the same digits.
            pieces = make(Piece(edge, edge, edge, edge) for edge in new)
            texts = call_in_turn(piece.__str__ for piece in pieces)
            for edge, numbers in zip(new, map(numbers_in, texts), strict=True):
                if len(numbers) == len(SIDES):
                    self._shown[edge] = tuple(numbers)
