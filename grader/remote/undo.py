"""Undoes what student code has done to the check's own data, once the check has ended.

A constant or a parameter lives on in the judge, and the next student must find it as it was.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grader.contract.copying import MutableKind


class UndoLog:
    def __init__(self) -> None:
        self._steps: dict[tuple[int, str], Callable[[], object]] = {}

    def save_container(self, container: Any, kind: MutableKind) -> None:
        if (id(container), "") not in self._steps:
            parts = list(kind.parts(container))
            self._steps[id(container), ""] = partial(kind.refill, container, parts)

    def save_attribute(self, owner: object, name: str) -> None:
        if hasattr(owner, name):
            step = partial(setattr, owner, name, getattr(owner, name))
        else:
            step = partial(delattr, owner, name)
        self._steps.setdefault((id(owner), name), step)

    def undo(self) -> None:
        while self._steps:
            with suppress(Exception):
                self._steps.popitem()[1]()
