"""Learns how one submission's game wants to be answered, and starts games of it."""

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
    aside,
    asks_for_moves,
    has,
    names_the_choices,
    setup_answers,
)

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
        setup = self._setup()
        game = Game(run_program(watch=watch, **options), size, spin_size)
        game.set_up(setup.answers, moves)
        if game.program.crash and setup.reaches_menu:
            raise game.program.crash
        return game

    def setup_answers(self) -> Route:
        return self._setup().answers

    def shift_answers(self) -> Route:
        """Find the answers that shift rightly, or else those that a person would give."""
        if _stand_ins() not in self._shifts:
            self._shifts[_stand_ins()] = self._proven_shift or self._find_shift()
        return self._shifts[_stand_ins()]

    def take_turn(self, game: Game, step: Step) -> None:
        """Make a move. Learning to shift takes games of its own, so do that before starting one."""
        if step.move == SPIN:
            game.spin()
        else:
            game.shift(self._shifts[_stand_ins()], step)

    def _setup(self) -> Setup:
        if _stand_ins() not in self._setups:
            self._setups[_stand_ins()] = _find_setup()
        setup = self._setups[_stand_ins()]
        if setup is None:
            raise _why_there_is_no_menu()
        return setup

    def _find_shift(self) -> Route:
        games: list[Game] = []
        tried: list[Answer] = []

        def start() -> Program:
            games.append(self.start())
            tried.clear()
            games[-1].choose_shift()
            return games[-1].program

        def candidates(program: Program, given: Route) -> list[Answer]:
            done = has(given, COUNT) and has(given, WAY)
            return (
                []
                if done or names_the_choices(program.screen)
                else shift_answers(program.screen, given)
            )

        def give(_program: Program, answer: Answer) -> None:
            tried.append(answer)
            games[-1].answer_for_shift(answer, _TRIAL_SHIFTS[0], may_refuse=True)

        likeliest: Route | None = None
        is_understood = False
        for _, route in explore(start, candidates, give):
            if likeliest is None:
                likeliest, is_understood = tuple(tried), all(each.is_sure for each in tried)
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
        game = self.start()
        before = game.board()
        game.shift(route, step)
        return before, game.board()


def _stand_ins() -> tuple[bool, ...]:
    return tuple(stand_in_for(each) is not None for each in GAME_LEANS_ON)


def _explore_setup(moves: int) -> Iterator[tuple[Program, Route]]:
    def candidates(program: Program, given: Route) -> list[Answer]:
        return [] if _is_at_menu(program, given) else setup_answers(program.screen, given)

    def give(program: Program, answer: Answer) -> None:
        program.type(answer.line.format(size=_SIZE, spin_size=_SPIN_SIZE, moves=moves), moves)

    return explore(partial(run_program, watch=_PUZZLES), candidates, give)


def _find_setup() -> Setup | None:
    """Find answers that lead to the menu, if possible with the puzzle that they ask for."""
    found = []
    # With no random moves, a game whose scramble crashes still gets to its menu.
    for moves in (_MOVES, 0):
        with suppress(CallFailed):
            for program, route in _explore_setup(moves):
                made = sizes_made(program)
                is_right = all(has(route, setting) for setting in SETTINGS) and (
                    [_SIZE, _SPIN_SIZE] in made if made else last_board_on(program.screen, _SIZE)
                )
                is_at_menu = _is_at_menu(program, route)
                if is_right and is_at_menu:
                    return Setup(route, reaches_menu=True)
                if is_at_menu or (is_right and program.ended):
                    found.append(Setup(route, is_at_menu))
    return max(found, key=lambda setup: sum(each.is_sure for each in setup.answers), default=None)


def _is_at_menu(program: Program, given: Route) -> bool:
    screen = program.screen
    has_puzzle = bool(program.calls or last_board_on(screen, _SIZE))
    if program.ended:
        return has_puzzle and not program.crash and congratulates(screen)
    if aside(screen):
        return False
    if all(has(given, setting) for setting in SETTINGS):
        return names_the_choices(screen) or (has_puzzle and not asks_for_moves(screen))
    return has_puzzle and names_the_choices(screen) and not asks_for_moves(screen)


def _why_there_is_no_menu() -> Failure:
    """Run the likeliest answers once more, so that the failure has their transcript."""
    program, route = next(_explore_setup(_MOVES))
    if not program.ended or (
        program.crash and route and not route[-1].is_sure and not program.calls
    ):
        return NeedsReview("The grader could not find its way through the questions to the menu.")
    if has_lost("topspin.game.setup"):
        return Blocked("The game ends before it shows its menu: see topspin.game.setup.")
    hint = None if route or program.screen else "It printed nothing. Is main ever called?"
    return program.crash or Failure("The program ended before it showed its menu.", hint=hint)


def _went_opposite_ways(effects: list[tuple[Board, Board]]) -> bool:
    """Tell that the program knows the two answers apart, even if it then shifts wrongly."""
    ways = {
        before.index(seen[0]) < len(before) / 2
        for before, seen in effects
        if seen != before and seen[0] in before
    }
    return len(ways) == 2
