"""The rules of TopSpin on plain lists: slow, and obviously right."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .boards import Board, draw

LEFT, RIGHT, SPIN = "shift_left", "shift_right", "spin"
OPERATIONS = (LEFT, RIGHT, SPIN, "is_solved")


@dataclass(frozen=True)
class Policies:
    solved: Literal["either", "any_rotation", "starts_at_one"]


class Step(NamedTuple):
    """One move, made some number of times."""

    move: str
    times: int = 1

    @property
    def side(self) -> str:
        return self.move.removeprefix("shift_")


def new_board(size: int) -> Board:
    return list(range(1, size + 1))


def after(board: Board, step: Step, spin_size: int) -> Board:
    """Return the board that results from making the step."""
    if step.move == SPIN:
        if step.times % 2 == 0:
            return board
        return board[:spin_size][::-1] + board[spin_size:]
    places = (step.times if step.move == LEFT else -step.times) % max(len(board), 1)
    return board[places:] + board[:places]


def is_turned(board: Board) -> bool:
    """Return whether the ring is in order but its smallest piece is not first: 3 4 5 1 2."""
    start = board.index(min(board)) if board else 0
    return start > 0 and board[start:] + board[:start] == sorted(board)


def is_solved(board: Board, any_rotation: bool) -> bool:
    return board == sorted(board) or (any_rotation and is_turned(board))


class InvalidTopSpinException(Exception):
    """The stand-in's exception. The student's code receives it as their own class of this name."""


class Ring:
    """A correct puzzle, used as the stand-in for either implementation."""

    def __init__(self, size: int, spin_size: int, *_students_own: object) -> None:
        if size < 1 or spin_size > size:
            raise InvalidTopSpinException("no puzzle has these sizes")
        if size > 100_000:
            raise ValueError("the stand-in holds up to 100,000 pieces")
        self.board = new_board(size)
        self.spin_size = spin_size
        self.any_rotation = False

    def shift_left(self, times: int = 1) -> None:
        self.board = after(self.board, Step(LEFT, times), self.spin_size)

    def shift_right(self, times: int = 1) -> None:
        self.board = after(self.board, Step(RIGHT, times), self.spin_size)

    def spin(self) -> None:
        self.board = after(self.board, Step(SPIN), self.spin_size)

    def is_solved(self) -> bool:
        return is_solved(self.board, self.any_rotation)

    def __str__(self) -> str:
        return draw(self.board, self.spin_size)


class MixedRing(Ring):
    """A stand-in that starts out of order, so that a game with a broken scramble can be played."""

    def __init__(self, size: int, spin_size: int, *_students_own: object) -> None:
        super().__init__(size, spin_size)
        for step in (Step(SPIN), Step(LEFT, 2), Step(SPIN), Step(LEFT, 1), Step(SPIN)):
            self.board = after(self.board, step, spin_size)
