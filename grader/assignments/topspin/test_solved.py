"""The check of is_solved."""

from contextlib import suppress
from itertools import combinations
from typing import Any

import pytest

from grader.api import (
    CallFailed,
    Failure,
    Inconclusive,
    call_in_turn,
    criterion,
    describe,
    expect_like_model,
    for_all,
    policies,
)

from .classes import Implementation
from .model import LEFT, RIGHT, Policies, Ring, is_in_order, is_turned, left, new_board, right, spin
from .puzzle import Subject
from .strategies import Play, lap, plays, smaller

ASK = ("is_solved",)
TURNED_RINGS = [Play(3, 1, [left()]), Play(3, 1, [right()]), Play(2, 2, [spin()])]
RULES = {
    "either": "Count every turned ring, such as 3 4 5 1 2, as solved, or else count none.",
    "any_rotation": "In this course a turned ring, such as 3 4 5 1 2, is solved.",
    "starts_at_one": "In this course a ring in order is solved only when it starts at 1.",
}


def swapping(size: int, first: int, second: int) -> Play:
    """Return a play that swaps the pieces at two places and then shifts back to the start."""
    forth = [spin(), left()] * (second - first - 1)
    back = [right(), spin()] * (second - first - 1)
    return Play(size, 2, [left(first), *forth, spin(), *back, right(first)])


PLAYS = [
    *(Play(size, 1, []) for size in (3, 1, 2)),
    Play(3, 3, [spin(), left(), left(), left(), spin()]),
    Play(2, 2, [spin(), spin(), left(), spin()]),
    lap(3, 2, LEFT, spinning=False),
    lap(5, 2, RIGHT, spinning=False),
    *(swapping(5, *places) for places in combinations(range(5), 2)),
    # The pieces are in order again, but no longer where the constructor put them.
    Play(4, 2, [spin(), left()] * 3 + [left()] * 4),
    Play(4, 4, [spin(), left(), spin(), *[left()] * 4]),
    Play(4, 2, [left(3), spin(), *[left()] * 4]),
    *(Play(size, 3, [left(size - 1), spin(), spin(), left()]) for size in (6, 10, 20, 300)),
    Play(20, 20, [spin()]),
    *(swapping(20, at, at + 1) for at in (0, 9, 10, 17, 18)),
    *(swapping(300, at, at + 1) for at in (150, 298)),
]


class EitherAnswer:
    def __eq__(self, answer: object) -> bool:
        return True


class LenientRing(Ring):
    """Takes either answer for wrong pieces that are in order: they are the constructor's fault."""

    def is_solved(self) -> Any:
        if not is_in_order(self.board):
            return False
        return EitherAnswer() if has_wrong_pieces(self) else super().is_solved()


def has_wrong_pieces(ring: Ring) -> bool:
    return sorted(ring.board) != new_board(ring.size)


def turned_puzzle(subject: Subject) -> Implementation | None:
    """Return a puzzle whose ring is in order but turned, if any move can make one."""
    for play in TURNED_RINGS:
        with suppress(Failure, Inconclusive):
            puzzle, board = subject.after(play)
            if is_turned(board() or []):
                return puzzle
    return None


@pytest.fixture
def any_rotation(subject: Subject) -> bool:
    """Return whether a turned ring is solved: by the course's policy, or else by the class's."""
    with suppress(Failure):
        if puzzle := turned_puzzle(subject):
            subject.any_rotation = bool(puzzle.is_solved())
    policy = policies(Policies).solved
    return bool(subject.any_rotation) if policy == "either" else policy == "any_rotation"


@criterion("topspin.{subject}.solved", about=["is_solved"])
@for_all(plays, always=PLAYS, examples=6, batched=True, shrink=smaller)
def test_solved_means_in_numerical_order_and_asking_changes_nothing(
    subject: Subject, any_rotation: bool, play: Play
) -> None:
    method = describe(subject.declared).method("is_solved")
    if method and (method.stub or method.constant):
        raise Failure(f"{method.name} does not look at the pieces.", at=subject.declared.is_solved)
    puzzle, board = subject.new_for(play)
    ring = LenientRing(*board.sizes)
    ring.any_rotation = any_rotation
    steps = [ASK, *(call for step in play.steps for call in (step, ASK))]
    try:
        expect_like_model(puzzle, ring, steps, observe=board)
    except Failure as failure:
        if isinstance(failure, CallFailed) and has_wrong_pieces(ring):
            raise Inconclusive("the constructor makes the wrong pieces.") from None
        if is_turned(ring.board) and failure.seen == str(not any_rotation):
            policy = policies(Policies).solved
            failure.hint = RULES[policy]
            if policy == "either" and (other := turned_puzzle(subject)):
                # Neither answer is wrong alone, so the example must show both.
                call_in_turn([other.is_solved, puzzle.is_solved])
                failure.summary += f" For another turned ring it answered {any_rotation}."
        raise
