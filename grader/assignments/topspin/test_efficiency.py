"""The check that a move takes no more work on a large puzzle than on a small one."""

from contextlib import suppress

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    at_fault,
    call_in_turn,
    criterion,
    describe,
    restart,
)

from .model import LEFT, RIGHT, SPIN
from .puzzle import Subject

SMALL = 20
# A constructor that recurses may not reach the first of these, and is not wrong for that.
LARGE_SIZES = (2000, 300)
SPIN_SIZE = 5
# Numbers past 256 take memory, and a cheap path may be skipped at one size. Copying 300 slots
# costs more than both together.
NOISE = 100


@criterion("topspin.{subject}.efficiency")
def test_the_work_of_a_move_does_not_grow_with_the_size(subject: Subject) -> None:
    written = describe(subject.declared)
    moves = [
        move for move in (LEFT, RIGHT, SPIN) if (found := written.method(move)) and not found.stub
    ]
    small = most_work(subject, SMALL, moves)
    for size in LARGE_SIZES:
        if large := most_work(subject, size, moves):
            break
    counted = [move for move in moves if move in small and move in large]
    if not counted:
        raise Inconclusive("no move works.")
    if any(grows(small[move], large[move]) for move in counted):
        # A list that is only appended to, such as a history, grows in rare jumps. Count again.
        large = most_work(subject, size, moves, rounds=2)
    restart()
    for move in counted:
        if grows(small[move], large.get(move, 0)):
            raise Failure(
                f"The work of one {move.replace('_', ' ')} grows with the size of the puzzle.",
                expected=f"about as many steps at size {size:,} as at size {SMALL}",
                seen=f"{small[move]:,} steps at size {SMALL}, and {large[move]:,} at size {size:,}",
                at=subject.method(move),
            )


def grows(small: int, large: int) -> bool:
    return large > 1.5 * small + NOISE


def most_work(subject: Subject, size: int, moves: list[str], rounds: int = 1) -> dict[str, int]:
    """Return the most work of each move, over the start, the middle and the end of the storage."""
    work: dict[str, int] = {}
    # A move that is known to be broken gets a puzzle to itself, so that it spoils no other count.
    working = [move for move in moves if not at_fault(subject.method(move))]
    for group in (working, *([move] for move in moves if move not in working)):
        restart(counting=True)
        with suppress(CallFailed):
            puzzle = subject.declared(size, SPIN_SIZE)
            travel = next((move for move in group if move != SPIN), None)
            for stride in (0, size // 2, size - size // 2 - 2, 1, 1):
                if travel:
                    call_in_turn([(getattr(puzzle, travel), stride)])
                # These end where they began, so every round makes the same moves.
                cycle = [*reversed(group), *group]
                calls = [getattr(puzzle, move) for move in cycle]
                counts = [call_in_turn(calls, counting=True) for _ in range(rounds)]
                for move, *steps in zip(cycle, *counts, strict=True):
                    work[move] = max(work.get(move, 0), min(steps))
    return work
