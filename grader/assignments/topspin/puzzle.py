"""The Subject and Puzzle classes, which run a student's puzzle and compare it with the model.

Each move is judged from the board seen just before it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.api import (
    Blocked,
    CallFailed,
    Failure,
    Inconclusive,
    at_fault,
    call_in_turn,
    charge,
    describe,
    restart,
    stored,
    unrecorded,
)

from .boards import Board, draw, read_board, spaced
from .classes import Implementation
from .model import LEFT, RIGHT, SPIN, Step, after, new_board
from .stored_board import BoardReader, choose_reader


@dataclass
class Subject:
    """One of the student's two implementations, and what has been learnt about it."""

    name: str
    declared: type[Implementation]
    # Whether it calls 3 4 5 1 2 solved, once it has been asked.
    any_rotation: bool | None = None

    @cached_property
    def reader(self) -> BoardReader:
        return choose_reader(self.declared)

    def method(self, name: str) -> Callable[..., Any]:
        found: Callable[..., Any] = getattr(self.declared, name)
        return found


class Puzzle:
    """One puzzle object of the student's, with the board that it last showed."""

    def __init__(self, subject: Subject, size: int, spin_size: int, alone: bool = True) -> None:
        describe(subject.declared)
        self.subject = subject
        self.size = size
        self.spin_size = spin_size
        self._reader = subject.reader
        self._history: list[Step] = []
        self._last_read_was_stored = False
        self._has_wrong_size = False
        if alone and at_fault(subject.method("__init__")):
            # The fault may be state shared with earlier puzzles, which must not count twice.
            restart()
        self.handle = subject.declared(size, spin_size)
        self.board = self._read_expecting(new_board(size)) if alone else self.read()
        self._has_wrong_size = len(self.board) != size

    def play(self, steps: Iterable[Step]) -> None:
        """Make the moves, and fail at the first one whose result differs from the model's."""
        for step in steps:
            try:
                self._make_step(step)
            except Failure as failure:
                if not isinstance(failure, Blocked) and self.may_be_damaged(besides=step.move):
                    raise Inconclusive("the constructor or another move is broken.") from None
                raise

    def read(self) -> Board:
        """Return the current board, without judging it."""
        if self._reader.trusts_text:
            return read_board(str(self.handle), self.size)
        return self._stored_board()

    def is_unchanged(self) -> bool:
        """Return whether the board is the same as before, reading it the same way as last time."""
        with suppress(CallFailed):
            board = self._stored_board() if self._last_read_was_stored else self.read()
            return board == self.board
        return False

    def after_step(self, step: Step) -> Board:
        """Make a move without judging it, and return the new board."""
        move = getattr(self.handle, step.move), step.times
        if self._reader.trusts_text:
            return read_board(call_in_turn([move, self.handle.__str__])[-1], self.size)
        call_in_turn([move])
        return self._stored_board()

    def may_be_damaged(self, besides: str = "") -> bool:
        """Return whether a fault that was already charged could explain the next failure."""
        earlier = {step.move for step in self._history} - {besides}
        return self._has_wrong_size or any(at_fault(self.subject.method(move)) for move in earlier)

    def _read_expecting(self, expected: Board) -> Board:
        """Return the current board. If the text is not as expected, find out what is to blame."""
        self._last_read_was_stored = False
        if not self._reader.trusts_text:
            return self._stored_board()
        try:
            text = str(self.handle)
        except Blocked:
            raise
        except Failure as failure:
            return self._blame_wrong_text(failure, expected, held=None)
        board = read_board(text, self.size)
        if board == expected:
            return board
        held = self._stored_board() if self._reader.read_stored else None
        # The text is believed if the storage is not as expected either, or is just as empty.
        if (held != expected) if board else (held == []):
            return board
        summary = "The text does not show the pieces that the puzzle holds."
        shown = draw(expected, self.spin_size)
        wrong = Failure(summary, expected=shown, seen=text, at=self.subject.method("__str__"))
        return self._blame_wrong_text(wrong, expected, held)

    def _make_step(self, step: Step) -> None:
        before, expected = self.board, after(self.board, step, self.spin_size)
        call_in_turn([(getattr(self.handle, step.move), step.times)])
        self._history.append(step)
        self.board = self._read_expecting(expected)
        if self.board != expected:
            raise Failure(
                f"{_STEP_NAMES[step.move]} went wrong from the board {spaced(before)}.",
                expected=spaced(expected),
                seen=spaced(self.board),
                hint=self._wrapping_hint(step) or _hint(before, step, self.board, self.spin_size),
                at=self.subject.method(step.move),
            )

    def _wrapping_hint(self, step: Step) -> str | None:
        """Return a hint if a spin goes wrong only when the window crosses the storage's end."""
        if step.move != SPIN or len(self._history) == 1 or not self._reader.trusts_text:
            return None
        wrong = set()
        with unrecorded():
            for places in range(7):
                try:
                    other = self.subject.declared(7, 3)
                    call_in_turn([(other.shift_left, places)])
                    other.spin()
                    seen = read_board(str(other), 7)
                except Failure:
                    seen = []
                if seen != after(after(new_board(7), Step(LEFT, places), 3), step, 3):
                    wrong.add(places)
        if wrong and wrong <= {5, 6}:
            return (
                "It goes wrong only when the window runs past the end "
                "of the storage. It must wrap round."
            )
        return None

    def _stored_board(self) -> Board:
        if self._reader.read_stored is None:
            raise Inconclusive("the pieces can be read neither from the text nor from the object.")
        return self._reader.read_stored(stored(self.handle), self.size)

    def _blame_wrong_text(self, failure: Failure, expected: Board, held: Board | None) -> Board:
        """Blame the last move or the display for a wrong text, and return the stored board.

        Raise the failure if the move is to blame, and Inconclusive if no board can be read.
        `held` is the stored board, if that has just been read.
        """
        display = self.subject.method("__str__")
        is_alive = not (isinstance(failure, CallFailed) and failure.problem.needs_new_worker)
        can_read_storage = is_alive and self._reader.read_stored is not None
        if self._history and not at_fault(display):
            last = self._history[-1].move
            if last == SPIN:
                if held is None and can_read_storage:
                    held = self._stored_board()
                is_move_at_fault = held != expected
            else:
                # That runs the student's code, which may change what is stored.
                held = None
                is_move_at_fault = self._shows_another_way(expected)
            if is_move_at_fault:
                failure.summary = (
                    f"{_STEP_NAMES[last]} left a board that cannot be shown. {failure.summary}"
                )
                failure.at = self.subject.method(last)
                raise failure
        if not self.may_be_damaged():
            charge(f"topspin.{self.subject.name}.display", failure)
        if not can_read_storage:
            raise Inconclusive("the board cannot be shown.")
        self._last_read_was_stored = True
        return self._stored_board() if held is None else held

    def _shows_another_way(self, board: Board) -> bool:
        """Return whether a new puzzle shows this board after the fewest shifts left, or right."""
        spins = [index for index, step in enumerate(self._history) if step.move == SPIN]
        split = spins[-1] + 1 if spins else 0
        net = sum(
            step.times if step.move == LEFT else -step.times for step in self._history[split:]
        )
        with unrecorded():
            for detour in (Step(LEFT, net % self.size), Step(RIGHT, -net % self.size)):
                with suppress(Failure):
                    other = self.subject.declared(self.size, self.spin_size)
                    for step in (*self._history[:split], detour):
                        call_in_turn([(getattr(other, step.move), step.times)])
                    if read_board(str(other), self.size) == board:
                        return True
        return False


_STEP_NAMES = {LEFT: "Shifting left", RIGHT: "Shifting right", SPIN: "Spinning"}


def _hint(before: Board, step: Step, seen: Board, spin_size: int) -> str | None:
    if seen == before:
        return "The board did not change."
    opposite = Step(RIGHT if step.move == LEFT else LEFT, step.times)
    if step.move != SPIN and seen == after(before, opposite, spin_size):
        return "The pieces went the other way. Are the two directions swapped?"
    return None
