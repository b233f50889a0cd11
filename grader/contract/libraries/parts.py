"""Reads the parts of a library's value, and makes its row in the table of kinds.

The parts are one flat list of scalars and of the objects that the value holds. So two such lists
show whether the value has changed, and an earlier list can put it back as it was.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from importlib import import_module
from typing import Any, TypeVar

from grader.contract.copying import CannotCross, FixedKind, MutableKind, TooLarge

Part = TypeVar("Part")
Writer = Callable[[Any], Iterable[Any]]


class Reader:
    """Gives out the parts in order. It trusts none of them."""

    def __init__(self, parts: list[Any]) -> None:
        self._parts = parts
        self._place = 0

    def take(self, kind: type[Part]) -> Part:
        part = self.anything()
        if type(part) is not kind:
            raise TypeError(f"a part should be of type {kind.__name__}")
        return part

    def count(self, most: int) -> int:
        count = self.take(int)
        if count < 0:
            raise ValueError("a count is negative")
        if count > most:
            raise TooLarge
        return count

    def anything(self) -> Any:
        return self.several(1)[0]

    def several(self, count: int) -> list[Any]:
        start, self._place = self._place, self._place + count
        if self._place > len(self._parts):
            raise ValueError("there are too few parts")
        return self._parts[start : self._place]


def library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        package = name.partition(".")[0]
        raise CannotCross(
            f"a value of {package}'s cannot be passed, since student code has no {package}. "
            "Add it to `packages` in the rubric"
        ) from None


def fixed(name: str, write: Writer, read: Callable[[Reader], Any]) -> FixedKind:
    def build(parts: list[Any]) -> Any:
        with _refusing_junk():
            return read(Reader(parts))

    return FixedKind(name, object, write, build)


def mutable(
    name: str,
    write: Writer,
    read_into: Callable[[Any, Reader], None],
    read_empty: Callable[[Reader], Any],
    write_empty: Writer | None = None,
    snapshot: Callable[[Any], Any] = copy,
) -> MutableKind:
    def make(*options: Any) -> Any:
        with _refusing_junk():
            return read_empty(Reader(list(options)))

    def refill(value: Any, parts: list[Any]) -> None:
        with _refusing_junk():
            read_into(value, Reader(parts))

    return MutableKind(name, object, write, refill, write_empty, make, snapshot)


@contextmanager
def _refusing_junk() -> Iterator[None]:
    """The libraries refuse bad parts with errors of many classes. Their warnings are no check's."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except (TooLarge, CannotCross):
        raise
    except Exception as error:
        raise ValueError("these parts make no value") from error
