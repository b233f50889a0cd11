"""What recording a method and diverting it have in common."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from grader.contract.names import normalize_name

# Set on every hook, which would otherwise look like a method that a dataclass generated.
IS_HOOK = "__grader_hook__"


def function_of(raw: Any) -> Any:
    return getattr(raw, "__func__", raw)


def in_place_of(raw: Any, hook: Callable[..., Any]) -> Any:
    """Make the hook the same sort of method as the one that it replaces."""
    setattr(hook, IS_HOOK, True)
    return type(raw)(hook) if isinstance(raw, staticmethod | classmethod) else hook


def split_call(
    owner: type,
    function: Any,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
    declared: Sequence[str],
) -> tuple[object, list[Any]]:
    """Separate the object, or the class for a static call, from the arguments in their order."""
    if keywords:
        with suppress(TypeError, ValueError):
            bound = inspect.signature(function).bind(*arguments, **keywords)
            arguments, keywords = bound.args, bound.kwargs
        # Where the student's own signature cannot place a keyword, the handout's names do.
        places = {normalize_name(name): place for place, name in enumerate(declared)}
        names = sorted(keywords, key=lambda name: places.get(normalize_name(name), len(declared)))
        arguments = (*arguments, *(keywords[name] for name in names))
    if arguments and (arguments[0] is owner or isinstance(arguments[0], owner)):
        return arguments[0], list(arguments[1:])
    return owner, list(arguments)
