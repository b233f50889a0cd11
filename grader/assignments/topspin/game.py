"""One game in progress: its turns, and its board."""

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
from .questions import CHOICES, Answer, aside, names_the_choices, without_title

_MOST_ASIDES = 4


class Refused(Failure):
    """The program asked again instead of taking an answer."""


def congratulates(screen: str) -> bool:
    """Find the message however it is written."""
    return "congratulations" in screen[-20_000:].replace(" ", "").lower()


def calls_of_the_game(program: Program) -> list[RecordedCall]:
    """Leave out what ran before the first question, such as a test below a class."""
    return [call for call in program.calls if call.turn]


def puzzle_in_play(program: Program) -> Implementation | None:
    """Give the puzzle in play: the one moved last, or else made first. Others are only shown."""
    calls = [
        call for call in calls_of_the_game(program) if isinstance(call.subject, Implementation)
    ]
    moved = (call for call in reversed(calls) if call.method in (LEFT, RIGHT, SPIN))
    # A method of the student's own may be static, and then has no puzzle for its subject.
    others = (call for call in calls if call.method in ("__init__", "__str__", "is_solved"))
    call = next(chain(moved, others), None)
    return call.subject if call else None


def sizes_made(program: Program) -> list[list[Any]]:
    return [call.arguments[:2] for call in calls_of_the_game(program) if call.method == "__init__"]


class Game:
    def __init__(self, program: Program, size: int, spin_size: int) -> None:
        self.program = program
        self.size = size
        self.spin_size = spin_size
        self._turn_start = 0
        self._keys = ["1", "2", "3"]
        self._opening: set[str] = set()
        self._menu_question = ""

    def set_up(self, answers: tuple[Answer, ...], moves: int) -> None:
        for answer in answers:
            line = answer.line.format(size=self.size, spin_size=self.spin_size, moves=moves)
            self._answer(line, steps=moves, is_aside=line == answer.line)
            if self.program.ended:
                break
        self._pass_asides()
        if not self.is_over:
            self._opening = set(self.screen.split("\n"))
            self._menu_question = self.screen.question()
        # A menu that is numbered wrongly is followed all the same, so that it costs only itself.
        self._keys = without_title(self.screen).keys_for(*CHOICES) or self._keys

    @property
    def screen(self) -> Screen:
        """All that was printed since the last answer that the handout calls for."""
        return self.program.output(self._turn_start)

    def own_screen(self) -> str:
        """The same, less the debug prints inside the puzzle's four operations."""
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
        """Tell the message from a mention of it, in the instructions or in a farewell."""
        lines = set(self.screen[-20_000:].split("\n")) - self._opening
        return any(re.search(r"CONGRATULATIONS|^\W*(?i:congratulations)", each) for each in lines)

    def board(self) -> Board:
        """Ask the game's own puzzle, so that a board shown wrongly costs the menu and no move."""
        puzzle = puzzle_in_play(self.program)
        board = None
        if puzzle:
            with suppress(Failure):
                board = read_board(str(puzzle), self.size)
        board = board or last_board_on(self.screen, self.size)
        if board is None:
            raise self.program.crash or Failure("The board is nowhere to be seen.")
        return board

    def window(self) -> int:
        """Give the spin size of the puzzle in play, which a faulty setup may have got wrong."""
        used = [made[1] for made in sizes_made(self.program) if made[1:] and type(made[1]) is int]
        return used[-1] if used and self.spin_size not in used else self.spin_size

    def choose_shift(self) -> None:
        self._choose(self._keys[0])

    def shift(self, answers: tuple[Answer, ...], step: Step) -> None:
        self.choose_shift()
        for answer in answers:
            if not self.is_over:
                self.answer_for_shift(answer, step)
        self._pass_asides()

    def answer_for_shift(self, answer: Answer, step: Step, may_refuse: bool = False) -> None:
        line = answer.line.format(count=step.times, way=answer.sides[step.move != LEFT])
        self._answer(line, is_aside=line == answer.line, may_refuse=may_refuse)

    def spin(self) -> None:
        self._choose(self._keys[1])
        self._pass_asides()

    def quit(self, guess: int = 0) -> None:
        """Choose Quit. If something unknown is asked next, give the guess of this rank."""
        self._choose(self._keys[2])
        self._pass_asides()
        screen = self.program.screen
        if not (
            self.is_over or names_the_choices(screen) or screen.question() == self._menu_question
        ):
            self._answer([*screen.offered()[:2], "", "y", "yes", "1"][guess], is_aside=True)
            self._pass_asides()

    def _choose(self, key: str) -> None:
        if self.is_over:
            raise self.program.crash or Failure("The game ended before this turn could be played.")
        self._answer(key, may_refuse=True)

    def _answer(
        self, line: str, steps: int = 0, is_aside: bool = False, may_refuse: bool = False
    ) -> None:
        before = self.program.screen
        if not is_aside:
            self._turn_start = self.program.position
        self.program.type(line, steps)
        if not (may_refuse or is_aside or self.is_over) and self.program.screen.asks_again(before):
            raise Refused(f"The program would not take the answer {line}.")

    def _pass_asides(self) -> None:
        for _ in range(_MOST_ASIDES):
            screen = self.program.screen
            answers = [] if self.is_over else [each.line for each in aside(screen)]
            # Whatever is offered after a win, in whatever language, it is another game.
            declined = screen.yes_and_no()[1:] if congratulates(screen) and self._opening else []
            if answers:
                self._answer((declined or answers)[0], is_aside=True)
