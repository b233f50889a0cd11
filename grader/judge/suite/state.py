"""Puts a suite's own variables back as they were, so that no submission depends on the last."""

import builtins
import copy
import random
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import tee
from typing import Any

_CONTAINERS = (dict, list, set, deque)
# A patch of these reaches student code in its worker.
_PATCHABLE = [
    *((builtins, name) for name in ("input", "print", "open")),
    *((sys, name) for name in ("stdin", "stdout", "stderr")),
]


@contextmanager
def patches_undone() -> Iterator[None]:
    """Put back `input` and its like at the end. A test that fails may never undo its own patch."""
    before = [(module, name, getattr(module, name)) for module, name in _PATCHABLE]
    try:
        yield
    finally:
        for module, name, value in before:
            setattr(module, name, value)


class SuiteState:
    def __init__(self, namespaces: list[dict[str, Any]], cases: Iterable[Any]) -> None:
        """Remember the globals of the suite's files, and all that they and the cases hold."""
        self._modules = {names.get("__name__") for names in namespaces}
        self._containers: list[tuple[Any, Any]] = []
        self._classes: list[tuple[type, dict[str, Any]]] = []
        # An iterator, such as `CASES = zip(inputs, outputs)`, is used up by the first submission.
        self._iterators: dict[int, Any] = {}
        self._generators: list[tuple[random.Random, Any]] = []
        pending = [
            *namespaces,
            *(case.callspec.params for case in cases if hasattr(case, "callspec")),
        ]
        seen = set()
        for value in pending:
            if id(value) not in seen:
                seen.add(id(value))
                pending += self._remember(value)
        self.restore()

    def restore(self) -> None:
        fresh = {identity: copy.copy(items) for identity, items in self._iterators.items()}
        for container, saved in self._containers:
            container.clear()
            (container.update if isinstance(container, dict | set) else container.extend)(saved)
            if fresh and type(container) is dict:
                container.update(
                    {key: fresh[id(item)] for key, item in saved.items() if id(item) in fresh}
                )
        for generator, state in self._generators:
            generator.setstate(state)
        for owner, members in self._classes:
            for name in vars(owner).keys() - members.keys():
                delattr(owner, name)
            for name, value in members.items():
                if vars(owner).get(name) is not value or id(value) in fresh:
                    setattr(owner, name, fresh.get(id(value), value))

    def _remember(self, value: Any) -> Iterable[Any]:
        """Save one object, and return those inside it."""
        kind = type(value)
        if issubclass(kind, _CONTAINERS) and kind.__module__ in ("builtins", "collections"):
            self._containers.append((value, value.copy()))
            if issubclass(kind, dict):
                return [item for key, item in value.items() if key != "__builtins__"]
            return list(value)
        if kind.__module__ in ("builtins", "itertools") and isinstance(value, Iterator):
            (self._iterators[id(value)],) = tee(value, 1)
        if kind is random.Random:
            self._generators.append((value, value.getstate()))
        if kind is tuple:
            return list(value)
        if kind is type and value.__module__ in self._modules:
            self._classes.append((value, dict(vars(value))))
            return list(vars(value).values())
        return (
            [vars(value)] if kind.__module__ in self._modules and hasattr(value, "__dict__") else []
        )
