"""Learns how to answer a submission's game, and starts games."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from grader.api import (
    Blocked,
    CallFailed,
    Failure,
    NeedsReview,
    Rating,
    Route,
    has_lost,
    run_program,
)

from .boards import Board, last_board_on, spaced
from .classes import PUZZLES
from .game import Game, congratulates
from .model import MixedRing, Step, after, left, right
from .prompts import SETUP, SHIFT

# Three different numbers, and not the handout's spin size, so that each can be followed to its use.
SIZE, SPIN_SIZE, MOVES = 20, 5, 30
# Enough to mix a board. Each is recorded, so more would slow every game.
FEW_MOVES = 9
_TRIAL_SHIFTS = (left(3), right(4))


def start(size: int = SIZE, spin_size: int = SPIN_SIZE, moves: int = FEW_MOVES) -> Game:
    """Start a game that has turns to play, even if its scramble is broken."""
    mixed = dict.fromkeys(PUZZLES, MixedRing)
    setup_route()
    try:
        return start_as_is(size, spin_size, moves, stand_ins=mixed)
    except CallFailed:
        return start_as_is(size, spin_size, 0, stand_ins=mixed)


def start_as_is(
    size: int, spin_size: int, moves: int, watch: Iterable[Any] = PUZZLES, **options: Any
) -> Game:
    """Start a game, leaving the board as the student's own scramble makes it."""
    route = setup_route()
    game = Game(run_program(watch=watch, **options), size, spin_size)
    game.set_up(route, moves)
    # A game that always crashes after it has made its puzzle loses only what comes after that.
    if game.program.crash and not route.crashed:
        raise game.program.crash
    if route.rating != "works" and not game.is_over and len(game.board()) < 3 < size:
        # No move can go wrong on such a board, so every check would pass.
        raise Failure(f"The game should make a puzzle of {size} pieces.", seen=spaced(game.board()))
    return game


def setup_route() -> Route:
    """Return the answers that lead to the menu, preferring those that make the right puzzle."""
    # With no random moves, a game whose scramble crashes still gets to its menu.
    trials = [{"size": SIZE, "spin_size": SPIN_SIZE, "moves": moves} for moves in (MOVES, 0)]
    route = SETUP.learn(_unanswered_game, trials, _rate_setup, _is_past_setup)
    if route.rating == "no":
        raise _no_menu_failure(route)
    return route


def _unanswered_game() -> Game:
    return Game(run_program(watch=PUZZLES), SIZE, SPIN_SIZE)


def _rate_setup(game: Game, route: Route) -> Rating:
    made = game.sizes_made
    is_right = [SIZE, SPIN_SIZE] in made if made else last_board_on(game.program.screen, SIZE)
    if _is_past_setup(game, route):
        return "works" if is_right and route.is_complete else "meant"
    return "meant" if is_right and route.is_complete and game.is_over else "no"


def _is_past_setup(game: Game, route: Route) -> bool:
    program = game.program
    has_puzzle = bool(program.calls or last_board_on(program.screen, SIZE))
    if game.is_over:
        return has_puzzle and not program.crash and congratulates(program.screen)
    asks_for_moves = re.search(
        r"(?i)random|scrambl|shuffl|\bmix|how many", program.screen.question()
    )
    signs = [route.is_complete, game.is_at_menu, has_puzzle and not asks_for_moves]
    return not game.asides() and sum(signs) >= 2


def _no_menu_failure(likeliest: Route) -> Failure:
    # Give the likeliest answers once more, so that the failure has their transcript.
    game = _unanswered_game()
    with suppress(Failure):
        game.set_up(likeliest, MOVES)
    program = game.program
    crashed_on_a_guess = program.crash and likeliest.ends_in_a_guess and not program.calls
    if crashed_on_a_guess or not game.is_over:
        return NeedsReview("The grader could not work out what to type to reach the menu.")
    if has_lost("topspin.game.setup"):
        return Blocked("The game ends before it shows its menu: see topspin.game.setup.")
    hint = None if program.output() else "It printed nothing. Is main ever called?"
    return program.crash or Failure("The program ended before it showed its menu.", hint=hint)


def shift_route() -> Route:
    """Return the answers that make the right shift, or else those that a person would give."""
    starts: list[Board] = []

    def choose_shift() -> Game:
        game = start()
        starts.append(game.board())
        game.choose("shift")
        return game

    def rate(game: Game, route: Route) -> Rating:
        with suppress(Failure):
            game.skip_asides()
            first = starts[-1], game.board()
            # A guess, or a shift that went wrong, may have left the game in any state.
            goes_on = route.is_sure and _is_effect_of(_TRIAL_SHIFTS[0], first) and not game.is_over
            effects = [first, effect_of(route, _TRIAL_SHIFTS[1], game if goes_on else None)]
            if all(map(_is_effect_of, _TRIAL_SHIFTS, effects)):
                return "works"
            if _went_opposite_ways(effects):
                return "meant"
        return "meant" if len(starts) == 1 and route.is_sure else "no"

    route = SHIFT.learn(choose_shift, [{"count": 3, "way": "left"}], rate)
    if route.rating == "no":
        with suppress(Failure):
            effect_of(route, _TRIAL_SHIFTS[0])
        raise NeedsReview("The grader could not work out what to type to make a shift.")
    return route


def effect_of(route: Route, step: Step, game: Game | None = None) -> tuple[Board, Board]:
    """Shift in a game, by default a new one, and return the boards before and after."""
    game = game or start()
    before = game.board()
    game.take_turn(step, route)
    return before, game.board()


def _is_effect_of(step: Step, effect: tuple[Board, Board]) -> bool:
    return after(effect[0], step) == effect[1]


def _went_opposite_ways(effects: list[tuple[Board, Board]]) -> bool:
    """Return whether two shifts moved in opposite directions, even if by wrong amounts."""
    moved = [(before, seen) for before, seen in effects if seen != before and seen[0] in before]
    return len({before.index(seen[0]) < len(before) / 2 for before, seen in moved}) == 2
