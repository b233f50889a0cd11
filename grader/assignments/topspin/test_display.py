"""Checks of a puzzle's text."""

from functools import partial

from grader.api import (
    Failure,
    Inconclusive,
    call_in_turn,
    check_answer,
    criterion,
    expect_like_model,
    for_all,
    unrecorded,
)

from .boards import HANDOUT_SIZES, Board, draw, layout_fault
from .model import LEFT, RIGHT, Ring, left, right, spin
from .puzzle import Subject
from .strategies import BOUNDARY_SIZES, Play, lap, long_way, plays, smaller

# Small boards first, then every piece in every place at the handout's size.
PLAYS = [
    *(Play(size, spin_size, []) for size, spin_size in BOUNDARY_SIZES),
    lap(4, 2, LEFT, spinning=False),
    lap(4, 3, RIGHT),
    Play(3, 3, [spin(), left()]),
    lap(12, 3, RIGHT, spinning=False),
    lap(*HANDOUT_SIZES, LEFT, spinning=False),
    long_way(*HANDOUT_SIZES, RIGHT),
    Play(300, 5, [right(), right(150)]),
]


@criterion("topspin.{subject}.display", about=["__str__"])
@for_all(plays, always=PLAYS, examples=6, batched=True, shrink=smaller)
def test_the_text_shows_the_board(subject: Subject, play: Play) -> None:
    puzzle, board = subject.new_for(play)
    ring = Ring(*board.sizes)
    for steps in ([], *([step] for step in play.steps)):
        if subject.trusts_text or subject.reader:
            expect_like_model(puzzle, ring, steps, observe=board)
        if len(ring.board) < ring.spin_size:
            raise Inconclusive("the puzzle has too few pieces to fill its window.")
        with unrecorded():
            check_answer(
                puzzle.__str__, partial(expect_layout, subject, ring.board, ring.spin_size)
            )


def expect_layout(subject: Subject, board: Board, spin_size: int, text: str) -> None:
    if fault := layout_fault(text, board, spin_size):
        raise Failure(
            fault, expected=draw(board, spin_size), seen=text, at=subject.declared.__str__
        )


@criterion("topspin.{subject}.display", about=["__str__"])
def test_asking_for_the_text_changes_nothing(subject: Subject) -> None:
    for sizes in ((3, 2), HANDOUT_SIZES):
        puzzle = subject.declared(*sizes)
        first, second = call_in_turn([puzzle.__str__] * 2)
        if second != first:
            summary = "Asking for the text twice gave two different answers."
            raise Failure(summary, expected=first, seen=second, at=subject.declared.__str__)
