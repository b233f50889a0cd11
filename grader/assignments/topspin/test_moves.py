"""Checks of shifts and spins against the model."""

from functools import partial

from grader.api import criterion, for_all

from .fast_path import match_model
from .model import LEFT, RIGHT, SPIN, Step
from .puzzle import Puzzle, Subject
from .strategies import SHIFT_PLAYS, SPIN_PLAYS, Play, plays

WAYS = ((LEFT, RIGHT), (RIGHT, LEFT))
shifts_match_model = partial(match_model, judged=(LEFT, RIGHT))
spins_match_model = partial(match_model, judged=(SPIN,))


def there_and_back(size: int, places: int, way: tuple[str, str]) -> Play:
    return Play(size, 1, [Step(way[0], places), Step(way[1], places)])


def full_circle(size: int, way: tuple[str, str]) -> Play:
    return Play(size, 1, [Step(way[0], size)])


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(plays, always=SHIFT_PLAYS, examples=15, rehearsal=shifts_match_model)
def test_a_shift_turns_the_ring_from_any_state(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(
    lambda st: st.builds(
        there_and_back, st.integers(1, 300), st.integers(1, 700), st.sampled_from(WAYS)
    ),
    always=[
        there_and_back(size, places, way)
        for size, places in ((3, 1), (3, 7), (257, 257))
        for way in WAYS
    ],
    examples=8,
    rehearsal=shifts_match_model,
)
def test_the_shifts_undo_each_other(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(
    lambda st: st.builds(full_circle, st.integers(1, 300), st.sampled_from(WAYS)),
    always=[full_circle(size, way) for size in (2, 3, 300) for way in WAYS],
    examples=6,
    rehearsal=shifts_match_model,
)
def test_size_shifts_come_full_circle(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(
    lambda st: plays(st).map(lambda play: play.then(Step(SPIN))),
    always=[play.then(Step(SPIN)) for play in SPIN_PLAYS],
    examples=20,
    rehearsal=spins_match_model,
)
def test_a_spin_reverses_the_window_from_any_state(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(
    lambda st: plays(st).map(lambda play: play.then(Step(SPIN, 2))),
    always=[Play(3, 2, [Step(SPIN, 2)])],
    examples=5,
    rehearsal=spins_match_model,
)
def test_two_spins_change_nothing(subject: Subject, play: Play) -> None:
    expect_as_modelled(subject, play)


def expect_as_modelled(subject: Subject, play: Play) -> None:
    Puzzle(subject, play.size, play.spin_size).play(play.steps)
