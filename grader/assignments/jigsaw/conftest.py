"""Fixtures of the Jigsaw checks. A session lasts for one submission."""

from itertools import chain, islice

import pytest

from grader.api import at_fault

from .classes import PuzzlePiece
from .grid_text import Formula
from .model import Piece, flat
from .own_formula import OwnFormula
from .stand_ins import stand_in_seams
from .strategies import PRINTED_CUTS

# Enough for a puzzle of 22 by 22.
_STAND_IN_SEAMS = 1000
# The edges of the puzzles that have a piece missing.
_SMALL_EDGES = range(125)


@pytest.fixture(scope="session")
def formulas() -> list[Formula]:
    """Return the digits that student code may print: the right ones, or the piece's wrong ones."""
    if not at_fault(PuzzlePiece.__str__):
        return [Piece.printed]
    # These are needed in later runs too, in which a stand-in hides the student's text.
    edges = flat(piece for cut in PRINTED_CUTS for piece in flat(cut.grid()))
    own = OwnFormula(chain(edges, _SMALL_EDGES, islice(stand_in_seams(), _STAND_IN_SEAMS)))
    return [Piece.printed, own.printed] if own.tells_edges_apart else [Piece.printed]
