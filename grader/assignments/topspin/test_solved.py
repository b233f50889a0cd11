"""The check of is_solved."""

from functools import partial
from itertools import combinations

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    criterion,
    describe,
    for_all,
    policies,
)

from .boards import spaced
from .fast_path import Observation, match_model
from .model import LEFT, RIGHT, SPIN, Policies, Step, is_turned, new_board
from .puzzle import Puzzle, Subject
from .strategies import Play, lap, plays


def swapping(size: int, first: int, second: int) -> Play:
    """Return a play that swaps the pieces at two places and then shifts back to the start."""
    forth = [Step(SPIN), Step(LEFT)] * (second - first - 1)
    back = [Step(RIGHT), Step(SPIN)] * (second - first - 1)
    return Play(size, 2, [Step(LEFT, first), *forth, Step(SPIN), *back, Step(RIGHT, first)])


def undone(size: int, spin_size: int, places: int) -> Play:
    """Return a play that shifts, spins twice, and shifts on round to the start."""
    return Play(
        size, spin_size, [Step(LEFT, places), Step(SPIN), Step(SPIN), Step(LEFT, size - places)]
    )


# is_solved is called after every spin and every shift of these plays.
PLAYS = [
    *(Play(size, 1, []) for size in (3, 1, 2)),
    Play(3, 3, [Step(SPIN), Step(LEFT), Step(LEFT), Step(LEFT), Step(SPIN)]),
    Play(2, 2, [Step(SPIN), Step(SPIN), Step(LEFT), Step(SPIN)]),
    lap(3, 2, LEFT, spinning=False),
    lap(5, 2, RIGHT, spinning=False),
    *(swapping(5, *places) for places in combinations(range(5), 2)),
    # The pieces are in order again, but no longer where the constructor put them.
    Play(4, 2, [Step(SPIN), Step(LEFT)] * 3 + [Step(LEFT)] * 4),
    Play(4, 4, [Step(SPIN), Step(LEFT), Step(SPIN), *[Step(LEFT)] * 4]),
    Play(4, 2, [Step(LEFT, 3), Step(SPIN), *[Step(LEFT)] * 4]),
    *(undone(size, 3, size - 1) for size in (6, 10, 20, 300)),
    Play(20, 20, [Step(SPIN)]),
    *(
        swapping(size, first, first + 1)
        for size in (20, 300)
        for first in (0, 9, size // 2, size - 3, size - 2)
    ),
]


def are_answered_rightly(subject: Subject, plays: list[Play]) -> list[bool]:
    method = describe(subject.declared).method("is_solved")
    if method and method.stub:
        return [False] * len(plays)
    check = partial(is_answered_rightly, subject)
    return match_model(subject, plays, extra_check=check, calls_is_solved=True)


@criterion("topspin.{subject}.solved", about=["is_solved"])
@for_all(plays, always=PLAYS, examples=6, rehearsal=are_answered_rightly)
def test_solved_means_in_numerical_order_and_asking_changes_nothing(
    subject: Subject, play: Play
) -> None:
    method = describe(subject.declared).method("is_solved")
    if method and method.stub:
        raise Failure(f"{method.name} does not look at the pieces.", at=subject.method("is_solved"))
    puzzle = Puzzle(subject, play.size, play.spin_size)
    expect_right_answer(puzzle)
    for step in play.steps:
        puzzle.play([step])
        expect_right_answer(puzzle)


def is_answered_rightly(subject: Subject, seen: Observation) -> bool:
    if is_turned(seen.board):
        return seen.is_solved == answer_for_turned_rings(subject, seen.is_solved)[0]
    return seen.is_solved == (seen.board == sorted(seen.board))


def expect_right_answer(puzzle: Puzzle) -> None:
    board, is_solved = puzzle.board, puzzle.subject.method("is_solved")
    try:
        answer = puzzle.handle.is_solved()
    except CallFailed:
        if puzzle.may_be_damaged() or sorted(board) != new_board(puzzle.size):
            raise Inconclusive("the constructor or a move is broken.") from None
        raise
    expected, hint = board == sorted(board), None
    if sorted(board) != new_board(puzzle.size) and (expected or is_turned(board)):
        return  # Wrong pieces are the constructor's fault, so either answer will do.
    if is_turned(board):
        expected, hint = answer_for_turned_rings(puzzle.subject, answer)
    if answer != expected:
        summary = f"The answer is wrong for the board {spaced(board)}."
        raise Failure(summary, expected=expected, seen=repr(answer), hint=hint, at=is_solved)
    if not puzzle.is_unchanged():
        raise Failure("Asking whether the puzzle is solved changed it.", at=is_solved)


def answer_for_turned_rings(subject: Subject, answer: object) -> tuple[bool, str]:
    """Return the answer expected for a ring such as 3 4 5 1 2, and a hint for a wrong answer."""
    policy = policies(Policies).solved
    if subject.any_rotation is None:
        subject.any_rotation = bool(answer)
    if policy == "either":
        verdict = "solved" if subject.any_rotation else "not solved"
        return (
            subject.any_rotation,
            f"This class called another turned ring {verdict}. Keep to one rule.",
        )
    verdict = "solved" if policy == "any_rotation" else "solved only when it starts at 1"
    return policy == "any_rotation", f"In this course a ring in order is {verdict}."
