"""Checks of the game's opening questions, its menu and its three choices."""

import re
from contextlib import suppress

from grader.api import (
    Failure,
    NeedsReview,
    criterion,
    note,
)

from .boards import HANDOUT_SIZES, last_board_on, shows, spaced
from .classes import GAME_LEANS_ON
from .game import Game, Refused, sizes_made
from .model import LEFT, RIGHT, SPIN, Step, after, new_board
from .player import Player
from .questions import CHOICES, SETTINGS, without_title

QUIT_GUESSES = 4
SETTING_NAMES = dict(zip(SETTINGS, ("size", "spin size", "random moves"), strict=True))


@criterion("topspin.game.setup", leans_on=GAME_LEANS_ON)
def test_it_asks_size_spin_size_and_moves_and_shows_that_puzzle(player: Player) -> None:
    asked = re.findall(r"\{\w+\}", "".join(answer.line for answer in player.setup_answers()))
    if tuple(asked) != SETTINGS:
        player.start()
        raise Failure(
            "The game should start by asking for three numbers, in the handout's order.",
            expected=", ".join(SETTING_NAMES.values()),
            seen=", ".join(SETTING_NAMES[setting] for setting in asked) or "no question",
        )
    for size, spin_size in ((7, 3), (4, 4), HANDOUT_SIZES, (33, 2)):
        game = player.start(size, spin_size)
        made = sizes_made(game.program)
        if made and [size, spin_size] not in made:
            summary = "The game made a different puzzle from the one asked for."
            seen = f"a puzzle made from {made[-1]}"
            raise Failure(summary, expected=f"size {size} and spin size {spin_size}", seen=seen)
        if sorted(game.board()) != new_board(size):
            raise Failure(
                f"The board should hold the pieces 1 to {size}.", seen=spaced(game.board())
            )


@criterion("topspin.game.menu", leans_on=GAME_LEANS_ON)
def test_the_board_and_the_choices_are_shown_before_every_turn(player: Player) -> None:
    game = player.start()
    if game.is_over:
        raise game.program.crash or Failure("The game ended before it showed its menu.")
    expect_menu(game)
    for steps in ([Step(SPIN), Step(SPIN)], [Step(LEFT, 2), Step(RIGHT, 1), Step(SPIN)]):
        # A move that fails or ends the game is charged elsewhere, and leaves no menu to look at.
        with suppress(NeedsReview, Refused):
            if steps[0].move != SPIN:
                player.shift_answers()
            game = player.start()
            for step in steps:
                player.take_turn(game, step)
                if game.is_over:
                    break
                expect_menu(game)


def expect_menu(game: Game) -> None:
    if not shows(game.own_screen(), game.board()):
        shown = last_board_on(game.own_screen(), game.size)
        summary = "The current board should be shown before every turn."
        raise Failure(
            summary, expected=spaced(game.board()), seen=spaced(shown or []) or "no board"
        )
    text = without_title(game.screen)
    keys = text.keys_for(*CHOICES)
    # Choices in other words, or in another language, only need their three numbers.
    labelled = re.findall(r"(?<!\d)([123])(?![\d,/])\W{1,5}(?!or\b|and\b|to\b)[^\W\d_]{2}", text)
    if keys != ["1", "2", "3"] and (keys or set(labelled) != {"1", "2", "3"}):
        raise Failure("The choices 1 Shift, 2 Spin and 3 Quit should be shown before every turn.")


@criterion("topspin.game.shift", leans_on=GAME_LEANS_ON)
def test_shift_asks_for_a_count_and_a_direction_and_shifts(player: Player) -> None:
    player.shift_answers()
    game = player.start()
    for places in (3, 1, 2, 12, 19, 23):
        for direction in (LEFT, RIGHT):
            if game.is_over:
                game = player.start()
            before, step = game.board(), Step(direction, places)
            try:
                player.take_turn(game, step)
            except Refused:
                if places < game.size:
                    raise
            # More than once round is a count that a careful program may turn down.
            if places < game.size or game.board() != before or game.program.crash:
                expect_move(game, before, step, player)
            else:
                return


@criterion("topspin.game.spin", leans_on=GAME_LEANS_ON)
def test_spin_spins(player: Player) -> None:
    for sizes in ((20, 5), HANDOUT_SIZES):
        game = player.start(*sizes)
        for _ in range(3):
            if game.is_over:
                game = player.start(*sizes)
            before = game.board()
            game.spin()
            expect_move(game, before, Step(SPIN), player)


def expect_move(game: Game, before: list[int], step: Step, player: Player) -> None:
    expected = after(before, step, game.window())
    if (seen := game.board()) != expected:
        name = "Spin" if step.move == SPIN else f"Shift {step.side} by {step.times}"
        summary = f"{name} gave the wrong board, starting from {spaced(before)}."
        hint = None
        if seen == before:
            hint = "The board did not change."
        elif step.move != SPIN and after(seen, step, 0) == before:
            hint = "The pieces went the other way. Are left and right swapped?"
        wrong = Failure(summary, expected=spaced(expected), seen=spaced(seen), hint=hint)
        raise game.program.crash or wrong
    if game.is_over and not game.congratulated and other_move_goes_on(player, step):
        game = player.start()
        player.take_turn(game, step)
        what = "a spin" if step.move == SPIN else f"a shift of {step.times} to the {step.side}"
        raise game.program.crash or Failure(
            f"The game ended after {what}, with the puzzle unsolved."
        )


def other_move_goes_on(player: Player, step: Step) -> bool:
    """Return whether the game continues after the other kind of move.

    If every move ends the game, the fault belongs to the criterion for winning.
    """
    with suppress(Failure):
        player.shift_answers()
        game = player.start()
        player.take_turn(game, Step(LEFT if step.move == SPIN else SPIN))
        return not game.is_over
    return True


@criterion("topspin.game.quit", leans_on=GAME_LEANS_ON)
def test_quit_ends_the_program_cleanly(player: Player) -> None:
    for spins_first in (False, True):
        for guess in range(QUIT_GUESSES):
            game = player.start()
            if spins_first:
                game.spin()
                if game.is_over:
                    return
            game.quit(guess)
            if game.is_over:
                break
        if game.program.crash:
            raise game.program.crash
        if not game.is_over:
            raise Failure("The game went on after Quit was chosen.")
    game = player.start()
    game.program.type("x")
    if game.program.crash:
        note("The game crashes on a menu choice that is not a number. That is not graded.")
