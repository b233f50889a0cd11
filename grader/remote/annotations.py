"""Reads the type hints of a declared method."""

import builtins
from collections import abc, deque
from collections.abc import Callable, Mapping
from enum import Enum
from types import UnionType
from typing import Annotated, Any, ForwardRef, Union, get_args, get_origin

from grader.contract.names import normalize_name
from grader.contract.types import ANY, NONE, Type
from grader.languages.calls import Handle

# A whole number of 64 bits. A plain `int` has 32 in Java.
Long = Annotated[int, "long"]

_NAMES: dict[object, str] = {
    **{kind: kind.__name__ for kind in (int, float, bool, str, list, dict, tuple, set)},
    **{kind: kind.__name__ for kind in (abc.Iterable, abc.Iterator)},
    frozenset: "set",
    abc.Set: "set",
    abc.Mapping: "dict",
    abc.Generator: "Iterator",
    deque: "deque",
}


class _NotDefinedYet:
    """The base of what stands for a class that a hint names before it is defined."""


class _Names(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return getattr(builtins, name, None) or type(name, (_NotDefinedYet,), {})


class HintReader:
    def __init__(self) -> None:
        # The enums that the hints have named, by normalized name.
        self.enums: dict[str, type[Enum]] = {}

    def read(self, hint: Any, function: Callable[..., Any]) -> Type:
        return self._type(hint, function.__globals__)

    def _type(self, hint: Any, names: Mapping[str, Any]) -> Type:
        if isinstance(hint, ForwardRef):
            hint = hint.__forward_arg__
        if isinstance(hint, str):
            try:
                # The author's own text, as under `from __future__ import annotations`.
                return self._type(eval(hint, {}, _Names(names)), names)
            except (TypeError, SyntaxError, AttributeError):
                return ANY
        if hint is None or hint is type(None):
            return NONE
        if hint == Long:
            return Type("long")
        origin = get_origin(hint) or hint
        arguments = [argument for argument in get_args(hint) if argument is not ...]
        if origin in (Union, UnionType):
            present = [argument for argument in arguments if argument is not type(None)]
            return Type("Optional", (self._type(present[0], names),)) if len(present) == 1 else ANY
        if not isinstance(origin, type):
            return ANY
        if origin in _NAMES:
            return Type(_NAMES[origin], tuple(self._type(part, names) for part in arguments))
        if issubclass(origin, Enum):
            self.enums[normalize_name(origin.__name__)] = origin
        return Type(origin.__name__) if issubclass(origin, Handle | _NotDefinedYet) else ANY
