"""The rules of TopSpin on plain lists: slow, and obviously right."""

from collections import deque
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .boards import Board, draw

LEFT, RIGHT, SPIN = MOVES = "shift_left", "shift_right", "spin"
OPERATIONS = (*MOVES, "is_solved")
OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, SPIN: SPIN}


@dataclass(frozen=True)
class Policies:
    solved: Literal["either", "any_rotation", "starts_at_one"]


class Step(NamedTuple):
    """One move, made some number of times."""

    times: int
    move: str

    @property
    def side(self) -> str:
        return self.move.removeprefix("shift_")


def left(places: int = 1) -> Step:
    return Step(places, LEFT)


def right(places: int = 1) -> Step:
    return Step(places, RIGHT)


def spin(times: int = 1) -> Step:
    return Step(times, SPIN)


def new_board(size: int) -> Board:
    return list(range(1, size + 1))


def after(board: Board, step: Step, spin_size: int = 0) -> Board:
    """Return the board that results from making the step."""
    if step.move == SPIN:
        return board[:spin_size][::-1] + board[spin_size:] if step.times % 2 else board
    places = (step.times if step.move == LEFT else -step.times) % max(len(board), 1)
    return board[places:] + board[:places]


def is_turned(board: Board) -> bool:
    """Return whether the ring is in order but its smallest piece is not first: 3 4 5 1 2."""
    start = board.index(min(board)) if board else 0
    return start > 0 and board[start:] + board[:start] == sorted(board)


def is_in_order(board: Board, any_rotation: bool = True) -> bool:
    return board == sorted(board) or (any_rotation and is_turned(board))


class InvalidTopSpinException(Exception):
    """The stand-in's exception. The student's code receives it as their own class of this name."""


class Ring:
    """A correct puzzle: the model, and the stand-in for either implementation."""

    def __init__(self, size: int, spin_size: int, *_students_own: object) -> None:
        if size < 1 or spin_size > size:
            raise InvalidTopSpinException("no puzzle has these sizes")
        if size > 100_000:
            raise ValueError("the stand-in holds up to 100,000 pieces")
        self.board = new_board(size)
        self.size, self.spin_size = size, spin_size
        self.any_rotation = False

    @property
    def board(self) -> Board:
        return list(self._pieces)

    @board.setter
    def board(self, board: Board) -> None:
        self._pieces = deque(board)

    def shift_left(self, times: int = 1) -> None:
        self._pieces.rotate(-times)

    def shift_right(self, times: int = 1) -> None:
        self._pieces.rotate(times)

    def spin(self) -> None:
        self.board = after(self.board, spin(), self.spin_size)

    def is_solved(self) -> bool:
        return is_in_order(self.board, self.any_rotation)

    def __str__(self) -> str:
        return draw(self.board, self.spin_size)


class MixedRing(Ring):
    """A stand-in that starts out of order, so that a game with a broken scramble can be played."""

    def __init__(self, size: int, spin_size: int, *_students_own: object) -> None:
        super().__init__(size, spin_size)
        for step in (spin(), left(2), spin(), left(), spin()):
            self.board = after(self.board, step, spin_size)
