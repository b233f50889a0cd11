"""Many plays in one request.

Nearly every play goes right, and this shows so at a tenth of the cost. Any other is played again
move by move, to find what went wrong and whose fault it was.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from grader.api import Failure, at_fault, call_in_turn, make_each, restart

from .boards import Board, reads_as, words_of
from .model import LEFT, RIGHT, SPIN, Step, after, new_board
from .puzzle import Subject
from .strategies import Play

NEW = "__init__"


class Sighting(NamedTuple):
    board: Board
    spin_size: int
    text: str
    is_solved: object


def match_model(
    subject: Subject,
    plays: list[Play],
    judged: tuple[str, ...] = (LEFT, RIGHT, SPIN, NEW),
    also: Callable[[Sighting], bool] | None = None,
    asks: bool = False,
) -> list[bool]:
    """Tell of each play if the boards after its `judged` moves are the model's, and satisfy `also`.

    `asks` calls is_solved before each look.
    """
    if not subject.sight.trusts_text or at_fault(subject.method("__init__")):
        return [False] * len(plays)
    # Where the looks themselves are judged, the new board gets two, so that a change shows.
    first_looks = (NEW in judged) * (2 if also else 1)
    scripts = [_script(*each[:2], tuple(each.steps), judged, first_looks, asks) for each in plays]
    went_right = []
    with suppress(Failure):
        puzzles = make_each(subject.declared, [each[:2] for each in plays])
        answers = iter(
            call_in_turn(
                (getattr(puzzle, name), times)
                for puzzle, script in zip(puzzles, scripts, strict=True)
                for name, times in script.calls
            )
        )
        for play, script in zip(plays, scripts, strict=True):
            own = list(islice(answers, len(script.calls)))
            texts = [own[at] for at in script.looks]
            sightings = (
                Sighting(board, play.spin_size, own[at], own[at - 1])
                for board, at in zip(script.boards, script.looks, strict=True)
            )
            is_right = all(map(reads_as, texts, script.words))
            went_right.append(is_right and (also is None or all(map(also, sightings))))
    if not (went_right and all(went_right)):
        restart()
    return went_right or [False] * len(plays)


class _Script(NamedTuple):
    calls: list[tuple[str, int]]
    # For each look: its place among the calls, the model's board, and that board's words.
    looks: list[int]
    boards: list[Board]
    words: list[list[bytes]]


@lru_cache(maxsize=400)
def _script(
    size: int,
    spin_size: int,
    steps: tuple[Step, ...],
    judged: tuple[str, ...],
    first_looks: int,
    asks: bool,
) -> _Script:
    """Every submission gets the same plays, so the model need go through each only once."""
    script, board = _Script([], [], [], []), new_board(size)
    for step in [None] * first_looks + list(steps):
        if step:
            script.calls.append(step)
            board = after(board, step, spin_size)
        if step is None or step.move in judged:
            script.calls.extend([("is_solved", 1)] * asks + [("__str__", 1)])
            script.looks.append(len(script.calls) - 1)
            script.boards.append(board)
            script.words.append(words_of(board))
    return script


def match_model_together(
    subject: Subject, shapes: list[tuple[int, int]], steps: list[Step]
) -> bool:
    """Tell whether puzzles that take turns, each made after the last has moved, are as modelled."""
    puzzles: list[Any] = []
    boards: list[Board] = []
    with suppress(Failure):
        for turn, step in enumerate(steps):
            for size, spin_size in shapes[turn : turn + 1]:
                puzzles += make_each(subject.declared, [(size, spin_size)])
                boards.append(new_board(size))
            looks: list[Any] = [each.__str__ for each in puzzles]
            calls, expected = looks[:], boards[:]
            for index, puzzle in enumerate(puzzles):
                boards[index] = after(boards[index], step, shapes[index][1])
                calls += [(getattr(puzzle, step.move), step.times), *looks]
                expected += boards
            texts = (a for c, a in zip(calls, call_in_turn(calls), strict=True) if c in looks)
            if not all(map(reads_as, texts, map(words_of, expected))):
                return False
        return True
    return False
