"""Copies a call's arguments for the log, and finds which of them the call has changed."""

from copy import copy
from typing import Any

from grader.contract.copying import MutableKind
from grader.contract.kinds import BY_TYPE, kind_of
from grader.contract.values import are_same
from grader.languages.calls import Call

_DEEPEST_COPY = 10


def as_given(call: Call) -> Call:
    """Copy a call's containers, so that the example shows them as they were before it."""
    if not (call.arguments or call.keywords):
        return call
    copies: dict[int, Any] = {}
    return call.replace(
        arguments=[_copied(argument, copies) for argument in call.arguments],
        keywords={name: _copied(value, copies) for name, value in call.keywords.items()},
    )


def with_changes(given: Call, call: Call) -> Call:
    """Mark the arguments that now differ from their copies in `given`, made by `as_given`."""
    seen: dict[int, bool] = {}
    pairs = enumerate(zip(given.arguments, call.arguments, strict=True))
    return given.replace(changed=tuple(place for place, pair in pairs if _differs(*pair, seen)))


def _differs(copied: Any, value: Any, seen: dict[int, bool]) -> bool:
    if copied is value or type(copied) is not type(value):
        return copied is not value
    kind = kind_of(value)
    if kind is None or not (type(value) is tuple or isinstance(kind, MutableKind)):
        return not are_same([copied], [value])
    if id(copied) not in seen:
        # A container may hold itself.
        seen[id(copied)] = False
        before, now = list(kind.parts(copied)), list(kind.parts(value))
        if isinstance(value, set):
            # A copy of a set may have another order.
            before, now = sorted(before, key=id), sorted(now, key=id)
        seen[id(copied)] = len(before) != len(now) or any(
            _differs(*pair, seen) for pair in zip(before, now, strict=True)
        )
    return seen[id(copied)]


def _copied(value: Any, copies: dict[int, Any], depth: int = 0) -> Any:
    kind = kind_of(value)
    if id(value) in copies:
        return copies[id(value)]
    if type(value) is tuple and depth < _DEEPEST_COPY:
        return tuple(_copied(item, copies, depth + 1) for item in value)
    if not isinstance(kind, MutableKind) or depth >= _DEEPEST_COPY:
        return value
    if kind.snapshot:
        return copies.setdefault(id(value), kind.snapshot(value))
    copied = copies[id(value)] = copy(value)
    parts = list(kind.parts(value))
    if not BY_TYPE.keys().isdisjoint(set(map(type, parts)) - {int, float}):
        kind.refill(copied, [_copied(part, copies, depth + 1) for part in parts])
    return copied
