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
from .model import LEFT, Step, after, new_board
from .puzzle import Subject
from .strategies import Play


class Sighting(NamedTuple):
    board: Board
    spin_size: int
    text: str
    is_solved: object


def go_right(
    subject: Subject,
    plays: list[Play],
    also: Callable[[Sighting], bool] | None = None,
    asks: bool = False,
) -> list[bool]:
    """Tell of each play if every board is the model's and satisfies `also`.

    `asks` calls is_solved before each look.
    """
    if not subject.sight.trusts_text or at_fault(subject.method("__init__")):
        return [False] * len(plays)
    # Where the looks themselves are judged, the new board gets two, so that a change shows.
    scripts = [(Step(LEFT, 0),) * (2 if also else 1) + tuple(each.steps) for each in plays]
    went_right = []
    with suppress(Failure):
        puzzles = make_each(subject.declared, [each[:2] for each in plays])
        calls: list[Any] = []
        for puzzle, steps in zip(puzzles, scripts, strict=True):
            look = [puzzle.is_solved, puzzle.__str__] if asks else [puzzle.__str__]
            calls += [call for move, n in steps for call in ((getattr(puzzle, move), n), *look)]
        answers, stride = iter(call_in_turn(calls)), 3 if asks else 2
        for play, steps in zip(plays, scripts, strict=True):
            own = list(islice(answers, stride * len(steps)))
            texts, verdicts = own[stride - 1 :: stride], own[1::stride]
            boards, words = _modelled(play.size, play.spin_size, steps)
            sightings = map(Sighting, boards, [play.spin_size] * len(steps), texts, verdicts)
            went_right.append(
                all(map(reads_as, texts, words)) and (also is None or all(map(also, sightings)))
            )
    if not (went_right and all(went_right)):
        restart()
    return went_right or [False] * len(plays)


@lru_cache(maxsize=400)
def _modelled(
    size: int, spin_size: int, steps: tuple[Step, ...]
) -> tuple[list[Board], list[list[bytes]]]:
    """Every submission gets the same plays, so the model need go through each only once."""
    boards = [new_board(size)]
    for step in steps:
        boards.append(after(boards[-1], step, spin_size))
    return boards[1:], list(map(words_of, boards[1:]))


def go_right_together(subject: Subject, shapes: list[tuple[int, int]], steps: list[Step]) -> bool:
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
