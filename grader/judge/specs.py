"""What `@criterion` records on a check."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# Every function and class that has been marked, so that one which pytest passes by is noticed.
_MARKED: list[Any] = []


@dataclass(frozen=True)
class CheckSpec:
    criterion: str
    # Classes and methods, as "Class" or "Class.method".
    leans_on: frozenset[str]
    # The names of methods.
    about: tuple[str, ...]


def mark(check: Any, spec: CheckSpec) -> None:
    check.check_spec = spec
    _MARKED.append(check)


def spec_of(*holders: object) -> CheckSpec | None:
    """Return the first spec of a check's function and its class."""
    specs = (getattr(holder, "check_spec", None) for holder in holders)
    return next((spec for spec in specs if isinstance(spec, CheckSpec)), None)


def marked_in(names: dict[str, Any]) -> list[Callable[..., Any]]:
    """List the functions and classes that were marked in a module, given its globals."""
    return [
        check
        for check in _MARKED
        if getattr(inspect.unwrap(check), "__globals__", None) is names
        or (isinstance(check, type) and names.get(check.__name__) is check)
    ]
