"""Winning the game, by reading its board and playing."""

from collections import deque

import pytest

from grader.api import Failure, PassOver, criterion, has_lost, note, stand_in_for

from .boards import Board, shows, spaced
from .game import Game, congratulates, latest_puzzle
from .model import LEFT, RIGHT, SPIN, Step, after, is_solved
from .player import Player
from .puzzle import Subject
from .test_game import CLASSES

# With a window of two, every order of the pieces can be solved in a few turns.
SIZE, SPIN_SIZE = 5, 2
# One scramble in 24 leaves the ring in order, so eight in a row do less than once in 10^11.
STARTS = 8


@criterion("topspin.game.win", leans_on=CLASSES)
@pytest.mark.parametrize("last_move", [SPIN, LEFT, RIGHT])
def test_it_congratulates_and_ends_when_and_only_when_a_turn_solves_the_puzzle(
    player: Player, subjects: dict[str, Subject], last_move: str
) -> None:
    broken = {
        move for move in (SPIN, LEFT, RIGHT) if has_lost(f"topspin.game.{move.split('_')[0]}")
    }
    if last_move in broken:
        raise PassOver("the game cannot make its moves.")
    if LEFT not in broken:
        player.shift_answers()
    game, any_rotation = start_unsolved(player, subjects)
    model = stand_in_for(puzzle) if (puzzle := latest_puzzle(game.program)) else None
    needs_help = bool(broken) or any(
        has_lost(f"topspin.game.{each}") for each in ("setup", "scramble")
    )
    if broken and model is None:
        raise PassOver("the puzzle cannot be solved without both moves.")
    if any_rotation and last_move != SPIN and SPIN not in broken:
        return  # If a turned ring counts as solved, no shift can be the move that solves it.

    if model is not None:
        model.any_rotation = any_rotation and SPIN not in broken
    if needs_help and model is not None:
        # The game cannot be played through, so the stand-in is put just short of the end.
        steps = [Step(last_move)] * (1 if last_move == SPIN else 2)
        model.board = sorted(model.board)
        for step in steps:
            model.board = after(model.board, _UNDO[step.move], game.window())
    else:
        steps = solution(game.board(), game.window(), any_rotation, last_move)
    for turn, step in enumerate(steps):
        if turn:
            expect_no_win(game)
        expected = after(game.board(), step, game.window())
        player.take_turn(game, step)
        if game.board() != expected:
            raise PassOver("the moves do not lead where they should.")
    expect_win(game)


@criterion("topspin.game.win", leans_on=CLASSES)
def test_it_does_not_congratulate_a_player_who_has_not_won(player: Player) -> None:
    game = player.start()
    if is_solved(game.board(), any_rotation=True):
        raise PassOver("the game starts solved.")
    if not has_lost("topspin.game.spin"):
        game.spin()
        expect_no_win(game)
    game.quit()
    if game.congratulated:
        raise Failure("The game congratulated a player who quit with the puzzle unsolved.")


_UNDO = {LEFT: Step(RIGHT), RIGHT: Step(LEFT), SPIN: Step(SPIN)}


def start_unsolved(player: Player, subjects: dict[str, Subject]) -> tuple[Game, bool]:
    """Start a game that is still to be won, and say how its class reads a turned ring."""
    for extra_moves in range(STARTS):
        game = player.start(SIZE, SPIN_SIZE, 20 + extra_moves)
        if not is_solved(game.board(), any_rotation=True):
            expect_no_win(game)
            puzzle = latest_puzzle(game.program)
            readings = [
                each.any_rotation for each in subjects.values() if isinstance(puzzle, each.declared)
            ]
            # If the class could not say, the reading that asks less of the game is taken.
            return game, readings != [False]
    raise PassOver("the game starts solved every time.")


def solution(start: Board, spin_size: int, any_rotation: bool, last_move: str) -> list[Step]:
    """Find the fewest turns that solve a board with the given move, and not before."""
    if len(start) > SIZE + 1:
        raise PassOver("the game does not make the puzzle that it is asked for.")
    turns = [Step(SPIN), *(Step(way, places) for way in (LEFT, RIGHT) for places in (1, 2))]
    queue: deque[tuple[Board, list[Step]]] = deque([(start, [])])
    seen = {tuple(start)}
    while queue:
        board, steps = queue.popleft()
        for step in turns:
            reached = after(board, step, spin_size)
            if is_solved(reached, any_rotation):
                if step.move == last_move:
                    return [*steps, step]
            elif tuple(reached) not in seen:
                seen.add(tuple(reached))
                queue.append((reached, [*steps, step]))
    raise PassOver("the game does not make the puzzle that it is asked for.")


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
            f"The last turn solved the puzzle ({spaced(board)}).",
            expected="CONGRATULATIONS!",
            seen="no such message",
        )
    if not shows(game.own_screen(), board):
        raise Failure("The solved board should be shown with the congratulations.")
    if not game.is_over:
        raise Failure("The game should end once the puzzle is solved, but it asked for more.")
    if "CONGRATULATIONS!" not in game.screen:
        note("The handout's message is CONGRATULATIONS!, in capitals and with its mark.")
