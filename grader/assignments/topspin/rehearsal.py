"""A whole play in one request.

Nearly every play goes right, and this shows so at a tenth of the cost. Any other is played again
move by move, to find what went wrong and whose fault it was.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from grader.api import Failure, at_fault, call_in_turn, make_each, restart

from .boards import Board, reads_as, words_of
from .model import LEFT, Step, after, new_board
from .puzzle import Subject
from .strategies import Play


class Sighting(NamedTuple):
    board: Board
    text: str
    is_solved: object


def goes_right(
    subject: Subject, play: Play, also: Callable[[Sighting], bool] | None = None, asks: bool = False
) -> bool:
    """Tell whether every board is the model's, and satisfies `also`. `asks` calls is_solved too."""
    if not subject.sight.trusts_text or at_fault(subject.method("__init__")):
        return False
    # Where the looks themselves are judged, the new board gets two, so that a change shows.
    steps = (Step(LEFT, 0),) * (2 if also else 1) + tuple(play.steps)
    with suppress(Failure):
        (puzzle,) = make_each(subject.declared, [(play.size, play.spin_size)])
        look: list[Any] = [puzzle.is_solved, puzzle.__str__] if asks else [puzzle.__str__]
        answers = call_in_turn(
            call for move, times in steps for call in ((getattr(puzzle, move), times), *look)
        )
        stride = 1 + len(look)
        texts, verdicts = answers[stride - 1 :: stride], answers[1::stride]
        boards, words = _modelled(play.size, play.spin_size, steps)
        if all(map(reads_as, texts, words)) and (
            also is None or all(map(also, map(Sighting, boards, texts, verdicts)))
        ):
            return True
    restart()
    return False


@lru_cache(maxsize=400)
def _modelled(
    size: int, spin_size: int, steps: tuple[Step, ...]
) -> tuple[list[Board], list[list[bytes]]]:
    """Every submission gets the same plays, so the model need go through each only once."""
    boards = [new_board(size)]
    for step in steps:
        boards.append(after(boards[-1], step, spin_size))
    return boards[1:], list(map(words_of, boards[1:]))
