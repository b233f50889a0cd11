"""TopSpin checks for pytest, with hypothesis and pexpect at their default settings."""

import importlib
import re
import sys

import pexpect
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

START = list(range(1, 21))
SPUN = [4, 3, 2, 1, *START[4:]]
BOARDS = {
    (20, 4): [
        "|-------------|",
        "|  1  2  3  4 | 5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20",
        "|-------------|",
    ],
    (7, 3): ["|----------|", "|  1  2  3 | 4  5  6  7", "|----------|"],
}

shapes = st.integers(1, 20).flatmap(lambda size: st.tuples(st.just(size), st.integers(1, size)))
distances = st.lists(st.integers(-20, 20), max_size=10)


@pytest.fixture(
    scope="module",
    ids=["array", "linked"],
    params=[("array_top_spin", "ArrayTopSpin"), ("ll_top_spin", "LLTopSpin")],
)
def puzzle_class(request):
    module, name = request.param
    return getattr(importlib.import_module(module), name)


@pytest.fixture(scope="module")
def error():
    return importlib.import_module("invalid_top_spin_exception").InvalidTopSpinException


def pieces(puzzle):
    return [int(n) for n in re.findall(r"\d+", str(puzzle))]


def rotated(numbers, by):
    by %= len(numbers)
    return numbers[by:] + numbers[:by]


def shift(puzzle, by):
    for _ in range(abs(by)):
        if by > 0:
            puzzle.shift_left()
        else:
            puzzle.shift_right()


def test_exception(error):
    assert issubclass(error, RuntimeError)


@given(first=shapes, second=shapes)
@example(first=(1, 1), second=(5, 5))
def test_constructor(puzzle_class, first, second):
    one, other = puzzle_class(*first), puzzle_class(*second)
    assert pieces(one) == START[: first[0]]
    assert pieces(other) == START[: second[0]]


def test_invalid(puzzle_class, error):
    for shape in [(0, 0), (-1, -1), (4, 5)]:
        with pytest.raises(error):
            puzzle_class(*shape)


def test_display(puzzle_class):
    for shape, expected in BOARDS.items():
        text = str(puzzle_class(*shape))
        assert [line.rstrip() for line in text.strip().splitlines()] == expected


@given(shape=shapes, count=st.integers(1, 40))
def test_shift_left(puzzle_class, shape, count):
    puzzle = puzzle_class(*shape)
    shift(puzzle, count)
    assert pieces(puzzle) == rotated(START[: shape[0]], count)


@given(shape=shapes, count=st.integers(1, 40))
def test_shift_right(puzzle_class, shape, count):
    puzzle = puzzle_class(*shape)
    shift(puzzle, -count)
    assert pieces(puzzle) == rotated(START[: shape[0]], -count)


@given(shape=shapes, moves=distances)
def test_spin(puzzle_class, shape, moves):
    size, spin_size = shape
    puzzle, expected = puzzle_class(size, spin_size), START[:size]
    for by in moves:
        shift(puzzle, by)
        puzzle.spin()
        expected = rotated(expected, by)
        expected[:spin_size] = reversed(expected[:spin_size])
        assert pieces(puzzle) == expected


@given(shape=shapes, moves=distances)
def test_solved(puzzle_class, shape, moves):
    puzzle = puzzle_class(*shape)
    assert puzzle.is_solved()
    for by in moves:
        shift(puzzle, by)
        puzzle.spin()
        board = pieces(puzzle)
        assert bool(puzzle.is_solved()) == (rotated(board, board.index(1)) == sorted(board))


def play(answers):
    """Type the answers, one a line; return the output and the boards shown."""
    with pexpect.spawn(sys.executable, ["top_spin_tester.py"], encoding="utf-8") as game:
        for answer in answers.split():
            game.sendline(answer)
        game.sendeof()  # A game that wants more fails now, not after pexpect's 30 s.
        game.expect(pexpect.EOF)
    assert game.exitstatus == 0, game.before
    return game.before, [pieces(row) for row in re.findall(r"\|[ \d]+\|[ \d]*", game.before)]


def test_game_setup():
    output, _ = play("7 3 0 3")
    assert BOARDS[7, 3][1] in output
    assert re.search(r"(?is)shift.*spin.*quit", output)
    _, boards = play("20 4 25 3")
    assert sorted(boards[0]) == START != boards[0]


def test_game_shift():
    _, boards = play("20 4 0 2 1 3 L 1 5 R 3")
    assert boards[2:4] == [rotated(SPUN, 3), rotated(SPUN, -2)]


def test_game_spin():
    _, boards = play("20 4 0 2 3")
    assert boards[:2] == [START, SPUN]


def test_game_quit():
    output, _ = play("20 4 25 3")
    assert "CONGRATULATIONS!" not in output


def test_game_win():
    output, boards = play("20 4 0 2 2")
    assert boards == [START, SPUN, START]
    assert "CONGRATULATIONS!" in output
