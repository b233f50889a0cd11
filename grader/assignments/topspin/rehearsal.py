"""A whole play in one request.

Nearly every play goes right, and this shows so at a tenth of the cost. Any other is played again
move by move, to find what went wrong and whose fault it was.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from grader.api import Failure, at_fault, call_in_turn, restart

from .boards import Board, read_board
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
    with suppress(Failure):
        if all(
            read_board(seen.text, play.size) == seen.board and (also is None or also(seen))
            for seen in _sightings(subject, play, asks)
        ):
            return True
    restart()
    return False


def _sightings(subject: Subject, play: Play, asks: bool) -> Iterator[Sighting]:
    puzzle = subject.declared(play.size, play.spin_size)
    look: list[Callable[[], Any]] = [puzzle.is_solved, puzzle.__str__] if asks else [puzzle.__str__]
    # The new board is looked at twice, so that a look that changes it shows.
    steps = [Step(LEFT, 0), Step(LEFT, 0), *play.steps]
    values = iter(
        call_in_turn(
            call for step in steps for call in [getattr(puzzle, step.move)] * step.times + look
        )
    )
    board = new_board(play.size)
    for step in steps:
        board = after(board, step, play.spin_size)
        answers = list(islice(values, step.times + len(look)))
        yield Sighting(board, answers[-1], answers[-2] if asks else None)
