"""A second way to see a board: the pieces as the object stores them.

When the text and the moves disagree, either could be wrong. The stored pieces tell which, and let
the moves be judged when there is no text at all.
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

View = Callable[[Stored, int], Board]
Path = tuple[str, ...]

_SIZE, _SPIN_SIZE = 7, 3
# The second spin crosses the end of the storage. Neither shift does, for that is its own test.
_TOUR = [LEFT, SPIN, LEFT, LEFT, LEFT, LEFT, SPIN, RIGHT, RIGHT, SPIN]


@dataclass(frozen=True)
class Sight:
    view: View | None
    trusts_text: bool


def choose_sight(implementation: type[Implementation]) -> Sight:
    """Believe whichever way of looking leaves fewer things to be explained as faults."""
    graphs = _tour(implementation, stored)
    texts = [read_board(each, _SIZE) for each in _texts_on_tour(implementation)]
    restart()
    # An array may count from 0, so long as the text does not. If it does, the constructor is wrong.
    bases = (0,) if texts and 0 in texts[0] else (0, 1)
    views = _views(graphs[0], bases) if graphs else []
    tours = [(view, [view(graph, _SIZE) for graph in graphs]) for view in views]
    if not tours:
        return Sight(None, trusts_text=not graphs or any(texts))
    view, boards = min(tours, key=lambda tour: (_faults(tour[1]), tour[1][: len(texts)] != texts))
    if not texts or not texts[0]:
        return Sight(view if _faults(boards) < 3 else None, trusts_text=False)
    if _faults(boards[: len(texts)]) < _faults(texts):
        return Sight(view, trusts_text=False)
    return Sight(view if boards[: len(texts)] == texts else None, trusts_text=True)


def _texts_on_tour(implementation: type[Implementation]) -> list[str]:
    restart()
    with suppress(Failure):
        puzzle = implementation(_SIZE, _SPIN_SIZE)
        calls = [call for move in _TOUR for call in (getattr(puzzle, move), puzzle.__str__)]
        return call_in_turn([puzzle.__str__, *calls])[::2]
    # One call at a time, the tour gets as far as it can.
    return _tour(implementation, str)


def _tour(implementation: type[Implementation], look: Callable[[Implementation], Any]) -> list[Any]:
    restart()
    seen = []
    with suppress(Failure):
        puzzle = implementation(_SIZE, _SPIN_SIZE)
        seen.append(look(puzzle))
        for move in _TOUR:
            getattr(puzzle, move)()
            seen.append(look(puzzle))
    return seen


def _faults(boards: list[Board]) -> int:
    """Count which of the constructor, the shifts and the spin would have to be wrong."""
    wrong = {
        move == SPIN
        for move, before, now in zip(_TOUR, boards, boards[1:], strict=False)
        if now != after(before, Step(move), _SPIN_SIZE) or len(set(now)) < 2
    }
    return len(wrong) + (boards[0] != new_board(_SIZE))


def _views(root: Stored, bases: tuple[int, ...]) -> Iterator[View]:
    values = dict(_paths(root, depth=2))
    indexes = [path for path, value in values.items() if type(value) is int]
    for path, value in values.items():
        if not isinstance(value, Stored):
            continue
        if len(value.items) > _SIZE / 2:
            for index, sign, base in product([None, *indexes], (1, -1), bases):
                yield partial(_from_array, path, index, sign, base)
        links = [name for name, field in value.fields.items() if _is_like(field, value)]
        for link, label in product(links, value.fields):
            if label not in links:
                yield partial(_from_chain, path, link, label)


def _is_like(field: Any, node: Stored) -> bool:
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
    """A piece may be kept as a number, as its text, or as an object that holds the number."""
    if isinstance(piece, Stored):
        return next((each for each in piece.fields.values() if type(each) is int), None)
    if isinstance(piece, str) and piece.strip().isdecimal() and len(piece) < 10:
        return int(piece)
    return piece if type(piece) is int else None


def _from_array(
    path: Path, index: Path | None, sign: int, base: int, root: Stored, size: int
) -> Board:
    """Read an array from the slot that an index field names. Its numbers may start at 0."""
    slots = getattr(_follow(root, path), "items", [])
    numbers = [number + base for piece in slots if (number := _number_of(piece)) is not None]
    # Spare slots at the end may be filled with zeros.
    pieces = numbers if any(numbers[size:]) else numbers[:size]
    front = _follow(root, index) if index else 0
    return after(pieces, Step(LEFT, sign * front), 0) if type(front) is int else []


def _from_chain(path: Path, link: str, label: str, root: Stored, size: int) -> Board:
    """Follow one link round the chain, stepping over a sentinel."""
    nodes = [_follow(root, path)]
    while len(nodes) < size + 2 and (following := _follow(nodes[-1], (link,))) is not nodes[0]:
        nodes.append(following)
    labels = [each for node in nodes if (each := _number_of(_follow(node, (label,)))) is not None]
    return labels if len(labels) <= size else [each for each in labels if each > 0]
