"""Functions that read a board from the fields of a student's object, and not from its text.

When the text and the moves disagree, either could be wrong. The stored pieces show which. They also
let the moves be judged when there is no text at all.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from grader.api import (
    Failure,
    Stored,
    call_in_turn,
    restart,
    stored,
)

from .boards import Board, read_board
from .classes import Implementation
from .model import LEFT, RIGHT, SPIN, Step, after, new_board

# Reads the board from a stored puzzle of a given size.
ReadStored = Callable[[Stored, int], Board]
# The field names that lead from the puzzle to a value.
Path = tuple[str, ...]

_SIZE, _SPIN_SIZE = 7, 3
# The second spin crosses the end of the storage. No shift does: that has its own check.
_TRIAL_MOVES = [LEFT, SPIN, LEFT, LEFT, LEFT, LEFT, SPIN, RIGHT, RIGHT, SPIN]


@dataclass(frozen=True)
class BoardReader:
    """How the boards of one implementation can be read."""

    # None if the pieces could not be found in the object's fields.
    read_stored: ReadStored | None
    trusts_text: bool


def choose_reader(implementation: type[Implementation]) -> BoardReader:
    """Return the way of reading boards under which the implementation has the fewest faults."""
    states = _observe_trial(implementation, stored)
    texts = [read_board(text, _SIZE) for text in _trial_texts(implementation)]
    restart()
    # An array may count from 0, so long as the text does not. If it does, the constructor is wrong.
    bases = (0,) if texts and 0 in texts[0] else (0, 1)
    candidates = _candidate_readers(states[0], bases) if states else []
    readings = [(read, [read(state, _SIZE) for state in states]) for read in candidates]
    if not readings:
        return BoardReader(None, trusts_text=not states or any(texts))

    def rank(reading: tuple[ReadStored, list[Board]]) -> tuple[int, bool]:
        _, boards = reading
        return _count_faults(boards), boards[: len(texts)] != texts

    best, boards = min(readings, key=rank)
    if not texts or not texts[0]:
        return BoardReader(best if _count_faults(boards) < 3 else None, trusts_text=False)
    if _count_faults(boards[: len(texts)]) < _count_faults(texts):
        return BoardReader(best, trusts_text=False)
    return BoardReader(best if boards[: len(texts)] == texts else None, trusts_text=True)


def _trial_texts(implementation: type[Implementation]) -> list[str]:
    """Return the text of a new puzzle, and its text after each trial move."""
    restart()
    with suppress(Failure):
        puzzle = implementation(_SIZE, _SPIN_SIZE)
        calls = [call for move in _TRIAL_MOVES for call in (getattr(puzzle, move), puzzle.__str__)]
        return call_in_turn([puzzle.__str__, *calls])[::2]
    # Something failed, so make one call at a time and keep the texts up to that point.
    return _observe_trial(implementation, str)


def _observe_trial(
    implementation: type[Implementation], observe: Callable[[Implementation], Any]
) -> list[Any]:
    """Return `observe` of a new puzzle, and again after each trial move until one fails."""
    restart()
    seen = []
    with suppress(Failure):
        puzzle = implementation(_SIZE, _SPIN_SIZE)
        seen.append(observe(puzzle))
        for move in _TRIAL_MOVES:
            getattr(puzzle, move)()
            seen.append(observe(puzzle))
    return seen


def _count_faults(boards: list[Board]) -> int:
    """Return how many of the constructor, the shifts and the spin these boards show to be wrong."""
    wrong = set()
    if boards[0] != new_board(_SIZE):
        wrong.add("constructor")
    for move, before, now in zip(_TRIAL_MOVES, boards, boards[1:], strict=False):
        if now != after(before, Step(move), _SPIN_SIZE) or len(set(now)) < 2:
            wrong.add("spin" if move == SPIN else "shift")
    return len(wrong)


def _candidate_readers(root: Stored, bases: tuple[int, ...]) -> Iterator[ReadStored]:
    """Yield a reader for each way in which this object might hold its pieces."""
    values = dict(_paths(root, depth=2))
    indexes = [path for path, value in values.items() if type(value) is int]
    for path, value in values.items():
        if not isinstance(value, Stored):
            continue
        if len(value.items) > _SIZE / 2:
            for index, sign, base in product([None, *indexes], (1, -1), bases):
                yield partial(_from_array, path, index, sign, base)
        links = [name for name, field in value.fields.items() if _has_same_fields(field, value)]
        for link, label in product(links, value.fields):
            if label not in links:
                yield partial(_from_chain, path, link, label)


def _has_same_fields(field: Any, node: Stored) -> bool:
    return isinstance(field, Stored) and field.fields.keys() == node.fields.keys()


def _paths(owner: Stored, depth: int) -> Iterator[tuple[Path, Any]]:
    for name, value in list(owner.fields.items())[:12]:
        yield (name,), value
        if depth > 1 and isinstance(value, Stored):
            yield from (((name, *path), inner) for path, inner in _paths(value, depth - 1))


def _follow(value: Any, path: Path) -> Any:
    for name in path:
        value = value.fields.get(name) if isinstance(value, Stored) else None
    return value


def _number_of(piece: Any) -> int | None:
    """Return a piece's number. It may be stored as a number, as text, or inside an object."""
    if isinstance(piece, Stored):
        return next((value for value in piece.fields.values() if type(value) is int), None)
    if isinstance(piece, str) and piece.strip().isdecimal() and len(piece) < 10:
        return int(piece)
    return piece if type(piece) is int else None


def _from_array(
    path: Path, index: Path | None, sign: int, base: int, root: Stored, size: int
) -> Board:
    """Return the board in an array, starting at the slot that the `index` field names."""
    slots = getattr(_follow(root, path), "items", [])
    numbers = [number + base for piece in slots if (number := _number_of(piece)) is not None]
    # Spare slots at the end may be filled with zeros.
    pieces = numbers if any(numbers[size:]) else numbers[:size]
    front = _follow(root, index) if index else 0
    return after(pieces, Step(LEFT, sign * front), 0) if type(front) is int else []


def _from_chain(path: Path, link: str, label: str, root: Stored, size: int) -> Board:
    """Return the board in a linked list, following one link and skipping any sentinel."""
    nodes = [_follow(root, path)]
    while len(nodes) < size + 2 and (following := _follow(nodes[-1], (link,))) is not nodes[0]:
        nodes.append(following)
    numbers = [_number_of(_follow(node, (label,))) for node in nodes]
    pieces = [number for number in numbers if number is not None]
    if len(pieces) <= size:
        return pieces
    return [piece for piece in pieces if piece > 0]
