"""TopSpin checks for check50."""

import importlib
import re
import sys
from pathlib import Path

import check50

ARRAY = ("array_top_spin", "ArrayTopSpin")
LINKED = ("ll_top_spin", "LLTopSpin")
ERROR = ("invalid_top_spin_exception", "InvalidTopSpinException")
START = list(range(1, 21))
SPUN = [4, 3, 2, 1, *START[4:]]
SHAPES = [(20, 4), (7, 3), (6, 5), (5, 5), (5, 1), (1, 1)]
BOARDS = {
    (20, 4): [
        "|-------------|",
        "|  1  2  3  4 | 5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20",
        "|-------------|",
    ],
    (7, 3): ["|----------|", "|  1  2  3 | 4  5  6  7", "|----------|"],
}


def load(module, name):
    """Import by name: check50.py.import_ would make a second copy of the exception class."""
    check50.exists(f"{module}.py")
    sys.path.insert(0, str(Path.cwd()))
    try:
        return getattr(importlib.import_module(module), name)
    except Exception as error:
        raise check50.Failure(f"could not import {name}: {error}") from error


def pieces(puzzle):
    return [int(n) for n in re.findall(r"\d+", str(puzzle))]


def expect(expected, actual):
    if expected != actual:
        raise check50.Mismatch(str(expected), str(actual))


def constructor(puzzle_class):
    puzzles = [puzzle_class(*shape) for shape in SHAPES]
    for (size, _), puzzle in zip(SHAPES, puzzles, strict=False):
        expect(START[:size], pieces(puzzle))


def invalid(puzzle_class):
    error = load(*ERROR)
    for shape in [(0, 0), (-1, -1), (4, 5)]:
        try:
            puzzle_class(*shape)
        except error:
            continue
        raise check50.Failure(f"expected InvalidTopSpinException for {shape}")


def display(puzzle_class):
    for shape, expected in BOARDS.items():
        text = str(puzzle_class(*shape))
        expect(expected, [line.rstrip() for line in text.strip().splitlines()])


def shift(puzzle_class, method, by):
    for size, spin_size in SHAPES:
        puzzle, expected = puzzle_class(size, spin_size), START[:size]
        for _ in range(size + 1):
            getattr(puzzle, method)()
            expected = expected[by:] + expected[:by]
            expect(expected, pieces(puzzle))


def spin(puzzle_class):
    for size, spin_size in SHAPES:
        puzzle, expected = puzzle_class(size, spin_size), START[:size]
        for move, by in [(puzzle.shift_left, 1), (puzzle.shift_right, -1)]:
            for _ in range(size):
                puzzle.spin()
                expected[:spin_size] = reversed(expected[:spin_size])
                expect(expected, pieces(puzzle))
                move()
                expected = expected[by:] + expected[:by]


def solved(puzzle_class):
    puzzle = puzzle_class(7, 2)
    for _ in range(7):
        expect(True, bool(puzzle.is_solved()))
        puzzle.spin()
        expect(False, bool(puzzle.is_solved()))
        puzzle.spin()
        puzzle.shift_left()


def start(size, spin_size, moves):
    check50.exists("top_spin_tester.py")
    game = check50.run("python3 top_spin_tester.py")
    return game.stdin(str(size)).stdin(str(spin_size)).stdin(str(moves))


def row(numbers):
    """A regex for a board with these pieces, and its readable form."""
    return r"\| *" + "[ |]+".join(map(str, numbers)) + r"\b", " ".join(map(str, numbers))


@check50.check()
def exception():
    """InvalidTopSpinException is a RuntimeError"""
    if not issubclass(load(*ERROR), RuntimeError):
        raise check50.Failure("InvalidTopSpinException does not extend RuntimeError")


@check50.check()
def array_constructor():
    """ArrayTopSpin starts with 1..size in order"""
    constructor(load(*ARRAY))


@check50.check()
def array_invalid():
    """ArrayTopSpin rejects bad sizes"""
    invalid(load(*ARRAY))


@check50.check()
def array_display():
    """ArrayTopSpin is displayed as in the handout"""
    display(load(*ARRAY))


@check50.check()
def array_shift_left():
    """ArrayTopSpin shifts left"""
    shift(load(*ARRAY), "shift_left", 1)


@check50.check()
def array_shift_right():
    """ArrayTopSpin shifts right"""
    shift(load(*ARRAY), "shift_right", -1)


@check50.check()
def array_spin():
    """ArrayTopSpin spins at every position"""
    spin(load(*ARRAY))


@check50.check()
def array_solved():
    """ArrayTopSpin knows when it is solved"""
    solved(load(*ARRAY))


@check50.check()
def linked_constructor():
    """LLTopSpin starts with 1..size in order"""
    constructor(load(*LINKED))


@check50.check()
def linked_invalid():
    """LLTopSpin rejects bad sizes"""
    invalid(load(*LINKED))


@check50.check()
def linked_display():
    """LLTopSpin is displayed as in the handout"""
    display(load(*LINKED))


@check50.check()
def linked_shift_left():
    """LLTopSpin shifts left"""
    shift(load(*LINKED), "shift_left", 1)


@check50.check()
def linked_shift_right():
    """LLTopSpin shifts right"""
    shift(load(*LINKED), "shift_right", -1)


@check50.check()
def linked_spin():
    """LLTopSpin spins at every position"""
    spin(load(*LINKED))


@check50.check()
def linked_solved():
    """LLTopSpin knows when it is solved"""
    solved(load(*LINKED))


@check50.check()
def game_setup():
    """the game builds the puzzle asked for, scrambles it and shows the menu"""
    game = start(7, 3, 0).stdout(BOARDS[7, 3][1], regex=False)
    game.stdout(r"(?is)shift.*spin.*quit", "the menu").stdin("3", prompt=False).exit(0)
    output = start(20, 4, 25).stdin("3", prompt=False).stdout()
    board = re.search(r"\|[ \d]+\|[ \d]*", output)
    if not board or sorted(pieces(board[0])) != START or pieces(board[0]) == START:
        raise check50.Failure("expected a scrambled board of 20 pieces")


@check50.check()
def game_shift():
    """Shift moves by the count, in the direction given"""
    game = start(20, 4, 0).stdin("2")
    game.stdin("1").stdin("3").stdin("L").stdout(*row(SPUN[3:] + SPUN[:3]))
    game.stdin("1").stdin("5").stdin("R").stdout(*row(SPUN[-2:] + SPUN[:-2]))
    game.stdin("3").exit(0)


@check50.check()
def game_spin():
    """Spin reverses the mechanism"""
    start(20, 4, 0).stdout(*row(START)).stdin("2").stdout(*row(SPUN)).stdin("3").exit(0)


@check50.check()
def game_quit():
    """Quit ends the game without a win"""
    game = start(20, 4, 25).stdin("3")
    if "CONGRATULATIONS!" in game.stdout():
        raise check50.Failure("congratulated a player who quit")
    expect(0, game.exitcode)


@check50.check()
def game_win():
    """solving shows the board, congratulates and ends"""
    game = start(20, 4, 0).stdin("2").stdout(*row(SPUN))
    game.stdin("2").stdout(*row(START)).stdout("CONGRATULATIONS!").exit(0)
