"""What a row in a table of kinds says, and the two ways in which copying a value can fail."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

MOST_ITEMS = 1_000_000


class TooLarge(Exception):
    """A value is past the limit on size or on depth."""


class CannotCross(Exception):
    """A value cannot be taken apart, or cannot be rebuilt. That is never the student's fault."""


@dataclass(frozen=True)
class FixedKind:
    """A kind of value that cannot change."""

    name: str
    type: type
    # The parts are values too, and are copied in turn.
    parts: Callable[[Any], Iterable[Any]]
    build: Callable[[list[Any]], Any]


@dataclass(frozen=True)
class MutableKind:
    """A kind of container. It keeps its identity, so it is made empty and then filled."""

    name: str
    type: type
    parts: Callable[[Any], Iterable[Any]]
    refill: Callable[[Any, list[Any]], object]
    # What an empty one is made with, such as a deque's greatest length.
    options: Callable[[Any], Iterable[Any]] | None = None
    # Builds an empty one from those options. By default the type itself does.
    make: Callable[..., Any] | None = None
    # Copies one for the record of a call, where a shallow copy that is refilled will not do.
    snapshot: Callable[[Any], Any] | None = None


Kind = FixedKind | MutableKind
