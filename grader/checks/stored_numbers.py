"""Guesses how an object keeps a sequence of numbers: in an array that may turn, or in nodes."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from grader.checks.inspection import Stored

# Reads the numbers from a stored object, given how many it should hold.
Reader = Callable[[Stored, int], list[int]]
# The field names that lead from the object to a value.
_Path = tuple[str, ...]

_MOST_FIELDS = 12


def sequence_readers(sample: Stored, length: int) -> Iterator[Reader]:
    """Yield a reader for each way in which objects like the sample may keep their numbers.

    The sample holds `length` of them. To choose among the readers, try them on a few known states.
    """
    values = dict(_paths(sample, depth=2))
    indexes = [path for path, value in values.items() if type(value) is int]
    for path, value in values.items():
        if not isinstance(value, Stored):
            continue
        if len(value.items) > length / 2:
            for index, sign in product([None, *indexes], (1, -1)):
                yield partial(_from_array, path, index, sign)
        links = [name for name, field in value.fields.items() if _has_same_fields(field, value)]
        for link, label in product(links, value.fields):
            if label not in links:
                yield partial(_from_chain, path, link, label)


def _has_same_fields(field: Any, node: Stored) -> bool:
    return isinstance(field, Stored) and field.fields.keys() == node.fields.keys()


def _paths(owner: Stored, depth: int) -> Iterator[tuple[_Path, Any]]:
    for name, value in list(owner.fields.items())[:_MOST_FIELDS]:
        yield (name,), value
        if depth > 1 and isinstance(value, Stored):
            yield from (((name, *path), inner) for path, inner in _paths(value, depth - 1))


def _follow(value: Any, path: _Path) -> Any:
    for name in path:
        value = value.fields.get(name) if isinstance(value, Stored) else None
    return value


def _number_of(item: Any) -> int | None:
    """Return an item's number. It may be stored as a number, as text, or inside an object."""
    if isinstance(item, Stored):
        return next((value for value in item.fields.values() if type(value) is int), None)
    if isinstance(item, str) and item.strip().isdecimal() and len(item) < 10:
        return int(item)
    return item if type(item) is int else None


def _from_array(
    path: _Path, index: _Path | None, sign: int, root: Stored, length: int
) -> list[int]:
    """Return the numbers in an array, starting at the slot that the `index` field names."""
    slots = getattr(_follow(root, path), "items", [])
    numbers = [number for item in slots if (number := _number_of(item)) is not None]
    # Spare slots at the end may be filled with zeros.
    numbers = numbers if any(numbers[length:]) else numbers[:length]
    front = _follow(root, index) if index else 0
    if type(front) is not int or not numbers:
        return []
    start = sign * front % len(numbers)
    return numbers[start:] + numbers[:start]


def _from_chain(path: _Path, link: str, label: str, root: Stored, length: int) -> list[int]:
    """Return the numbers in a linked list, following one link and skipping any sentinel."""
    nodes = [_follow(root, path)]
    while len(nodes) < length + 2 and (following := _follow(nodes[-1], (link,))) is not nodes[0]:
        nodes.append(following)
    numbers = [
        number for node in nodes if (number := _number_of(_follow(node, (label,)))) is not None
    ]
    return numbers if len(numbers) <= length else [number for number in numbers if number > 0]
