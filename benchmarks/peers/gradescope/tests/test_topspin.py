"""TopSpin checks for Gradescope: unittest with gradescope-utils."""

import importlib
import re
import subprocess
import sys
import unittest

from gradescope_utils.autograder_utils.decorators import weight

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
    """Import inside a test, so that one broken file does not stop the other tests."""
    return getattr(importlib.import_module(module), name)


def pieces(puzzle):
    return [int(n) for n in re.findall(r"\d+", str(puzzle))]


class PuzzleTests:
    """Run once for each implementation."""

    def setUp(self):
        self.puzzle_class = load(*self.implementation)

    @weight(2)
    def test_constructor(self):
        puzzles = [self.puzzle_class(*shape) for shape in SHAPES]
        for (size, _), puzzle in zip(SHAPES, puzzles, strict=False):
            self.assertEqual(pieces(puzzle), START[:size])

    @weight(2)
    def test_invalid(self):
        error = load("invalid_top_spin_exception", "InvalidTopSpinException")
        for shape in [(0, 0), (-1, -1), (4, 5)]:
            with self.assertRaises(error):
                self.puzzle_class(*shape)

    @weight(5)
    def test_display(self):
        for shape, expected in BOARDS.items():
            text = str(self.puzzle_class(*shape))
            self.assertEqual([line.rstrip() for line in text.strip().splitlines()], expected)

    @weight(2.5)
    def test_shift_left(self):
        for size, spin_size in SHAPES:
            puzzle, expected = self.puzzle_class(size, spin_size), START[:size]
            for _ in range(size + 1):
                puzzle.shift_left()
                expected = expected[1:] + expected[:1]
                self.assertEqual(pieces(puzzle), expected)

    @weight(2.5)
    def test_shift_right(self):
        for size, spin_size in SHAPES:
            puzzle, expected = self.puzzle_class(size, spin_size), START[:size]
            for _ in range(size + 1):
                puzzle.shift_right()
                expected = expected[-1:] + expected[:-1]
                self.assertEqual(pieces(puzzle), expected)

    @weight(7)
    def test_spin(self):
        for size, spin_size in SHAPES:
            puzzle, expected = self.puzzle_class(size, spin_size), START[:size]
            for shift, by in [(puzzle.shift_left, 1), (puzzle.shift_right, -1)]:
                for _ in range(size):
                    puzzle.spin()
                    expected[:spin_size] = reversed(expected[:spin_size])
                    self.assertEqual(pieces(puzzle), expected)
                    shift()
                    expected = expected[by:] + expected[:by]

    @weight(5)
    def test_solved(self):
        puzzle = self.puzzle_class(7, 2)
        for _ in range(7):
            self.assertTrue(puzzle.is_solved())
            puzzle.spin()
            self.assertFalse(puzzle.is_solved())
            puzzle.spin()
            puzzle.shift_left()


class TestArray(PuzzleTests, unittest.TestCase):
    implementation = ("array_top_spin", "ArrayTopSpin")


class TestLinked(PuzzleTests, unittest.TestCase):
    implementation = ("ll_top_spin", "LLTopSpin")


class TestException(unittest.TestCase):
    @weight(4)
    def test_runtime_error(self):
        """InvalidTopSpinException is a RuntimeError"""
        error = load("invalid_top_spin_exception", "InvalidTopSpinException")
        self.assertTrue(issubclass(error, RuntimeError))


class TestGame(unittest.TestCase):
    def play(self, answers):
        """Type the answers, one a line; return the output and the boards shown."""
        game = subprocess.run(
            [sys.executable, "top_spin_tester.py"],
            text=True,
            timeout=5,
            input="\n".join(answers.split()) + "\n",
            capture_output=True,
        )
        self.assertEqual(game.returncode, 0, game.stderr)
        rows = re.findall(r"\|[ \d]+\|[ \d]*", game.stdout)
        return game.stdout, [pieces(row) for row in rows]

    @weight(3)
    def test_setup(self):
        """The game builds the puzzle asked for, scrambles it and shows the menu"""
        output, boards = self.play("7 3 0 3")
        self.assertIn(BOARDS[7, 3][1], output)
        self.assertRegex(output, r"(?is)shift.*spin.*quit")
        _, boards = self.play("20 4 25 3")
        self.assertCountEqual(boards[0], START)
        self.assertNotEqual(boards[0], START)

    @weight(4)
    def test_shift(self):
        """Shift moves by the count, in the direction given"""
        _, boards = self.play("20 4 0 2 1 3 L 1 5 R 3")
        self.assertEqual(boards[2:4], [SPUN[3:] + SPUN[:3], SPUN[-2:] + SPUN[:-2]])

    @weight(3)
    def test_spin(self):
        """Spin reverses the mechanism"""
        _, boards = self.play("20 4 0 2 3")
        self.assertEqual(boards[:2], [START, SPUN])

    @weight(2)
    def test_quit(self):
        """Quit ends the game without a win"""
        output, _ = self.play("20 4 25 3")
        self.assertNotIn("CONGRATULATIONS!", output)

    @weight(5)
    def test_win(self):
        """Solving shows the board, congratulates and ends"""
        output, boards = self.play("20 4 0 2 2")
        self.assertEqual(boards, [START, SPUN, START])
        self.assertIn("CONGRATULATIONS!", output)
