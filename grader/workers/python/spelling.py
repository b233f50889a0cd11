"""Finds the student's own spelling of a name that a check uses without declaring it."""

import inspect
from contextlib import suppress
from typing import Any

from grader.contract.names import normalize_name

_ABSENT = object()


def find_attribute(subject: object, wanted: str) -> tuple[str, Any]:
    """Return the student's name for an attribute, and what is stored under it, if anything."""
    stored = _stored(subject, wanted)
    if stored is _ABSENT and not wanted.startswith("_"):
        wanted = _name_like(subject, wanted)
        stored = _stored(subject, wanted)
    return wanted, None if stored is _ABSENT else stored


def _name_like(subject: object, wanted: str) -> str:
    """Return the public attribute that answers to a name, or else the name itself."""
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


def _stored(subject: Any, name: str) -> Any:
    """Return an attribute without running a property. `inspect.getattr_static` is slow at this."""
    owners = type(subject).__mro__
    for owner in (*subject.__mro__, *owners) if type in owners else owners:
        if name in owner.__dict__:
            return owner.__dict__[name]
    try:
        return object.__getattribute__(subject, "__dict__").get(name, _ABSENT)
    except AttributeError:
        return _ABSENT
