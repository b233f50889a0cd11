"""Shifts and spins, against the plain model."""

import pytest
from hypothesis import strategies as st

from grader.api import (
    criterion,
    for_all,
)

from .model import LEFT, RIGHT, SPIN, Step
from .puzzle import Puzzle, Subject
from .rehearsal import goes_right
from .strategies import SHIFT_PLAYS, SPIN_PLAYS, Play, plays


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(plays(), always=SHIFT_PLAYS, examples=15)
def test_a_shift_turns_the_ring_from_any_state(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@pytest.mark.parametrize(("there", "back"), [(LEFT, RIGHT), (RIGHT, LEFT)])
@for_all(st.integers(1, 300), st.integers(1, 700), always=[(3, 1), (3, 7), (257, 257)], examples=4)
def test_the_shifts_undo_each_other(
    subject: Subject, there: str, back: str, size: int, places: int
) -> None:
    expect_as_modelled(subject, Play(size, 1, [Step(there, places), Step(back, places)]))


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@pytest.mark.parametrize("direction", [LEFT, RIGHT])
@for_all(st.integers(1, 300), always=[2, 3, 300], examples=3)
def test_size_shifts_come_full_circle(subject: Subject, direction: str, size: int) -> None:
    expect_as_modelled(subject, Play(size, 1, [Step(direction, size)]))


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(plays(), always=SPIN_PLAYS, examples=20)
def test_a_spin_reverses_the_window_from_any_state(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play._replace(steps=[*play.steps, Step(SPIN)]))


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(plays(), always=[Play(3, 2, [])], examples=5)
def test_two_spins_change_nothing(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play._replace(steps=[*play.steps, Step(SPIN, 2)]))


def expect_as_modelled(subject: Subject, play: Play) -> None:
    if not goes_right(subject, play):
        Puzzle(subject, play.size, play.spin_size).play(play.steps)
