"""The Game class, which plays turns in a student's running program and reads its board."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any

from grader.api import (
    Failure,
    Program,
    RecordedCall,
    Screen,
)

from .boards import Board, last_board_on, read_board
from .classes import Implementation
from .model import LEFT, OPERATIONS, RIGHT, SPIN, Step
from .questions import CHOICES, Answer, names_the_choices, side_answers, without_title

_MOST_SIDE_QUESTIONS = 4


class Refused(Failure):
    """Raised when the program asks again instead of accepting an answer."""


def congratulates(screen: str) -> bool:
    """Return whether the screen says "congratulations", in any letter case and spacing."""
    return "congratulations" in screen[-20_000:].replace(" ", "").lower()


def calls_of_the_game(program: Program) -> list[RecordedCall]:
    """Return the calls made after the first answer. Earlier ones may be the student's own tests."""
    return [call for call in program.calls if call.turn]


def puzzle_in_play(program: Program) -> Implementation | None:
    """Return the puzzle being played: the one moved last, or else the one made first."""
    calls = [
        call for call in calls_of_the_game(program) if isinstance(call.subject, Implementation)
    ]
    moved = (call for call in reversed(calls) if call.method in (LEFT, RIGHT, SPIN))
    # A method of the student's own may be static, and then has no puzzle for its subject.
    others = (call for call in calls if call.method in ("__init__", "__str__", "is_solved"))
    call = next(chain(moved, others), None)
    return call.subject if call else None


def sizes_made(program: Program) -> list[list[Any]]:
    """Return the size and the spin size of each puzzle that the game has made."""
    return [call.arguments[:2] for call in calls_of_the_game(program) if call.method == "__init__"]


class Game:
    """One run of the student's game."""

    def __init__(self, program: Program, size: int, spin_size: int) -> None:
        self.program = program
        self.size = size
        self.spin_size = spin_size
        self._turn_start = 0
        self._keys = ["1", "2", "3"]
        self._opening: set[str] = set()
        self._menu_question = ""

    def set_up(self, answers: tuple[Answer, ...], moves: int) -> None:
        """Answer the opening questions, and read the keys of the menu."""
        for answer in answers:
            line = answer.line.format(size=self.size, spin_size=self.spin_size, moves=moves)
            self._answer(line, steps=moves, is_side_answer=line == answer.line)
            if self.program.ended:
                break
        self._answer_side_questions()
        if not self.is_over:
            self._opening = set(self.screen.split("\n"))
            self._menu_question = self.screen.question()
        # Follow a wrongly numbered menu too, so that it costs only the menu's criterion.
        self._keys = without_title(self.screen).keys_for(*CHOICES) or self._keys

    @property
    def screen(self) -> Screen:
        """All that was printed since the last answer that the handout calls for."""
        return self.program.output(self._turn_start)

    def own_screen(self) -> str:
        """Return `screen` without the debug prints made inside the puzzle's four operations."""
        parts: list[str] = []
        start = self._turn_start
        for call in self.program.calls:
            if call.end > call.start >= start and call.method in OPERATIONS:
                parts.append(self.program.output(start, call.start))
                start = call.end
        return "".join([*parts, self.program.output(start)])

    @property
    def is_over(self) -> bool:
        return self.program.ended

    @property
    def congratulated(self) -> bool:
        """Whether this turn printed the winning message, not just a mention of it."""
        lines = set(self.screen[-20_000:].split("\n")) - self._opening
        return any(re.search(r"CONGRATULATIONS|^\W*(?i:congratulations)", line) for line in lines)

    def board(self) -> Board:
        """Return the current board."""
        # Prefer the puzzle object to the screen, so that a wrong display costs no move's criterion.
        puzzle = puzzle_in_play(self.program)
        board = None
        if puzzle:
            with suppress(Failure):
                board = read_board(str(puzzle), self.size)
        board = board or last_board_on(self.screen, self.size)
        if board is None:
            raise self.program.crash or Failure("The game does not show the board.")
        return board

    def window(self) -> int:
        """Return the spin size that the game really uses, which may not be the one it was given."""
        used = [
            sizes[1]
            for sizes in sizes_made(self.program)
            if len(sizes) > 1 and type(sizes[1]) is int
        ]
        if used and self.spin_size not in used:
            return used[-1]
        return self.spin_size

    def choose_shift(self) -> None:
        self._choose(self._keys[0])

    def shift(self, answers: tuple[Answer, ...], step: Step) -> None:
        self.choose_shift()
        for answer in answers:
            if not self.is_over:
                self.answer_for_shift(answer, step)
        self._answer_side_questions()

    def answer_for_shift(self, answer: Answer, step: Step, may_refuse: bool = False) -> None:
        left, right = answer.sides
        line = answer.line.format(count=step.times, way=left if step.move == LEFT else right)
        self._answer(line, is_side_answer=line == answer.line, may_refuse=may_refuse)

    def spin(self) -> None:
        self._choose(self._keys[1])
        self._answer_side_questions()

    def quit(self, guess: int = 0) -> None:
        """Choose Quit. If an unknown question follows, answer with guess number `guess`."""
        self._choose(self._keys[2])
        self._answer_side_questions()
        screen = self.program.screen
        if not (
            self.is_over or names_the_choices(screen) or screen.question() == self._menu_question
        ):
            guesses = [*screen.offered()[:2], "", "y", "yes", "1"]
            self._answer(guesses[guess], is_side_answer=True)
            self._answer_side_questions()

    def _choose(self, key: str) -> None:
        if self.is_over:
            raise self.program.crash or Failure("The game ended before this turn could be played.")
        self._answer(key, may_refuse=True)

    def _answer(
        self, line: str, steps: int = 0, is_side_answer: bool = False, may_refuse: bool = False
    ) -> None:
        before = self.program.screen
        if not is_side_answer:
            self._turn_start = self.program.position
        self.program.type(line, steps)
        if may_refuse or is_side_answer or self.is_over:
            return
        if self.program.screen.asks_again(before):
            raise Refused(f"The program did not accept the answer {line}.")

    def _answer_side_questions(self) -> None:
        """Answer questions that the handout does not call for, such as "Press Enter"."""
        for _ in range(_MOST_SIDE_QUESTIONS):
            if self.is_over:
                return
            screen = self.program.screen
            answers = side_answers(screen)
            if not answers:
                return
            line = answers[0].line
            # A yes-or-no question after a win offers another game, in whatever language.
            if congratulates(screen) and self._opening and (pair := screen.yes_and_no()):
                line = pair[1]
            self._answer(line, is_side_answer=True)
