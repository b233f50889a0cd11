"""The Game class: one run of a student's game, with its board."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any

from grader.api import (
    Dialogue,
    Failure,
    Program,
    RecordedCall,
    Route,
    Screen,
    describe,
    is_written,
    stand_in_for,
)

from .boards import SCREEN_END, Board, last_board_on, read_board
from .classes import Implementation
from .model import MOVES, OPERATIONS, SPIN, Ring, Step
from .prompts import MENU, SETUP


def congratulates(screen: str) -> bool:
    """Return whether the screen says "congratulations", in any letter case and spacing."""
    return "congratulations" in screen[SCREEN_END].replace(" ", "").lower()


def _has_one_text(puzzle: Implementation) -> bool:
    """Return False if the game could have asked for another text, such as `repr` to debug."""
    methods = describe(type(puzzle)).methods if is_written(type(puzzle)) else []
    return sum(method.declared == "__str__" for method in methods) == 1


class Game(Dialogue):
    def __init__(self, program: Program, size: int, spin_size: int) -> None:
        super().__init__(program, MENU)
        self.size, self.spin_size = size, spin_size
        self._opening: set[str] = set()
        # The board that was read after so many lines were typed.
        self._boards: dict[int, Board] = {}
        # The turn in which a check may have changed the stand-ins.
        self._changed_in_turn = -1

    def set_up(self, route: Route, moves: int) -> None:
        self.fill(route, size=self.size, spin_size=self.spin_size, moves=moves)
        if not self.is_over:
            self._opening = set(self.screen.split("\n"))

    def take_turn(self, step: Step, shift: Route | None = None) -> None:
        self.choose("spin" if step.move == SPIN else "shift")
        if shift and step.move != SPIN:
            self.fill(shift, count=step.times, way=step.side)
        self.skip_asides()

    def quit(self, attempt: int = 0) -> None:
        self.choose("quit")
        self.confirm(attempt)

    def asides(self) -> list[str]:
        """Also decline another game, and choose the array if the game offers both classes."""
        screen = self.program.screen
        if congratulates(screen) and self._opening and (pair := screen.yes_and_no()):
            return pair[::-1]
        if usual := super().asides():
            return usual
        recent = "\n".join(screen.rstrip().split("\n")[-5:])
        plain = re.sub(r"[\[\]()]", "", recent)
        offers_both = re.search(r"(?i)array", plain) and re.search(r"(?i)link|\bLL", plain)
        asked = screen.question().replace("numbers", "")
        if not offers_both or any(ask.is_in(asked) for ask in SETUP.asks.values()):
            return []
        keys = Screen(recent).keys_for(r"array\w*", r"link\w*|LL\w*") or []
        return [*keys[:1], *re.findall(r"(?i)\barray\b", recent)[-1:], "array", "a", "1", "A"]

    @property
    def is_over(self) -> bool:
        return self.program.ended

    @property
    def congratulated(self) -> bool:
        """Whether this turn printed the winning message, not just a mention of it."""
        lines = set(self.screen[SCREEN_END].split("\n")) - self._opening
        return any(re.search(r"CONGRATULATIONS|^\W*(?i:congratulations)", line) for line in lines)

    @property
    def calls(self) -> list[RecordedCall]:
        """The calls made after the first answer. Earlier ones may be the student's own tests."""
        return [call for call in self.program.calls if call.turn]

    @property
    def sizes_made(self) -> list[list[Any]]:
        return [call.arguments[:2] for call in self.calls if call.method == "__init__"]

    def puzzle(self) -> Implementation | None:
        """Return the puzzle being played: the one moved last, or else the one made first."""
        calls = self.calls
        moved = (call for call in reversed(calls) if call.method in MOVES)
        # A method of the student's own may be static, and then has no puzzle for its subject.
        others = (call for call in calls if call.method in ("__init__", "__str__", "is_solved"))
        subjects = (call.subject for call in chain(moved, others))
        return next((found for found in subjects if isinstance(found, Implementation)), None)

    def stand_ins(self) -> dict[Implementation, Ring]:
        """Return the stand-in of each puzzle that has one, for the caller to change."""
        self._boards.clear()
        self._changed_in_turn = self.program.turn
        puzzles = {call.subject for call in self.calls if isinstance(call.subject, Implementation)}
        return {puzzle: ring for puzzle in puzzles if (ring := stand_in_for(puzzle))}

    def board(self) -> Board:
        if self.program.turn not in self._boards:
            self._boards[self.program.turn] = self._read_board()
        return self._boards[self.program.turn]

    def _read_board(self) -> Board:
        # Prefer the puzzle object to the screen, so that a wrong display costs no move's criterion.
        board = None
        if puzzle := self.puzzle():
            with suppress(Failure):
                board = read_board(self._text_of(puzzle), self.size)
        board = board or last_board_on(self.screen, self.size)
        if board is None:
            raise self.program.crash or Failure("The game does not show the board.")
        return board

    def _text_of(self, puzzle: Implementation) -> str:
        """Return a puzzle's text. Most games have just asked for it, which spares a call."""
        last = next(call for call in reversed(self.program.calls) if call.subject is puzzle)
        is_current = last.turn == self.program.turn and last.turn != self._changed_in_turn
        is_text = last.method == "__str__" and not last.arguments and isinstance(last.result, str)
        return last.result if is_current and is_text and _has_one_text(puzzle) else str(puzzle)

    def window(self) -> int:
        """Return the spin size that the game really uses, which may not be the one it was given."""
        used = [made[1] for made in self.sizes_made if len(made) > 1 and type(made[1]) is int]
        return used[-1] if used and self.spin_size not in used else self.spin_size

    def own_screen(self) -> str:
        """Return `screen` without the debug prints made inside the puzzle's four operations."""
        parts, start = [], self.turn_start
        for call in self.program.calls:
            if call.end > call.start >= start and call.method in OPERATIONS:
                parts.append(self.program.output(start, call.start))
                start = call.end
        return "".join([*parts, self.program.output(start)])
