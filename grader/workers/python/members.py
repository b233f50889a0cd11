"""Finds a student's spelling of a declared method, and describes their classes."""

import inspect
from abc import ABCMeta
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.contract.names import (
    CONSTRUCTOR,
    TEXT,
    TEXT_SPELLINGS,
    as_written,
    is_private,
    is_special,
    plain,
)

from .channel import Message
from .reflection import STUDENT_CLASS, student_ancestors
from .wrapping import IS_HOOK, function_of


class Member(NamedTuple):
    attribute: str
    name: str
    raw: Any
    owner: type
    source: Message

    @property
    def function(self) -> Any:
        return function_of(self.raw)


def members_of(owner: type) -> Iterator[Member]:
    """List the methods that the student gave a class, inherited ones included."""
    seen = set()
    for ancestor in student_ancestors(owner):
        sources = {method["name"]: method for method in vars(ancestor)[STUDENT_CLASS]["methods"]}
        for attribute, raw in list(vars(ancestor).items()):
            is_method = isinstance(raw, staticmethod | classmethod | property) or (
                callable(raw) and not isinstance(raw, type)
            )
            name = as_written(attribute, ancestor) if is_method else attribute
            if is_method and attribute not in seen and not _is_generated(name, raw, sources):
                seen.add(attribute)
                yield Member(attribute, name, raw, ancestor, sources.get(name, {}))


def _is_generated(name: str, raw: Any, sources: Message) -> bool:
    """Tell a special method that a dataclass wrote from an alias such as __str__ = draw."""
    is_written = name in sources or getattr(raw, "__name__", "") in (*sources, "<lambda>")
    return is_special(name) and not (is_written or hasattr(raw, IS_HOOK))


def spellings_of(owner: type, declared: Message, among: list[Member] | None = None) -> list[Member]:
    """List the methods that answer to a declared name, the one to call first."""
    wanted = declared["name"]
    members = [
        member for member in among or members_of(owner) if not isinstance(member.raw, property)
    ]
    if wanted == TEXT:
        found = [member for name in TEXT_SPELLINGS for member in members if member.name == name]
    else:
        found = [
            member
            for name in (wanted, *declared["also"])
            for member in members
            if _answers_to(member.name, name)
        ]
    return sorted(found, key=lambda member: bool(member.source.get("stub")))


def _answers_to(written: str, wanted: str) -> bool:
    if is_special(wanted):
        return written == wanted
    return plain(written) == plain(wanted) and (is_private(wanted) or written[0] != "_")


def takes_no_object(member: Member, declared_count: int) -> bool:
    """Tell a static method, even one that lacks its decorator and is called through the class."""
    if isinstance(member.raw, staticmethod | classmethod):
        return True
    if getattr(getattr(member.raw, "__code__", None), "co_varnames", ())[:1] == ("self",):
        return False
    names = [parameter.name for parameter in _parameters(member.function)]
    return bool(names) and len(names) == declared_count and names[0] not in ("self", "this")


def describe(owner: type, declaration: Message) -> Message:
    declared_as: dict[str, str] = {}
    preferred: list[Member] = []
    for method in declaration["methods"]:
        spellings = spellings_of(owner, method)
        preferred += spellings
        declared_as.update((member.attribute, method["name"]) for member in spellings)
    others = [member for member in members_of(owner) if member.attribute not in declared_as]
    is_protocol = bool(vars(owner).get("_is_protocol"))
    return {
        "name": owner.__name__,
        "ancestors": [ancestor.__name__ for ancestor in owner.__mro__[1:]],
        "met_without_inheriting": is_protocol,
        "is_runtime_error": issubclass(owner, RuntimeError),
        "methods": [
            _describe_method(member, declared_as.get(member.attribute), is_protocol)
            for member in preferred + others
            if member.name != CONSTRUCTOR or member.source
        ],
    }


def _describe_method(member: Member, declared: str | None, in_protocol: bool) -> Message:
    source, owner_source = member.source, vars(member.owner)[STUDENT_CLASS]
    marked = isinstance(member.owner, ABCMeta) and getattr(
        member.raw, "__isabstractmethod__", False
    )
    parameters = _parameters(member.function)
    static = isinstance(member.raw, staticmethod | classmethod)
    if not isinstance(member.raw, staticmethod):
        parameters = parameters[1:]
    refusers = {each["name"] for each in owner_source["methods"] if each["refuses"]}
    refuses = refusers.intersection([member.name, *source.get("calls", [])])
    return {
        "name": member.name,
        "declared": declared,
        "file": owner_source["file"],
        "line": source.get("line", owner_source["line"]),
        "private": is_private(member.name),
        "static": static,
        "abstract": bool(marked or in_protocol or refuses),
        "stub": source.get("stub", False),
        "parameters": [parameter.name for parameter in parameters],
        "returns_value": source.get("returns_value", False),
        "changes": source.get("changes", []),
        "calls": source.get("calls", []),
        "outside_calls": source.get("outside_calls", []),
    }


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []
