"""The check of a puzzle's text."""

from contextlib import nullcontext

from grader.api import (
    Failure,
    Inconclusive,
    criterion,
    for_all,
    unrecorded,
)

from .boards import HANDOUT_SIZES, draw, frame_fault, layout_fault
from .fast_path import Observation, match_model
from .model import LEFT, RIGHT, SPIN, Step, new_board
from .puzzle import Puzzle, Subject
from .strategies import BOUNDARY_SIZES, Play, lap, long_way, plays

# Small boards first, then every piece in every place at the handout's size.
PLAYS = [
    *(Play(size, spin_size, []) for size, spin_size in BOUNDARY_SIZES),
    lap(4, 2, LEFT, spinning=False),
    lap(4, 3, RIGHT),
    Play(3, 3, [Step(SPIN), Step(LEFT)]),
    lap(12, 3, RIGHT, spinning=False),
    lap(*HANDOUT_SIZES, LEFT, spinning=False),
    long_way(*HANDOUT_SIZES, RIGHT),
    long_way(300, 5, RIGHT),
]


def are_laid_out(subject: Subject, plays: list[Play]) -> list[bool]:
    def has_right_frame(seen: Observation) -> bool:
        return not frame_fault(seen.text, seen.board, seen.spin_size)

    return match_model(subject, plays, extra_check=has_right_frame)


@criterion("topspin.{subject}.display", about=["__str__"])
@for_all(plays, always=PLAYS, examples=6, rehearsal=are_laid_out)
def test_the_text_shows_the_board_and_asking_changes_nothing(subject: Subject, play: Play) -> None:
    if not (subject.reader.trusts_text or subject.reader.read_stored):
        text = str(subject.declared(play.size, play.spin_size))
        expected = draw(new_board(play.size), play.spin_size)
        raise Failure(
            "The text shows no pieces.", expected=expected, seen=text, at=subject.method("__str__")
        )
    puzzle = Puzzle(subject, play.size, play.spin_size)
    text = expect_layout(puzzle)
    if (again := str(puzzle.handle)) != text:
        summary = "Asking for the text twice gave two different answers."
        raise Failure(summary, expected=text, seen=again, at=subject.method("__str__"))
    for step in play.steps:
        puzzle.play([step])
        expect_layout(puzzle)


def expect_layout(puzzle: Puzzle) -> str:
    """Check the layout of the puzzle's text, and return the text."""
    board, spin_size = puzzle.board, puzzle.spin_size
    if len(board) < spin_size:
        raise Inconclusive("the puzzle has too few pieces to fill its window.")
    # If the board was read from its text, the student's example already has that call.
    with unrecorded() if puzzle.subject.reader.trusts_text else nullcontext():
        text = str(puzzle.handle)
    if fault := layout_fault(text, board, spin_size):
        display = puzzle.subject.method("__str__")
        raise Failure(fault, expected=draw(board, spin_size), seen=text, at=display)
    return text
