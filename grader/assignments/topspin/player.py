"""The Player class, which learns how to answer one submission's game, and starts games."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from grader.api import (
    Blocked,
    CallFailed,
    Failure,
    NeedsReview,
    Program,
    explore,
    has_lost,
    run_program,
    stand_in_for,
)

from .boards import Board, last_board_on
from .classes import GAME_LEANS_ON, IMPLEMENTATIONS
from .directions import shift_answers
from .game import Game, congratulates, sizes_made
from .model import LEFT, RIGHT, SPIN, MixedRing, Step, after
from .questions import (
    COUNT,
    SETTINGS,
    WAY,
    Answer,
    asks_for_moves,
    has,
    names_the_choices,
    setup_answers,
    side_answers,
)

# A sequence of answers, one for each prompt.
Route = tuple[Answer, ...]

# Three different numbers, and not the handout's spin size, so that each can be followed to its use.
_SIZE, _SPIN_SIZE, _MOVES = 20, 5, 30
_TRIAL_SHIFTS = (Step(LEFT, 3), Step(RIGHT, 4))
_PUZZLES = tuple(IMPLEMENTATIONS.values())


class Setup(NamedTuple):
    answers: Route
    # False if the program makes its puzzle but always ends before the first turn.
    reaches_menu: bool


class Player:
    def __init__(self) -> None:
        # A broken class makes the right answers look wrong, so each set of stand-ins has its own.
        self._setups: dict[tuple[bool, ...], Setup | None] = {}
        self._shifts: dict[tuple[bool, ...], Route] = {}
        self._proven_shift: Route = ()

    def start(self, size: int = _SIZE, spin_size: int = _SPIN_SIZE, moves: int = _MOVES) -> Game:
        """Start a game that has turns to play, even if its scramble is broken."""
        mixed = dict.fromkeys(_PUZZLES, MixedRing)
        self.setup_answers()
        try:
            return self.start_as_is(size, spin_size, moves, stand_ins=mixed)
        except CallFailed:
            return self.start_as_is(size, spin_size, 0, stand_ins=mixed)

    def start_as_is(
        self, size: int, spin_size: int, moves: int, watch: Iterable[Any] = _PUZZLES, **options: Any
    ) -> Game:
        """Start a game, leaving the board as the student's own scramble makes it."""
        setup = self._setup()
        game = Game(run_program(watch=watch, **options), size, spin_size)
        game.set_up(setup.answers, moves)
        if game.program.crash and setup.reaches_menu:
            raise game.program.crash
        return game

    def setup_answers(self) -> Route:
        return self._setup().answers

    def shift_answers(self) -> Route:
        """Return the answers that shift correctly, or else those that a person would give."""
        if _stand_ins_in_use() not in self._shifts:
            self._shifts[_stand_ins_in_use()] = self._proven_shift or self._find_shift()
        return self._shifts[_stand_ins_in_use()]

    def take_turn(self, game: Game, step: Step) -> None:
        """Make a move. Call `shift_answers` before starting the game: it runs games of its own."""
        if step.move == SPIN:
            game.spin()
        else:
            game.shift(self._shifts[_stand_ins_in_use()], step)

    def _setup(self) -> Setup:
        if _stand_ins_in_use() not in self._setups:
            self._setups[_stand_ins_in_use()] = _find_setup()
        setup = self._setups[_stand_ins_in_use()]
        if setup is None:
            raise _no_menu_failure()
        return setup

    def _find_shift(self) -> Route:
        """Try answers to the Shift prompts in new games, until some make the right shift."""
        games: list[Game] = []
        tried: list[Answer] = []

        def start() -> Program:
            games.append(self.start())
            tried.clear()
            games[-1].choose_shift()
            return games[-1].program

        def candidates(program: Program, given: Route) -> list[Answer]:
            is_done = has(given, COUNT) and has(given, WAY)
            if is_done or names_the_choices(program.screen):
                return []
            return shift_answers(program.screen, given)

        def give(_program: Program, answer: Answer) -> None:
            tried.append(answer)
            games[-1].answer_for_shift(answer, _TRIAL_SHIFTS[0], may_refuse=True)

        likeliest: Route | None = None
        is_understood = False
        for _, route in explore(start, candidates, give):
            if likeliest is None:
                likeliest = tuple(tried)
                is_understood = all(answer.is_sure for answer in tried)
            with suppress(Failure):
                effects = [self._effect(route, step) for step in _TRIAL_SHIFTS]
                if all(
                    seen == after(before, step, 0)
                    for (before, seen), step in zip(effects, _TRIAL_SHIFTS, strict=True)
                ):
                    self._proven_shift = route
                    return route
                if _went_opposite_ways(effects) and not is_understood:
                    likeliest, is_understood = route, True
        if is_understood:
            return likeliest or ()
        with suppress(Failure):
            self._effect(likeliest or (), _TRIAL_SHIFTS[0])
        raise NeedsReview("The grader could not work out what to type to make a shift.")

    def _effect(self, route: Route, step: Step) -> tuple[Board, Board]:
        """Shift in a new game, and return the boards before and after."""
        game = self.start()
        before = game.board()
        game.shift(route, step)
        return before, game.board()


def _stand_ins_in_use() -> tuple[bool, ...]:
    return tuple(stand_in_for(declared) is not None for declared in GAME_LEANS_ON)


def _explore_setup(moves: int) -> Iterator[tuple[Program, Route]]:
    def candidates(program: Program, given: Route) -> list[Answer]:
        return [] if _is_at_menu(program, given) else setup_answers(program.screen, given)

    def give(program: Program, answer: Answer) -> None:
        program.type(answer.line.format(size=_SIZE, spin_size=_SPIN_SIZE, moves=moves), moves)

    return explore(partial(run_program, watch=_PUZZLES), candidates, give)


def _find_setup() -> Setup | None:
    """Return answers that lead to the menu, preferring those that make the right puzzle."""
    found = []
    # With no random moves, a game whose scramble crashes still gets to its menu.
    for moves in (_MOVES, 0):
        with suppress(CallFailed):
            for program, route in _explore_setup(moves):
                is_right = _made_right_puzzle(program, route)
                is_at_menu = _is_at_menu(program, route)
                if is_right and is_at_menu:
                    return Setup(route, reaches_menu=True)
                if is_at_menu or (is_right and program.ended):
                    found.append(Setup(route, is_at_menu))
    return max(found, key=_count_sure_answers, default=None)


def _count_sure_answers(setup: Setup) -> int:
    return sum(answer.is_sure for answer in setup.answers)


def _made_right_puzzle(program: Program, given: Route) -> bool:
    """Return whether the program took all three settings and made a puzzle of those sizes."""
    if not all(has(given, setting) for setting in SETTINGS):
        return False
    if made := sizes_made(program):
        return [_SIZE, _SPIN_SIZE] in made
    return last_board_on(program.screen, _SIZE) is not None


def _is_at_menu(program: Program, given: Route) -> bool:
    screen = program.screen
    has_puzzle = bool(program.calls or last_board_on(screen, _SIZE))
    if program.ended:
        return has_puzzle and not program.crash and congratulates(screen)
    if side_answers(screen):
        return False
    if all(has(given, setting) for setting in SETTINGS):
        return names_the_choices(screen) or (has_puzzle and not asks_for_moves(screen))
    return has_puzzle and names_the_choices(screen) and not asks_for_moves(screen)


def _no_menu_failure() -> Failure:
    """Return the failure for a game whose menu could not be reached."""
    # Run the likeliest answers once more, so that the failure has their transcript.
    program, route = next(_explore_setup(_MOVES))
    if not program.ended or (
        program.crash and route and not route[-1].is_sure and not program.calls
    ):
        return NeedsReview("The grader could not work out what to type to reach the menu.")
    if has_lost("topspin.game.setup"):
        return Blocked("The game ends before it shows its menu: see topspin.game.setup.")
    hint = None if route or program.screen else "It printed nothing. Is main ever called?"
    return program.crash or Failure("The program ended before it showed its menu.", hint=hint)


def _went_opposite_ways(effects: list[tuple[Board, Board]]) -> bool:
    """Return whether the two shifts moved in opposite directions, even if by wrong amounts."""
    ways = {
        before.index(seen[0]) < len(before) / 2
        for before, seen in effects
        if seen != before and seen[0] in before
    }
    return len(ways) == 2
