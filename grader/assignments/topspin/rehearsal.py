"""A whole play in one request.

Nearly every play goes right, and this shows so at a tenth of the cost. Any other is played again
move by move, to find what went wrong and whose fault it was.
"""

from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from grader.api import Failure, at_fault, call_in_turn, restart

from .boards import Board, read_board
from .model import after, new_board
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
    try:
        puzzle = subject.declared(play.size, play.spin_size)
        looks: list[Callable[[], Any]] = [
            puzzle.is_solved if asks else puzzle.__str__,
            puzzle.__str__,
        ]
        calls = looks[:]
        for step in play.steps:
            calls += [getattr(puzzle, step.move)] * step.times + looks[not asks :]
        values = call_in_turn(calls)
    except Failure:
        restart()
        return False
    texts = [value for call, value in zip(calls, values, strict=True) if call is looks[1]]
    answers = [value for call, value in zip(calls, values, strict=True) if call is looks[0]]
    boards = accumulate(
        play.steps,
        lambda board, step: after(board, step, play.spin_size),
        initial=new_board(play.size),
    )
    sightings = map(Sighting, boards, texts, answers if asks else texts)
    if (asks or answers[0] == texts[0]) and all(
        read_board(each.text, play.size) == each.board and (also is None or also(each))
        for each in sightings
    ):
        return True
    restart()
    return False
