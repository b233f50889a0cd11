"""Puts the hooks that the judge asked for into each declared class, as the class is made."""

from functools import partial
from typing import Any

from grader.contract.declarations import Declaration, Method
from grader.contract.messages import Setup
from grader.contract.names import (
    CONSTRUCTOR,
    TEXT,
    TEXT_SPELLINGS,
    camel_case,
    is_private,
    is_special,
)
from grader.contract.surveys import ClassSurvey, FileSurvey

from .diverting import Diverter
from .handles import Handles
from .members import Member, members_of, spellings_of
from .recording import Recorder
from .reflection import Source, set_source


class Hooks:
    def __init__(
        self,
        setup: Setup,
        surveys: dict[str, FileSurvey],
        handles: Handles,
        recorder: Recorder,
        diverter: Diverter,
    ) -> None:
        self._surveys = surveys
        self._stand_ins = set(setup.stand_ins)
        self._timed_out = set(setup.timed_out)
        self._watched = set(setup.watched or ())
        self._handles = handles
        self._recorder = recorder
        self._diverter = diverter

    def install(self, owner: type, declaration: Declaration | None) -> type:
        """Put the hooks into a class that has just been made. Return the class to use."""
        self._handles.add_class(owner, declaration.name if declaration else None)
        if declaration is None:
            return owner
        name = declaration.name
        if declaration.kind == "exception":
            if name in self._stand_ins:
                owner = self.shell(declaration)
            self._diverter.use_exception(name, owner)
        elif declaration.kind in ("class", "module"):
            # One method left abstract must not stop the others from being judged.
            if getattr(owner, "__abstractmethods__", None):
                setattr(owner, "__abstractmethods__", frozenset())  # noqa: B010
            if _mentions(self._stand_ins | self._watched, name):
                for attribute, hook in self._hooks_for(owner, declaration).items():
                    setattr(owner, attribute, hook)
        return owner

    def shell(self, declaration: Declaration) -> type:
        """Make a class that is missing from its declaration alone."""
        name = declaration.class_name
        if declaration.kind == "exception":
            known = self._diverter.exception_called(declaration.name)
            owner = known or type(name, (RuntimeError,), {})
            self._diverter.use_exception(declaration.name, owner)
            return owner
        owner = type(name, (), {"__class_getitem__": lambda cls, _: cls})
        set_source(owner, Source("", ClassSurvey(name=name, line=1)))
        return self.install(owner, declaration)

    def _hooks_for(self, owner: type, declaration: Declaration) -> dict[str, Any]:
        name, record = declaration.name, self._recorder.hook
        constructor = declaration.method(CONSTRUCTOR) or Method(CONSTRUCTOR)
        hooks = {CONSTRUCTOR: self._constructor(owner, name, constructor.parameters)}
        members = list(members_of(owner))
        if name in self._watched:
            for member in filter(self._may_be_called_by_program, members):
                hooks[member.attribute] = record(owner, name, member.name, member.raw, ())
        for method in declaration.methods:
            if method.name != CONSTRUCTOR:
                hooks |= self.hooks_for_method(owner, declaration, method, members)
        return hooks

    def hooks_for_method(
        self,
        owner: type,
        declaration: Declaration,
        method: Method,
        members: list[Member] | None = None,
    ) -> dict[str, Any]:
        """Return what is to take the place of each of the student's spellings of a method."""
        name = declaration.name
        names = {name, f"{name}.{method.name}"}
        hooks = {member.attribute: member.raw for member in spellings_of(owner, method, members)}
        if names & self._stand_ins:
            absent = staticmethod(_do_nothing) if declaration.kind == "module" else None
            raws = hooks or dict.fromkeys(_usual_spellings(method.name), absent)
            hooks = {at: self._diverter.hook(owner, name, method, raw) for at, raw in raws.items()}
        if names & self._watched:
            record = partial(self._recorder.hook, owner, name, method.name)
            hooks = {at: record(raw, method.parameters) for at, raw in hooks.items()}
        return hooks

    def _may_be_called_by_program(self, member: Member) -> bool:
        if is_special(member.name) or isinstance(member.raw, property):
            return False
        # A hook would slow a helper that only the class's own methods use.
        return not is_private(member.name) or any(
            _may_use(path, survey, member) for path, survey in self._surveys.items()
        )

    def _constructor(self, owner: Any, name: str, parameters: tuple[str, ...]) -> Any:
        is_whole = name in self._stand_ins
        hook = owner.__init__
        # A named tuple is built by __new__, and object.__init__ would refuse its arguments.
        if hook is object.__init__ or (is_whole and f"{name}.{CONSTRUCTOR}" in self._timed_out):
            hook = _do_nothing
        if _mentions(self._stand_ins, name):
            hook = self._diverter.constructor(owner, name, hook, parameters, is_whole)
        if name in self._watched:
            hook = self._recorder.hook(owner, name, CONSTRUCTOR, hook, parameters)
        return hook


def _do_nothing(*_arguments: Any, **_keywords: Any) -> None:
    pass


def _may_use(path: str, file: FileSurvey, member: Member) -> bool:
    """Return whether a file may use a method from outside the method's class."""
    if path != member.source.file or file.runs or file.functions:
        return member.attribute in file.mentions
    others = (found for found in file.classes if found.name != member.source.survey.name)
    return any(member.attribute in method.calls for other in others for method in other.methods)


def _mentions(members: set[str], name: str) -> bool:
    return any(member.partition(".")[0] == name for member in members)


def _usual_spellings(name: str) -> tuple[str, ...]:
    return TEXT_SPELLINGS if name == TEXT else (name, camel_case(name))
