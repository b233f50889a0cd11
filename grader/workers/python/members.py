"""Finds a student's spelling of a declared method, and describes their classes."""

from abc import ABCMeta
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.contract.declarations import Declaration, Method
from grader.contract.descriptions import Description, MethodInfo
from grader.contract.names import (
    CONSTRUCTOR,
    TEXT,
    TEXT_SPELLINGS,
    as_written,
    is_private,
    is_special,
    normalize_name,
)
from grader.contract.surveys import MethodSurvey

from .reflection import Source, source_of, student_ancestors
from .spelling import parameter_names
from .wrapping import IS_HOOK, function_of

_DECORATED = (staticmethod, classmethod, property)


class Member(NamedTuple):
    attribute: str
    name: str
    raw: Any
    owner: type
    source: Source
    # None unless it was written with `def` in the class's body.
    survey: MethodSurvey | None

    @property
    def function(self) -> Any:
        return function_of(self.raw)


def members_of(owner: type) -> Iterator[Member]:
    """List the methods that the student gave a class, inherited ones included."""
    seen = set()
    for ancestor in student_ancestors(owner):
        source = source_of(ancestor)
        assert source is not None
        written = {method.name: method for method in source.survey.methods}
        for attribute, raw in list(vars(ancestor).items()):
            is_method = isinstance(raw, _DECORATED) or (callable(raw) and not isinstance(raw, type))
            name = as_written(attribute, ancestor) if is_method else attribute
            if is_method and attribute not in seen and not _is_generated(name, raw, written):
                seen.add(attribute)
                yield Member(attribute, name, raw, ancestor, source, written.get(name))


def _is_generated(name: str, raw: Any, written: dict[str, MethodSurvey]) -> bool:
    """Return whether a dataclass wrote a special method. An alias, `__str__ = draw`, is not one."""
    is_written = name in written or getattr(raw, "__name__", "") in (*written, "<lambda>")
    return is_special(name) and not (is_written or hasattr(raw, IS_HOOK))


def spellings_of(owner: type, declared: Method, among: list[Member] | None = None) -> list[Member]:
    """List the methods that answer to a declared name, the one to call first."""
    members = [
        member for member in among or members_of(owner) if not isinstance(member.raw, property)
    ]
    if declared.name == TEXT:
        found = [member for name in TEXT_SPELLINGS for member in members if member.name == name]
    else:
        found = [
            member
            for name in declared.names
            for member in members
            if _answers_to(member.name, name)
        ]
    return sorted(found, key=lambda member: bool(member.survey and member.survey.stub))


def _answers_to(written: str, wanted: str) -> bool:
    if is_special(wanted):
        return written == wanted
    return normalize_name(written) == normalize_name(wanted) and (
        is_private(wanted) or written[0] != "_"
    )


def takes_no_object(member: Member, declared_count: int) -> bool:
    """Return whether a method is static, even if it lacks its decorator."""
    if isinstance(member.raw, staticmethod | classmethod):
        return True
    if getattr(getattr(member.raw, "__code__", None), "co_varnames", ())[:1] == ("self",):
        return False
    names = parameter_names(member.function)
    return bool(names) and len(names) == declared_count and names[0] not in ("self", "this")


def describe(owner: type, declaration: Declaration) -> Description:
    declared_as: dict[str, str] = {}
    preferred: list[Member] = []
    for method in declaration.methods:
        spellings = spellings_of(owner, method)
        preferred += spellings
        declared_as.update((member.attribute, method.name) for member in spellings)
    others = [member for member in members_of(owner) if member.attribute not in declared_as]
    is_protocol = bool(vars(owner).get("_is_protocol"))
    return Description(
        name=owner.__name__,
        ancestors=[ancestor.__name__ for ancestor in owner.__mro__[1:]],
        met_without_inheriting=is_protocol,
        is_runtime_error=issubclass(owner, RuntimeError),
        methods=[
            _describe_method(member, declared_as.get(member.attribute), is_protocol)
            for member in preferred + others
            if member.name != CONSTRUCTOR or member.survey
        ],
    )


def _describe_method(member: Member, declared: str | None, in_protocol: bool) -> MethodInfo:
    survey = member.survey or MethodSurvey(name=member.name, line=member.source.survey.line)
    is_marked = isinstance(member.owner, ABCMeta) and getattr(
        member.raw, "__isabstractmethod__", False
    )
    parameters = parameter_names(member.function)
    if not isinstance(member.raw, staticmethod):
        parameters = parameters[1:]
    refusers = {method.name for method in member.source.survey.methods if method.refuses}
    refuses = refusers.intersection([member.name, *survey.calls])
    return MethodInfo(
        name=member.name,
        declared=declared,
        file=member.source.file,
        line=survey.line,
        private=is_private(member.name),
        static=isinstance(member.raw, staticmethod | classmethod),
        abstract=bool(is_marked or in_protocol or refuses),
        stub=survey.stub,
        constant=survey.placeholder is not None,
        parameters=parameters,
        returns_value=survey.returns_value,
        changes=list(survey.changes),
        calls=list(survey.calls),
        outside_calls=list(survey.outside_calls),
    )
