"""The check of winning, which plays the game until the puzzle is solved."""

from grader.api import (
    Failure,
    Inconclusive,
    criterion,
    note,
)

from .boards import shows, spaced
from .classes import GAME_LEANS_ON
from .game import Game, congratulates, puzzle_in_play
from .model import LEFT, after, is_solved
from .player import Player
from .puzzle import Subject
from .winning import SIZE, SPIN_SIZE, winning_turns, working_moves

# One scramble in 24 leaves the ring in order, so eight in a row do less than once in 10^11.
STARTS = 8


@criterion("topspin.game.win", leans_on=GAME_LEANS_ON)
def test_it_congratulates_and_ends_when_and_only_when_a_turn_solves_the_puzzle(
    player: Player, subjects: dict[str, Subject]
) -> None:
    working = working_moves()
    if LEFT in working:
        player.shift_answers()
    wins = [play_to_win(player, subjects, last_move) for last_move in working]
    if not any(wins):
        raise Inconclusive("the game cannot be won until its shift or its spin works.")

    game, _ = start_unsolved(player, subjects)
    game.quit()
    if game.congratulated:
        raise Failure("The game congratulated a player who quit with the puzzle unsolved.")


def play_to_win(player: Player, subjects: dict[str, Subject], last_move: str) -> bool:
    """Solve a puzzle, ending with the given move. Return whether that could be done."""
    game, any_rotation = start_unsolved(player, subjects)
    steps = winning_turns(game, any_rotation, last_move)
    if not steps:
        return False
    for turn, step in enumerate(steps):
        if turn:
            expect_no_win(game)
        expected = after(game.board(), step, game.window())
        player.take_turn(game, step)
        if game.board() != expected:
            if game.congratulated:
                raise Failure(f"The turn should lead to {spaced(expected)}, which is not solved.")
            return False
    expect_win(game)
    return True


def start_unsolved(player: Player, subjects: dict[str, Subject]) -> tuple[Game, bool]:
    """Return a new unsolved game, and whether its class counts a turned ring as solved."""
    for extra_moves in range(STARTS):
        game = player.start(SIZE, SPIN_SIZE, 20 + extra_moves)
        if not is_solved(game.board(), any_rotation=True):
            expect_no_win(game)
            puzzle = puzzle_in_play(game.program)
            readings = [
                subject.any_rotation
                for subject in subjects.values()
                if isinstance(puzzle, subject.declared)
            ]
            # If that is not known, assume that it does, which asks less of the game.
            return game, readings != [False]
    raise Inconclusive("the game starts solved every time.")


def expect_no_win(game: Game) -> None:
    if game.program.crash:
        raise game.program.crash
    if game.is_over or game.congratulated:
        what = "congratulated the player" if game.congratulated else "ended"
        raise Failure(f"The game {what}, but the board {spaced(game.board())} is not solved.")


def expect_win(game: Game) -> None:
    if game.program.crash:
        raise game.program.crash
    board = game.board()
    if not congratulates(game.screen):
        raise Failure(
            f"The puzzle is solved ({spaced(board)}), but the game did not say so.",
            expected="CONGRATULATIONS!",
            seen="no such message",
        )
    if not shows(game.own_screen(), board):
        raise Failure("The solved board should be shown with the congratulations.")
    if not game.is_over:
        raise Failure("The game should end once the puzzle is solved, but it asked for more.")
    if "CONGRATULATIONS!" not in game.screen:
        note('The handout\'s message is "CONGRATULATIONS!", in capital letters and with the "!".')
