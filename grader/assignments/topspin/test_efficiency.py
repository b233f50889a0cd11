"""The check that a move takes no more work on a large puzzle than on a small one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from grader.api import (
    CallFailed,
    Inconclusive,
    at_fault,
    call_in_turn,
    criterion,
    expect_steady_work,
    has_lost,
    restart,
)

from .model import LEFT, MOVES, RIGHT, SPIN
from .puzzle import Subject

SMALL, SPIN_SIZE = 20, 5
# A constructor that recurses may not reach 1,000. One with a fixed capacity is charged elsewhere.
SIZES_TO_COMPARE = ((SMALL, 1000), (SMALL, 300), (6, 250), (6, 100))


@criterion("topspin.{subject}.efficiency")
def test_the_work_of_a_move_does_not_grow_with_the_size(subject: Subject) -> None:
    moves = [move for move in MOVES if moves_the_pieces(subject, move)]
    # A broken move gets a puzzle to itself, so that it spoils no other count.
    broken = [move for move in moves if at_fault(getattr(subject.declared, move))]
    groups = [[move for move in moves if move not in broken], *([move] for move in broken)]
    were_counted = [count_work_of(subject, group) for group in groups if group]
    if not any(were_counted):
        raise Inconclusive("no move works.")


def moves_the_pieces(subject: Subject, move: str) -> bool:
    if not has_lost(f"topspin.{subject.name}.{'spin' if move == SPIN else 'shift'}"):
        return True
    restart()
    with suppress(CallFailed, Inconclusive):
        puzzle, board = subject.new(SMALL, SPIN_SIZE)
        before = board()
        getattr(puzzle, move)()
        return bool(board() != before)
    return False


def count_work_of(subject: Subject, moves: list[str]) -> bool:
    """Expect steady work of the moves. Return whether it could be counted."""
    for sizes in SIZES_TO_COMPARE:
        with suppress(CallFailed):
            expect_steady_work(partial(round_the_ring, subject, moves), sizes=sizes)
            return True
    return False


def round_the_ring(
    subject: Subject, moves: list[str], size: int
) -> Iterator[list[Callable[[], None]]]:
    """Yield lists of moves, to be made at the start, the middle and the end of the storage."""
    puzzle = subject.declared(size, SPIN_SIZE)
    calls = [getattr(puzzle, move) for move in moves]
    for stride in (0, size // 2, size - size // 2 - 1, 1):
        if moves[0] != SPIN:
            call_in_turn([(calls[0], stride)])
        yield [*reversed(calls), *calls]
    # At an end of the storage, a move may turn all the pieces and leave the window where it is.
    # The lists above would meet that only once, which is excused. These go on the same way.
    for at_end, way in ((puzzle, LEFT), (subject.declared(size, SPIN_SIZE), RIGHT)):
        yield [getattr(at_end, move) for move in (way, way, SPIN) if move in moves]
