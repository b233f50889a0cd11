"""One game in progress: its turns, and its board."""

from contextlib import suppress
from typing import Any

from grader.api import Failure, Program, keys_for, was_refused

from .boards import Board, last_board_on, read_board
from .classes import Implementation
from .model import LEFT, Step
from .questions import CHOICES, Answer, aside, without_title

_MOST_ASIDES = 4


class Refused(Failure):
    """The program asked again instead of taking an answer."""


def congratulates(screen: str) -> bool:
    return "congratulations" in screen[-20_000:].replace(" ", "").lower()


def latest_puzzle(program: Program) -> Implementation | None:
    """Give the puzzle that the program made, moved or showed last."""
    subjects = (call.subject for call in reversed(program.calls))
    return next((each for each in subjects if isinstance(each, Implementation)), None)


def sizes_made(program: Program) -> list[list[Any]]:
    return [call.arguments[:2] for call in program.calls if call.method == "__init__"]


class Game:
    def __init__(self, program: Program, size: int, spin_size: int) -> None:
        self.program = program
        self.size = size
        self.spin_size = spin_size
        # All that was printed since the last answer that the handout calls for.
        self.screen = program.screen
        self._keys = ["1", "2", "3"]

    def set_up(self, answers: tuple[Answer, ...], moves: int) -> None:
        for answer in answers:
            line = answer.line.format(size=self.size, spin_size=self.spin_size, moves=moves)
            self._answer(line, steps=moves, is_aside=line == answer.line)
            if self.program.ended:
                break
        self._pass_asides()
        # A menu that is numbered wrongly is followed all the same, so that it costs only itself.
        self._keys = keys_for(without_title(self.screen), CHOICES) or self._keys

    @property
    def is_over(self) -> bool:
        return self.program.ended

    @property
    def congratulated(self) -> bool:
        return congratulates(self.screen)

    def board(self) -> Board:
        """Ask the game's own puzzle, so that a board shown wrongly costs the menu and no move."""
        puzzle = latest_puzzle(self.program)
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

    def quit(self) -> None:
        self._choose(self._keys[2])
        self._pass_asides()

    def _choose(self, key: str) -> None:
        if self.is_over:
            raise self.program.crash or Failure("The game ended before this turn could be played.")
        self._answer(key, may_refuse=True)

    def _answer(
        self, line: str, steps: int = 0, is_aside: bool = False, may_refuse: bool = False
    ) -> None:
        before = self.program.screen
        self.program.type(line, steps)
        self.screen = (self.screen if is_aside else "") + self.program.screen
        if not (may_refuse or is_aside or self.is_over) and was_refused(
            before, self.program.screen
        ):
            raise Refused(f"The program would not take the answer {line}.")

    def _pass_asides(self) -> None:
        for _ in range(_MOST_ASIDES):
            answers = [] if self.is_over else aside(self.program.screen)
            if answers:
                self._answer(answers[0].line, is_aside=True)
