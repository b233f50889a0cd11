"""Checks of the game's opening questions, its menu and its three choices."""

import re
from contextlib import suppress

from grader.api import Failure, Refused, Route, criterion, note, shrinks_to

from .boards import HANDOUT_SIZES, SCREEN_END, Board, last_board_on, numbers_in, shows, spaced
from .classes import GAME_LEANS_ON
from .game import Game
from .model import SPIN, Step, after, left, new_board, right, spin
from .player import SIZE, effect_of, setup_route, shift_route, start
from .prompts import MENU
from .puzzle import direction_hint

SMALL = 7
# At the handout's size, a game could count on there being twenty pieces.
NOT_TWENTY = 17
QUIT_ATTEMPTS = 4
SETTINGS = {"size": "size", "spin_size": "spin size", "moves": "random moves"}


@criterion("topspin.game.setup", leans_on=GAME_LEANS_ON)
def test_it_asks_size_spin_size_and_moves_and_shows_that_puzzle() -> None:
    if (asked := setup_route().fields) != list(SETTINGS):
        questions = start().program.questions
        raise Failure(
            "The game should start by asking for three numbers, in the handout's order.",
            expected=", ".join(SETTINGS.values()),
            seen=", ".join(SETTINGS[name] for name in asked) or "no question",
            at=next(iter(questions), None),
        )
    for size, spin_size in ((7, 3), (4, 4), (33, 2)):
        game = start(size, spin_size)
        if game.sizes_made and [size, spin_size] not in game.sizes_made:
            raise Failure(
                "The game made a different puzzle from the one asked for.",
                expected=f"size {size} and spin size {spin_size}",
                seen=f"a puzzle made from {game.sizes_made[-1]}",
                at=game.program.questions[0],
            )
        board = game.board()
        if sorted(board) != new_board(size):
            raise Failure(f"The board should hold the pieces 1 to {size}.", seen=spaced(board))


@criterion("topspin.game.menu", leans_on=GAME_LEANS_ON)
@shrinks_to(size=SMALL)
def test_the_board_and_the_choices_are_shown_before_every_turn(size: int = SIZE) -> None:
    steps, shift = [spin(), spin()], None
    # A move that fails or ends the game is charged elsewhere, and leaves no menu to look at.
    with suppress(Failure):
        shift = shift_route()
        steps += [left(2), right(1), spin()]
    game = start(size)
    if game.is_over:
        raise game.program.crash or Failure("The game ended before it showed its menu.")
    expect_menu(game)
    for step in steps:
        game = start(size) if game.is_over else game
        try:
            game.take_turn(step, shift)
        except Refused:
            return
        if not game.is_over:
            expect_menu(game)


def expect_menu(game: Game) -> None:
    if not shows(game.own_screen(), board := game.board()):
        shown = last_board_on(game.own_screen(), game.size)
        summary = "The current board should be shown before every turn."
        seen = spaced(shown or []) or "no board"
        raise Failure(summary, expected=spaced(board), seen=seen, at=game.program.questions[-1])
    if not MENU.is_numbered_on(game.screen):
        summary = "The choices 1 Shift, 2 Spin and 3 Quit should be shown before every turn."
        raise Failure(summary, at=game.program.questions[-1])


@criterion("topspin.game.shift", leans_on=GAME_LEANS_ON)
@shrinks_to(size=SMALL, counts=(2, 1))
def test_shift_asks_for_a_count_and_a_direction_and_shifts(
    size: int = NOT_TWENTY, counts: tuple[int, ...] = (3, 1, 2, 16, 23)
) -> None:
    shift, hint = shift_route(), None
    if shift.rating != "works":
        with suppress(Failure):
            hint = direction_hint([effect_of(shift, left(3)), effect_of(shift, right(4))], 3, 4)
    game = start(size)
    for step in (way(places) for places in counts for way in (left, right)):
        game = start(size) if game.is_over else game
        before = game.board()
        try:
            game.take_turn(step, shift)
        except Refused:
            if step.times < size:
                raise
        if step.times >= size and game.board() == before and not game.program.crash:
            # More than once round is a count that a careful program may turn down.
            return
        expect_move(game, before, step, shift, hint)


@criterion("topspin.game.spin", leans_on=GAME_LEANS_ON)
@shrinks_to(shapes=((SMALL, 3),))
def test_spin_spins(shapes: tuple[tuple[int, int], ...] = ((20, 5), HANDOUT_SIZES)) -> None:
    for sizes in shapes:
        game = start(*sizes)
        for _ in range(3):
            game = start(*sizes) if game.is_over else game
            before = game.board()
            game.take_turn(spin())
            expect_move(game, before, spin())


def expect_move(
    game: Game, before: Board, step: Step, shift: Route | None = None, hint: str | None = None
) -> None:
    expected, seen = after(before, step, game.window()), game.board()
    name = "Spin" if step.move == SPIN else f"Shift {step.side} by {step.times}"
    if seen != expected:
        raise game.program.crash or Failure(
            f"{name} gave the wrong board, starting from {spaced(before)}.",
            expected=as_on_screen(game, seen, expected),
            seen=as_on_screen(game, seen, seen),
            hint="The board did not change." if seen == before else hint,
        )
    if game.is_over and not game.congratulated and other_move_goes_on(step):
        game = start(game.size, game.spin_size)
        game.take_turn(step, shift)
        raise game.program.crash or Failure(f"{name} ended the game, with the puzzle unsolved.")


def as_on_screen(game: Game, shown: Board, board: Board) -> str:
    """Return a board in the layout of the line on which the game has shown another."""
    lines = [line for line in game.screen[SCREEN_END].split("\n") if numbers_in(line) == shown]
    if not lines or len(board) != len(shown):
        return spaced(board)
    pieces = iter(board)
    return re.sub(r"[0-9]{1,9}", lambda _: str(next(pieces)), lines[-1].strip())


def other_move_goes_on(step: Step) -> bool:
    """Return whether the other kind of move lets the game go on. If not, winning is at fault."""
    with suppress(Failure):
        shift = shift_route()
        game = start()
        game.take_turn(left() if step.move == SPIN else spin(), shift)
        return not game.is_over
    return True


@criterion("topspin.game.quit", leans_on=GAME_LEANS_ON)
@shrinks_to(size=SMALL)
def test_quit_ends_the_program_cleanly(size: int = SIZE) -> None:
    for steps in ([], [spin()]):
        for attempt in range(QUIT_ATTEMPTS):
            game = start(size)
            for step in steps:
                game.take_turn(step)
            if game.is_over and steps:
                return
            game.quit(attempt)
            if game.is_over:
                break
        if game.program.crash:
            raise game.program.crash
        assert game.is_over, "The game went on after Quit was chosen."
    if start().program.type("x").crash:
        note("The game crashes on a menu choice that is not a number. That is not graded.")
