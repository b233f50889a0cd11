"""Winning the game, by reading its board and playing."""

from collections import deque

from grader.api import (
    Failure,
    PassOver,
    at_fault,
    criterion,
    has_lost,
    note,
    stand_in_for,
)

from .boards import Board, shows, spaced
from .classes import GAME_LEANS_ON
from .game import Game, congratulates, puzzle_in_play
from .model import LEFT, RIGHT, SPIN, Step, after, is_solved
from .player import Player
from .puzzle import Subject

# With a window of two, every order of the pieces can be solved in a few turns.
SIZE, SPIN_SIZE = 5, 2
# One scramble in 24 leaves the ring in order, so eight in a row do less than once in 10^11.
STARTS = 8

_UNDO = {LEFT: Step(RIGHT), RIGHT: Step(LEFT), SPIN: Step(SPIN)}
_CRITERIA = {SPIN: "topspin.game.spin", LEFT: "topspin.game.shift", RIGHT: "topspin.game.shift"}
_BEFOREHAND = ("topspin.game.setup", "topspin.game.scramble")


@criterion("topspin.game.win", leans_on=GAME_LEANS_ON)
def test_it_congratulates_and_ends_when_and_only_when_a_turn_solves_the_puzzle(
    player: Player, subjects: dict[str, Subject]
) -> None:
    working = [move for move, name in _CRITERIA.items() if not has_lost(name)]
    if LEFT in working:
        player.shift_answers()
    wins = [play_to_win(player, subjects, working, last_move) for last_move in working]
    if not any(wins):
        raise PassOver("the game cannot be won until its shift or its spin works.")

    game, _ = start_unsolved(player, subjects)
    game.quit()
    if game.congratulated:
        raise Failure("The game congratulated a player who quit with the puzzle unsolved.")


def play_to_win(
    player: Player, subjects: dict[str, Subject], working: list[str], last_move: str
) -> bool:
    """Solve a puzzle, ending with the given move. Say whether that could be done."""
    game, any_rotation = start_unsolved(player, subjects)
    any_rotation = any_rotation and SPIN in working
    if any_rotation and last_move != SPIN:
        return False  # If a turned ring counts as solved, no shift can be the move that solves it.
    model = stand_in_for(puzzle) if (puzzle := puzzle_in_play(game.program)) else None
    if model is not None:
        model.any_rotation = any_rotation
    is_hindered = any(map(has_lost, [*_CRITERIA.values(), *_BEFOREHAND]))
    if puzzle and model is not None and (is_hindered or at_fault(type(puzzle))):
        # The game cannot be played through, so the stand-in is put just short of the end.
        steps = [Step(last_move)] * (1 if last_move == SPIN else 2)
        model.board = sorted(model.board)
        for step in steps:
            model.board = after(model.board, _UNDO[step.move], game.window())
    elif len(working) < len(_CRITERIA):
        raise PassOver("the puzzle cannot be solved without both moves.")
    else:
        steps = solution(game.board(), game.window(), any_rotation, last_move)
        if last_move == RIGHT:
            # Passing through the solved board, in the middle of a shift, is no win.
            steps[-1:] = [Step(RIGHT, steps[-1].times + 1), Step(LEFT, 2), Step(RIGHT)]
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
    """Start a game that is still to be won, and say how its class reads a turned ring."""
    for extra_moves in range(STARTS):
        game = player.start(SIZE, SPIN_SIZE, 20 + extra_moves)
        if not is_solved(game.board(), any_rotation=True):
            expect_no_win(game)
            puzzle = puzzle_in_play(game.program)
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
