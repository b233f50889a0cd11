"""Finds the board in the fields of a student's object, to check their text against it.

When the text and the moves disagree, either could be wrong. The stored pieces show which. They also
let the moves be judged when there is no text at all.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grader.api import Failure, Stored, call_in_turn, restart, sequence_readers, stored

from .boards import Board, read_board
from .classes import Implementation
from .model import LEFT, RIGHT, SPIN, Step, after, new_board

# Reads the board from a stored puzzle of a given size.
Reader = Callable[[Stored, int], Board]

_SIZE, _SPIN_SIZE = 7, 3
# The second spin crosses the end of the storage. No shift does: that has its own check.
_TRIAL_MOVES = [LEFT, SPIN, LEFT, LEFT, LEFT, LEFT, SPIN, RIGHT, RIGHT, SPIN]


def printed_boards(declared: type[Implementation]) -> list[Board]:
    """Return the board in the text of a new puzzle, and after each trial move until one fails."""
    try:
        puzzle = declared(_SIZE, _SPIN_SIZE)
        calls = [call for move in _TRIAL_MOVES for call in (getattr(puzzle, move), puzzle.__str__)]
        texts = call_in_turn([puzzle.__str__, *calls])[::2]
    except Failure:
        restart()
        texts = _try_moves(declared, str)
    return [read_board(str(text), _SIZE) for text in texts]


def is_flawless(boards: list[Board]) -> bool:
    return len(boards) > len(_TRIAL_MOVES) and not _count_faults(boards)


def choose_reader(
    declared: type[Implementation], printed: list[Board]
) -> tuple[Reader | None, bool]:
    """Return how to read the stored board, and whether the text is as good. Fewest faults win."""
    states = _try_moves(declared, stored)
    readers = list(sequence_readers(states[0], _SIZE)) if states else []
    # An array may count from 0, so long as the text does not. If it does, the constructor is wrong.
    if not (printed and 0 in printed[0]):
        readers += [partial(_counted_from_one, reader) for reader in readers]
    readings = {read: [read(state, _SIZE) for state in states] for read in readers}
    if not readings:
        return None, not states or any(printed)

    def rank(read: Reader) -> tuple[int, bool]:
        return _count_faults(readings[read]), readings[read][: len(printed)] != printed

    best = min(readings, key=rank)
    if not (printed and printed[0]):
        return best if _count_faults(readings[best]) < 3 else None, False
    boards = readings[best][: len(printed)]
    if _count_faults(boards) < _count_faults(printed):
        return best, False
    return best if boards == printed else None, True


def _counted_from_one(read: Reader, puzzle: Stored, size: int) -> Board:
    return [piece + 1 for piece in read(puzzle, size)]


def _try_moves(declared: type[Implementation], look: Callable[[Implementation], Any]) -> list[Any]:
    """Return a look at a new puzzle, and another after each trial move until one fails."""
    seen = []
    with suppress(Failure):
        puzzle = declared(_SIZE, _SPIN_SIZE)
        seen.append(look(puzzle))
        for move in _TRIAL_MOVES:
            getattr(puzzle, move)()
            seen.append(look(puzzle))
    return seen


def _count_faults(boards: list[Board]) -> int:
    """Return how many of the constructor, the shifts and the spin these boards show to be wrong."""
    wrong = set() if boards[0] == new_board(_SIZE) else {"constructor"}
    for move, before, now in zip(_TRIAL_MOVES, boards, boards[1:], strict=False):
        if now != after(before, Step(1, move), _SPIN_SIZE) or len(set(now)) < 2:
            wrong.add("spin" if move == SPIN else "shift")
    return len(wrong)
