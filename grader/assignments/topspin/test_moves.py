"""Checks of shifts and spins."""

from grader.api import call_in_turn, criterion, expect_like_model, for_all

from .model import LEFT, OPPOSITE, RIGHT, SPIN, Ring, Step, left, right, spin
from .puzzle import Subject
from .strategies import BOUNDARY_SIZES, Play, lap, long_way, plays, smaller


def shifting(way: str) -> list[Play]:
    shapes = ((3, 1), (1, 1), (2, 2), (5, 4))
    return [
        *(lap(size, spin_size, way, spinning=False) for size, spin_size in shapes),
        *(lap(size, spin_size, way) for size, spin_size in ((3, 2), (5, 3), (4, 4))),
        Play(3, 2, [spin(), *[Step(1, way)] * 3]),
        *(long_way(size, 4, way, spinning=False) for size in (20, 300)),
        Play(3, 1, [Step(7, way), Step(7, OPPOSITE[way])]),
    ]


SHIFT_PLAYS = [*shifting(LEFT), *shifting(RIGHT)]
# The check adds a spin to each.
SPIN_PLAYS = [
    *(Play(size, spin_size, []) for size, spin_size in BOUNDARY_SIZES),
    *(
        lap(size, spin_size, way)
        for size, spin_size in ((2, 2), (3, 2), (4, 3), (5, 4), (5, 5), (6, 1), (7, 6))
        for way in (LEFT, RIGHT)
    ),
    long_way(20, 4, LEFT),
    long_way(300, 5, LEFT),
    Play(300, 260, [right(), spin(), right(150)]),
]
# One small start is enough, since the plays above compare the moves with a model up to size 300.
STARTS = [Play(4, 3, [left(3)])]


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(plays, always=SHIFT_PLAYS, examples=12, batched=True, shrink=smaller)
def test_a_shift_turns_the_ring_from_any_state(subject: Subject, play: Play) -> None:
    puzzle, board = subject.new_for(play)
    expect_like_model(puzzle, Ring(*board.sizes), play.steps, observe=board)


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(plays, always=STARTS, examples=1, batched=True, shrink=smaller)
def test_the_shifts_undo_each_other(subject: Subject, play: Play) -> None:
    puzzle, board = subject.after(play)
    before = board()
    puzzle.shift_left()
    puzzle.shift_right()
    assert board() == before, "A left shift and then a right shift should change nothing."


@criterion("topspin.{subject}.shift", about=[LEFT, RIGHT])
@for_all(plays, always=STARTS, examples=1, batched=True, shrink=smaller)
def test_size_shifts_come_full_circle(subject: Subject, play: Play) -> None:
    puzzle, board = subject.after(play)
    before = board()
    for shift in (puzzle.shift_left, puzzle.shift_right):
        call_in_turn([(shift, len(before or []))])
        assert board() == before, "One shift for each piece should bring the board back."


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(plays, always=SPIN_PLAYS, examples=12, batched=True, shrink=smaller)
def test_a_spin_reverses_the_window_from_any_state(subject: Subject, play: Play) -> None:
    puzzle, board = subject.new_for(play)
    expect_like_model(puzzle, Ring(*board.sizes), [*play.steps, spin()], observe=board)


@criterion("topspin.{subject}.spin", about=[SPIN])
@for_all(plays, always=STARTS, examples=1, batched=True, shrink=smaller)
def test_two_spins_change_nothing(subject: Subject, play: Play) -> None:
    puzzle, board = subject.after(play)
    before = board()
    puzzle.spin()
    puzzle.spin()
    assert board() == before, "Two spins in a row should change nothing."
