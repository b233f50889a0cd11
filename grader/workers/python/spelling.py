"""Finds the student's own spelling of a name that a check uses without declaring it."""

import inspect
from contextlib import suppress
from typing import Any

from grader.contract.names import normalize_name

_ABSENT = object()


def attribute_name(subject: object, wanted: str) -> str:
    """Return the public attribute that answers to a name, or else the name itself."""
    if wanted.startswith("_") or _has(subject, wanted):
        return wanted
    alike = [
        name
        for name in dir(subject)
        if not name.startswith("_") and normalize_name(name) == normalize_name(wanted)
    ]
    # `stack` is likelier a function than the class Stack.
    return min(alike, key=lambda name: name[0].isupper() != wanted[0].isupper(), default=wanted)


def respell_keywords(function: Any, keywords: dict[str, Any]) -> dict[str, Any]:
    """Return the keyword arguments under the names that the function has for them."""
    own = {normalize_name(name): name for name in parameter_names(function)}
    return {
        name if name in own.values() else own.get(normalize_name(name), name): value
        for name, value in keywords.items()
    }


def parameter_names(function: Any) -> list[str]:
    with suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters)
    return []


def _has(subject: object, name: str) -> bool:
    """Return whether an attribute exists, without running a property."""
    return inspect.getattr_static(subject, name, _ABSENT) is not _ABSENT
