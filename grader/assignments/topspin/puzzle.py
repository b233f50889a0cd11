"""Makes a student's puzzles, each with an observer that reads its board."""

from contextlib import suppress
from functools import cached_property

from grader.api import (
    CallFailed,
    Failure,
    Observer,
    at_fault,
    call_in_turn,
    describe,
    expect_like_model,
    restart,
    stored,
    unrecorded,
)

from .boards import HANDOUT_SIZES, Board, read_board, spaced
from .classes import Implementation
from .model import LEFT, RIGHT, SPIN, Ring, Step, after, left, new_board, right, spin
from .stored_board import Reader, choose_reader, is_flawless, printed_boards
from .strategies import Play


class Subject:
    """One of the student's two implementations, and what has been learnt about it."""

    def __init__(self, name: str, declared: type[Implementation]) -> None:
        self.name = name
        self.declared = declared
        # Whether it calls 3 4 5 1 2 solved, once it has been asked.
        self.any_rotation: bool | None = None
        self.trusts_text = True
        self._printed = printed_boards(declared)
        self._rejected: set[tuple[int, int]] = set()

    @cached_property
    def reader(self) -> Reader | None:
        """How to read the stored board. A right class is never asked."""
        with unrecorded():
            reader, self.trusts_text = choose_reader(self.declared, self._printed)
        return reader

    def prepare(self) -> None:
        """Find a faulty class's reader before a check, whose puzzles the trial might disturb."""
        is_faulty = at_fault(self.declared.__init__) or not is_flawless(self._printed)
        if is_faulty and "reader" not in vars(self):
            restart()
            _ = self.reader
            restart()

    def new(self, size: int, spin_size: int) -> tuple[Implementation, "BoardObserver"]:
        describe(self.declared)
        puzzle = self.declared(size, spin_size)
        return puzzle, BoardObserver(self, puzzle, size, spin_size)

    def new_for(self, play: Play) -> tuple[Implementation, "BoardObserver"]:
        """Return a new puzzle. If a faulty constructor rejects the play's sizes, try others."""
        # With wrong text too, the board of another size could not be read.
        if not at_fault(self.declared.__init__) or at_fault(self.declared.__str__):
            return self.new(play.size, play.spin_size)
        for sizes in ((play.size, play.spin_size), HANDOUT_SIZES):
            if sizes in self._rejected:
                continue
            try:
                return self.new(*sizes)
            except CallFailed as failure:
                if failure.problem.needs_new_worker:
                    raise
            self._rejected.add(sizes)
            restart()
        return self.new(play.size, play.size)

    def after(self, play: Play) -> tuple[Implementation, "BoardObserver"]:
        """Return a new puzzle once it has made the play's moves, each as the model does."""
        puzzle, board = self.new_for(play)
        expect_like_model(puzzle, Ring(*board.sizes), play.steps, observe=board)
        return puzzle, board

    def shown_after(self, play: Play) -> Board | None:
        """Return the board in the text of another puzzle after a play, or None if that fails."""
        with unrecorded(), suppress(Failure):
            puzzle = self.declared(play.size, play.spin_size)
            call_in_turn((getattr(puzzle, step.move), step.times) for step in play.steps)
            return read_board(str(puzzle), play.size)
        return None

    @cached_property
    def shift_hint(self) -> str | None:
        boards = [self.shown_after(Play(5, 1, [way])) or [] for way in (left(), right())]
        return direction_hint([(new_board(5), board) for board in boards], 1, 1)

    @cached_property
    def spin_hint(self) -> str | None:
        wrong = {
            places
            for places in range(7)
            if self.shown_after(Play(7, 3, [left(places), spin()]))
            != after(after(new_board(7), left(places)), spin(), 3)
        }
        if wrong and wrong <= {5, 6}:
            return (
                "It goes wrong when the window passes the end of the storage. It must wrap round."
            )
        return None


class BoardObserver(Observer):
    def __init__(self, subject: Subject, puzzle: Implementation, size: int, spin_size: int) -> None:
        super().__init__(puzzle.__str__, "board", criterion=f"topspin.{subject.name}.display")
        self.trusts_method = subject.trusts_text
        self._subject, self._puzzle = subject, puzzle
        self.sizes, self._size = (size, spin_size), size

    def read(self, answer: str) -> Board | None:
        return read_board(answer, self._size) or None

    def stored(self) -> Board | None:
        reader = self._subject.reader
        return reader(stored(self._puzzle), self._size) if reader else None

    def show(self, state: Board | None) -> str:
        return spaced(state or []) or "no pieces"

    def blames_last_step(self, expected: Board, held: Board | None) -> bool:
        """A shift is at fault if the same board shows after the fewest shifts left, or right."""
        if self.history[-1][-1] not in (LEFT, RIGHT):
            return held != expected
        steps, net = [step for step in self.history if isinstance(step, Step)], 0
        while steps and steps[-1].move != SPIN:
            times, move = steps.pop()
            net += times if move == LEFT else -times
        detours = (left(net % self._size), right(-net % self._size))
        plays = (Play(*self.sizes, [*steps, detour]) for detour in detours)
        return expected in map(self._subject.shown_after, plays)

    def hint(self, before: Board, seen: Board) -> str | None:
        step = self.history[-1]
        hint = "The board did not change." if seen == before else None
        if not (isinstance(step, Step) and self.trusts_method):
            return hint
        method = describe(self._subject.declared).method(step.move)
        if method and method.abstract:
            return f"{self._subject.declared.__name__} has no {method.name} of its own."
        if step.move == SPIN:
            return self._subject.spin_hint or hint
        return hint or self._subject.shift_hint


def direction_hint(effects: list[tuple[Board, Board]], to_left: int, to_right: int) -> str | None:
    """Return a hint, given the boards before and after a shift left, and a shift right."""
    sides = [
        next((way.side for way in (left(places), right(places)) if after(before, way) == seen), "")
        for (before, seen), places in zip(effects, (to_left, to_right), strict=True)
    ]
    if sides == ["right", "left"]:
        return "Left and right are swapped."
    if sides[0] and sides[0] == sides[1]:
        return f"Both directions move the pieces to the {sides[0]}."
    return None
