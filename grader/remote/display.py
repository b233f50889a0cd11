"""Shows a value in a message: the same in every run, and at a bounded cost."""

from itertools import islice
from typing import Any

from grader.remote.conversion import Listed

_MOST_ITEMS = 5000
_MOST_DEPTH = 20
_BRACKETS: dict[type, str] = {
    list: "[{}]",
    tuple: "({})",
    set: "{{{}}}",
    frozenset: "frozenset({{{}}})",
    dict: "{{{}}}",
}


def show_value(value: Any) -> str:
    """Return `repr(value)`, with its sets in order, and cut short if it is huge."""
    room = _MOST_ITEMS

    def show(value: Any, depth: int) -> str:
        nonlocal room
        if isinstance(value, Listed):
            value = value.original()
        kind = type(value)
        if kind not in _BRACKETS or not value:
            return _plain_repr(value)
        if depth > _MOST_DEPTH or room <= 0:
            return "..."
        shown = list(islice(value, room))
        room -= len(shown)
        items = [show(item, depth + 1) for item in shown]
        if kind is dict:
            items = [
                f"{text}: {show(value[key], depth + 1)}"
                for text, key in zip(items, shown, strict=True)
            ]
        elif kind in (set, frozenset):
            items.sort(key=lambda text: (len(text), text))
        if len(shown) < len(value):
            items.append("...")
        ending = "," if kind is tuple and len(value) == 1 else ""
        return _BRACKETS[kind].format(", ".join(items) + ending)

    return show(value, 0)


def _plain_repr(value: Any) -> str:
    try:
        return repr(value)
    except (ValueError, OverflowError, RecursionError):
        # Python refuses to print an integer of thousands of digits.
        return f"<a very large {type(value).__name__}>"
