"""The check of what PuzzleSolver does when a piece is missing."""

import re
from contextlib import suppress
from functools import cache

import pytest

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    criterion,
    describe,
    exits,
    for_all,
    has_lost,
    output_of,
    restart,
    unrecorded,
    wording,
)

from .classes import PuzzlePiece, PuzzleSolver
from .grid_text import Formula, numbers_in
from .model import Piece, flat
from .pieces import make
from .solving import expect_solution, make_mixed
from .strategies import Cut

# Rows, columns, and the place of the missing piece. Small seams are found by any solver.
GAPS = [
    (1, 1, 0),
    (1, 2, 1),
    (2, 1, 1),
    (2, 2, 0),
    (2, 2, 3),
    (3, 3, 2),
    (3, 3, 6),
    (6, 6, 15),
    (6, 7, 41),
]
STRANGER = Piece(121, 122, 123, 124)
UNRELIABLE = "solve does not work yet when no piece is missing. Fix that first."


class WholePuzzles:
    """What the solver does when no piece is missing. Each thing is tried once."""

    def __init__(self) -> None:
        self._output = cache(usual_output)
        self._solves = cache(solves_afresh)

    def usual_output(self, cut: Cut, may_crash: bool) -> str:
        """Return what it prints for a puzzle. One that works and is silent is asked only once."""
        is_silent = not has_lost("jigsaw.solver.solve") and not self._output(Cut(3, 3), False)
        return "" if is_silent else self._output(cut, may_crash)

    def is_reliable(self, cut: Cut) -> bool:
        """Return whether it picks the right pieces here. If not, it may not notice a gap."""
        if not has_lost("jigsaw.solver.solve"):
            return True
        trials = (Cut(3, 3, order=0), Cut(3, 3), cut._replace(order=0), cut._replace(order=1), cut)
        return all(map(self._solves, trials))


@pytest.fixture
def whole() -> WholePuzzles:
    return WholePuzzles()


@criterion("jigsaw.solver.missing", leans_on=[PuzzlePiece])
@for_all(
    lambda st: st.sampled_from(GAPS),
    lambda st: st.booleans(),
    always=[(gap, swap) for gap in GAPS for swap in (True, False)],
    examples=1,
)
def test_a_missing_piece_is_described_and_ends_the_program(
    whole: WholePuzzles, formulas: list[Formula], gap: tuple[int, int, int], is_replaced: bool
) -> None:
    rows, columns, place = gap
    cut = Cut(rows, columns, order=5)
    describe(PuzzleSolver)
    usual, is_reliable = whole.usual_output(cut, place == 0), whole.is_reliable(cut)
    if has_lost("jigsaw.solver.solve"):
        restart()
    solved = flat(cut.grid())
    pieces = [solved[other] for other in cut.places() if other != place]
    if is_replaced:
        pieces.insert(0, STRANGER)
    message = without_debug_lines(printed_at_exit(cut, pieces, is_reliable), usual, solved[place])
    # A list of the pieces that are there says nothing of the one that is not.
    for piece in pieces:
        for formula in formulas:
            message = message.replace("[{} {} {} {}]".format(*formula(piece)), "[...]")

    lost, position = solved[place], divmod(place, columns)
    # A short list may be rejected at once, and the first piece may be called "the corner".
    if not is_replaced or place == 0:
        is_described = bool(message)
    elif is_reliable:
        is_described = describes(message, lost, position, formulas)
    else:
        # It may have stopped at another place.
        is_described = bool(numbers_in(message))
    if not is_described:
        raise Failure(
            "When a piece is missing, solve should print the edges or the position that it needs.",
            expected=f"the edges (top {lost.top}, left {lost.left}) or the position {position}",
            seen=message or "nothing printed",
        )


def printed_at_exit(cut: Cut, pieces: list[Piece], is_reliable: bool) -> str:
    """Expect solve to exit with status 1 on these pieces, and return what it printed."""
    try:
        with exits(1) as ending:
            PuzzleSolver().solve(cut.rows, cut.columns, make(pieces))
    except Failure as failure:
        has_exited = getattr(failure, "exit_status", None) is not None
        if not (is_reliable or has_exited):
            raise Inconclusive(UNRELIABLE) from None
        exit_call = wording("sys.exit(1)", java="System.exit(1)")
        what_happened = failure.summary
        if not isinstance(failure, CallFailed):
            what_happened = "But solve returned, and the program went on."
            failure.seen = "no exit"
        failure.summary = (
            f"A piece is missing, so solve should print a message and call {exit_call}. "
            + what_happened
        )
        raise
    return ending.printed


def solves_afresh(cut: Cut) -> bool:
    restart()
    with suppress(Failure):
        expect_solution(cut)
        return True
    return False


def usual_output(cut: Cut, may_crash: bool) -> str:
    """Return what solve prints when no piece is missing. Raise Inconclusive if it fails."""
    if has_lost("jigsaw.solver.solve"):
        restart()
    try:
        with unrecorded():
            return output_of(PuzzleSolver().solve, cut.rows, cut.columns, make_mixed(cut))
    except CallFailed as failure:
        if may_crash and failure.problem.kind == "raised":
            return failure.printed
        raise Inconclusive(UNRELIABLE) from None


def without_debug_lines(printed: str, usual_text: str, lost: Piece) -> str:
    """Return the printed text without the lines that solve prints for a complete puzzle too.

    The last such line is kept if it names the edges of the lost piece.
    """
    lines = printed.strip().split("\n")
    usual = set(usual_text.split("\n"))
    last_usual = max((index for index, line in enumerate(lines) if line in usual), default=-1)
    own = [line for line in lines if line not in usual]
    if last_usual >= 0 and re.search(rf"\b{lost.top}\D+{lost.left}\b", lines[last_usual]):
        own.insert(0, lines[last_usual])
    return "\n".join(own)


def describes(
    message: str, lost: Piece, position: tuple[int, int], formulas: list[Formula]
) -> bool:
    """Return whether a message has one of the piece's edges, in decimal or hex, or its position."""
    in_hex = re.findall(r"(?i)(?:\b|0x)([0-9a-f]{1,16})\b", message)
    numbers = {*numbers_in(message), *(int(digits, 16) for digits in in_hex)}
    shown = [pair for formula in formulas for pair in zip(lost, formula(lost), strict=True)]
    names_edge = any({edge, digits} & numbers for edge, digits in shown if edge)
    names_place = any({position[0] + base, position[1] + base} <= numbers for base in (0, 1))
    return names_edge or names_place
