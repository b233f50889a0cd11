"""Plans the turns that win a game."""

from collections import deque

from grader.api import Inconclusive, at_fault, has_lost

from .boards import Board
from .game import Game
from .model import LEFT, OPPOSITE, RIGHT, SPIN, Step, after, is_in_order, left, right, spin

# With a window of two, every order of the pieces can be solved in a few turns.
SIZE, SPIN_SIZE = 5, 2
# No random shift goes right round this ring, so after one move a spin and then shifts solve it.
LARGE_SIZE = 20
# All the orders of six pieces, since a faulty constructor may make one too many.
_MOST_BOARDS = 720

_CRITERIA = {SPIN: "topspin.game.spin", LEFT: "topspin.game.shift", RIGHT: "topspin.game.shift"}
_SETUP_CRITERIA = ("topspin.game.setup", "topspin.game.scramble")


def working_moves() -> list[str]:
    """Return the moves whose criteria in the game have not been lost."""
    return [move for move, name in _CRITERIA.items() if not has_lost(name)]


def winning_turns(game: Game, any_rotation: bool, last_move: str) -> list[Step]:
    """Return turns of which only the last, the given move, solves the puzzle. There may be none."""
    working = working_moves()
    any_rotation = any_rotation and SPIN in working
    if any_rotation and last_move != SPIN:
        return []  # If a turned ring counts as solved, no shift can be the move that solves it.
    # A game may play both classes side by side.
    models = game.stand_ins()
    for model in models.values():
        model.any_rotation = any_rotation
    has_other_faults = any(map(has_lost, [*_CRITERIA.values(), *_SETUP_CRITERIA]))
    if models and (has_other_faults or any(at_fault(type(puzzle)) for puzzle in models)):
        # The game cannot be played through, so the stand-ins are put just short of the end.
        turns = 1 if last_move == SPIN else 2
        for model in models.values():
            model.board = after(
                sorted(model.board), Step(turns, OPPOSITE[last_move]), game.window()
            )
        return [Step(1, last_move)] * turns
    if len(working) < len(_CRITERIA):
        raise Inconclusive("the puzzle cannot be solved without both moves.")
    steps = _solution(game.board(), game.window(), any_rotation, last_move)
    if last_move == RIGHT:
        # Passing through the solved board, in the middle of a shift, is no win.
        steps[-1:] = [right(steps[-1].times + 1), left(2), right()]
    return steps


def _solution(start: Board, spin_size: int, any_rotation: bool, last_move: str) -> list[Step]:
    """Return the fewest turns that solve the board with the given move, and not before."""
    queue: deque[tuple[Board, list[Step]]] = deque([(start, [])])
    seen = {tuple(start)}
    shifts = [way(places) for way in (left, right) for places in range(1, len(start) // 2 + 1)]
    while queue and len(seen) <= _MOST_BOARDS:
        board, steps = queue.popleft()
        for step in (spin(), *shifts):
            reached = after(board, step, spin_size)
            if is_in_order(reached, any_rotation):
                if step.move == last_move:
                    return [*steps, step]
            elif tuple(reached) not in seen:
                seen.add(tuple(reached))
                queue.append((reached, [*steps, step]))
    raise Inconclusive("the game does not make the puzzle that it is asked for.")
