"""The check of winning, which plays the game until the puzzle is solved."""

from grader.api import Failure, Inconclusive, Route, criterion, has_lost, note, shrinks_to

from .boards import shows, spaced
from .classes import GAME_LEANS_ON
from .game import Game, congratulates
from .model import LEFT, SPIN, after, is_in_order, left, spin
from .player import shift_route, start
from .puzzle import Subject
from .winning import LARGE_SIZE, SIZE, SPIN_SIZE, winning_turns, working_moves

# One scramble in 24 leaves five pieces in order, so eight in a row do less than once in 10^11.
STARTS = 8


@criterion("topspin.game.win", leans_on=GAME_LEANS_ON)
@shrinks_to(large=SIZE)
def test_it_congratulates_and_ends_when_and_only_when_a_turn_solves_the_puzzle(
    subjects: dict[str, Subject], large: int = LARGE_SIZE
) -> None:
    shift = shift_route() if LEFT in working_moves() else None
    expect_no_false_win(shift)
    wins = [play_to_win(subjects, last_move, shift, large) for last_move in working_moves()]
    if not any(wins):
        raise Inconclusive("the game cannot be won until its shift or its spin works.")


def expect_no_false_win(shift: Route | None) -> None:
    """Take a turn of each kind that leaves the puzzle unsolved, and then quit."""
    game = start_unsolved()
    for step in (spin(), left()):
        reached = after(game.board(), step, game.window())
        if step.move in working_moves() and not is_in_order(reached):
            game.take_turn(step, shift)
            expect_no_win(game)
    game.quit()
    assert not game.congratulated, "The game congratulated a player who quit before solving it."


def play_to_win(
    subjects: dict[str, Subject], last_move: str, shift: Route | None, large: int
) -> bool:
    """Solve a puzzle, ending with the given move. Return whether that could be done."""
    # A large ring is quick to solve after one random move, if the game makes and shows it rightly.
    can_be_large = not any(
        has_lost(f"topspin.game.{part}") for part in ("setup", "scramble", "menu")
    )
    game = start_unsolved(large, 1) if can_be_large and last_move != SPIN else start_unsolved()
    played = [
        subject for subject in subjects.values() if isinstance(game.puzzle(), subject.declared)
    ]
    # If its class's reading is not known, a turned ring counts, which asks less of the game.
    any_rotation = [subject.any_rotation for subject in played] != [False]
    steps = winning_turns(game, any_rotation, last_move)
    for turn, step in enumerate(steps):
        if turn:
            expect_no_win(game)
        expected = after(game.board(), step, game.window())
        game.take_turn(step, shift)
        if game.board() != expected:
            if game.congratulated:
                raise Failure(f"The turn should lead to {spaced(expected)}, which is not solved.")
            return False
    if steps:
        expect_win(game)
    return bool(steps)


def start_unsolved(size: int = SIZE, moves: int = 20) -> Game:
    for extra_moves in range(STARTS):
        game = start(size, SPIN_SIZE, moves + extra_moves)
        if not is_in_order(game.board()):
            expect_no_win(game)
            return game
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
        summary = f"The puzzle is solved ({spaced(board)}), but the game did not say so."
        place = game.program.questions[-1]
        raise Failure(summary, expected="CONGRATULATIONS!", seen="no such message", at=place)
    if not shows(game.own_screen(), board):
        raise Failure("The solved board should be shown with the congratulations.")
    assert game.is_over, "The game should end once the puzzle is solved, but it asked for more."
    if "CONGRATULATIONS!" not in game.screen:
        note('The handout\'s message is "CONGRATULATIONS!", in capital letters and with the "!".')
