"""The fast path of the checks, which runs many plays in one request to the worker.

Nearly every play is right, and this shows so at a tenth of the cost. Any other play is run again
move by move, to find what went wrong and which method is at fault.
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


class Observation(NamedTuple):
    """The model's board at one point of a play, and what the student's puzzle answered there."""

    board: Board
    spin_size: int
    text: str
    is_solved: object


def match_model(
    subject: Subject,
    plays: list[Play],
    judged: tuple[str, ...] = (LEFT, RIGHT, SPIN, NEW),
    extra_check: Callable[[Observation], bool] | None = None,
    calls_is_solved: bool = False,
) -> list[bool]:
    """Return, for each play, whether the board matches the model after every `judged` move.

    Each of those boards must also pass `extra_check`. With `calls_is_solved`, is_solved is called
    before each board is read.
    """
    if not subject.reader.trusts_text or at_fault(subject.method("__init__")):
        return [False] * len(plays)
    if NEW not in judged:
        first_reads = 0
    elif extra_check:
        # Read the new board twice, to notice if reading it changes it.
        first_reads = 2
    else:
        first_reads = 1
    scripts = [
        _script(play.size, play.spin_size, tuple(play.steps), judged, first_reads, calls_is_solved)
        for play in plays
    ]
    went_right = []
    with suppress(Failure):
        puzzles = make_each(subject.declared, [(play.size, play.spin_size) for play in plays])
        answers = iter(
            call_in_turn(
                (getattr(puzzle, name), times)
                for puzzle, script in zip(puzzles, scripts, strict=True)
                for name, times in script.calls
            )
        )
        for play, script in zip(plays, scripts, strict=True):
            own = list(islice(answers, len(script.calls)))
            texts = [own[index] for index in script.reads]
            is_right = all(map(reads_as, texts, script.words))
            if is_right and extra_check:
                is_right = all(
                    extra_check(Observation(board, play.spin_size, own[index], own[index - 1]))
                    for board, index in zip(script.boards, script.reads, strict=True)
                )
            went_right.append(is_right)
    if not (went_right and all(went_right)):
        restart()
    return went_right or [False] * len(plays)


class _Script(NamedTuple):
    calls: list[tuple[str, int]]
    # For each read of the board: its index in `calls`, the model's board, and that board's words.
    reads: list[int]
    boards: list[Board]
    words: list[list[bytes]]


@lru_cache(maxsize=400)
def _script(
    size: int,
    spin_size: int,
    steps: tuple[Step, ...],
    judged: tuple[str, ...],
    first_reads: int,
    calls_is_solved: bool,
) -> _Script:
    """Return the calls that make one play, and the boards to expect.

    It is cached because every submission gets the same plays.
    """
    script = _Script([], [], [], [])

    def add_read(expected: Board) -> None:
        if calls_is_solved:
            script.calls.append(("is_solved", 1))
        script.calls.append(("__str__", 1))
        script.reads.append(len(script.calls) - 1)
        script.boards.append(expected)
        script.words.append(words_of(expected))

    board = new_board(size)
    for _ in range(first_reads):
        add_read(board)
    for step in steps:
        script.calls.append(step)
        board = after(board, step, spin_size)
        if step.move in judged:
            add_read(board)
    return script


def match_model_together(
    subject: Subject, shapes: list[tuple[int, int]], steps: list[Step]
) -> bool:
    """Return whether several puzzles all match the model when they take turns to move.

    Each puzzle is made after the one before it has moved.
    """
    puzzles: list[Any] = []
    boards: list[Board] = []
    with suppress(Failure):
        for turn, step in enumerate(steps):
            if turn < len(shapes):
                size, spin_size = shapes[turn]
                puzzles += make_each(subject.declared, [(size, spin_size)])
                boards.append(new_board(size))
            reads: list[Any] = [puzzle.__str__ for puzzle in puzzles]
            calls, expected = reads[:], boards[:]
            for index, puzzle in enumerate(puzzles):
                boards[index] = after(boards[index], step, shapes[index][1])
                calls += [(getattr(puzzle, step.move), step.times), *reads]
                expected += boards
            answers = zip(calls, call_in_turn(calls), strict=True)
            texts = (answer for call, answer in answers if call in reads)
            if not all(map(reads_as, texts, map(words_of, expected))):
                return False
        return True
    return False
