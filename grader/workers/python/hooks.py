"""Puts the hooks that the judge asked for into each declared class, as the class is made."""

from functools import partial
from typing import Any

from grader.contract.names import CONSTRUCTOR, TEXT, TEXT_SPELLINGS, camel_case, is_special

from .channel import Message
from .diverting import Diverter
from .members import Member, members_of, spellings_of
from .recording import Recorder
from .reflection import STUDENT_CLASS


class Hooks:
    def __init__(self, setup: Message, recorder: Recorder, diverter: Diverter) -> None:
        self._stand_ins = set(setup["stand_ins"])
        self._stalled = set(setup["stalled"])
        self._watched = set(setup["watched"])
        self._recorder = recorder
        self._diverter = diverter

    def install(self, owner: type, declaration: Message) -> type:
        name = declaration["name"]
        if declaration["kind"] == "exception":
            owner = self.shell(declaration) if name in self._stand_ins else owner
            self._diverter.exceptions[name] = owner
        elif declaration["kind"] in ("class", "module"):
            # One method left abstract must not stop the others from being judged.
            if getattr(owner, "__abstractmethods__", None):
                setattr(owner, "__abstractmethods__", frozenset())  # noqa: B010
            if _mentions(self._stand_ins | self._watched, name):
                for attribute, hook in self._hooks_for(owner, declaration).items():
                    setattr(owner, attribute, hook)
        return owner

    def shell(self, declaration: Message) -> type:
        """Make a class that is missing from its declaration alone."""
        name = declaration["name"]
        if declaration["kind"] == "exception":
            return self._diverter.exceptions.setdefault(name, type(name, (RuntimeError,), {}))
        source = {"file": "", "line": 1, "methods": [], "shell": True}
        owner = type(name, (), {STUDENT_CLASS: source, "__class_getitem__": lambda cls, _: cls})
        return self.install(owner, declaration)

    def _hooks_for(self, owner: type, declaration: Message) -> dict[str, Any]:
        name, record = declaration["name"], self._recorder.hook
        methods = {method["name"]: method for method in declaration["methods"]}
        parameters = methods.pop(CONSTRUCTOR, {}).get("parameters", [])
        hooks = {CONSTRUCTOR: self._constructor(owner, name, parameters)}
        members = list(members_of(owner))
        for member in members if name in self._watched else ():
            if not is_special(member.name) and not isinstance(member.raw, property):
                hooks[member.attribute] = record(owner, name, member.name, member.raw, ())
        for method in methods.values():
            hooks |= self.hooks_for_method(owner, declaration, method, members)
        return hooks

    def hooks_for_method(
        self,
        owner: type,
        declaration: Message,
        method: Message,
        members: list[Member] | None = None,
    ) -> dict[str, Any]:
        """Give what is to take the place of each of the student's spellings of a method."""
        name, wanted = declaration["name"], method["name"]
        names = {name, f"{name}.{wanted}"}
        hooks = {member.attribute: member.raw for member in spellings_of(owner, method, members)}
        if names & self._stand_ins:
            absent = staticmethod(_do_nothing) if declaration["kind"] == "module" else None
            raws = hooks or dict.fromkeys(_usual_spellings(wanted), absent)
            hooks = {at: self._diverter.hook(owner, name, method, raw) for at, raw in raws.items()}
        if names & self._watched:
            record = partial(self._recorder.hook, owner, name, wanted)
            hooks = {at: record(raw, method["parameters"]) for at, raw in hooks.items()}
        return hooks

    def _constructor(self, owner: Any, name: str, parameters: list[str]) -> Any:
        is_whole = name in self._stand_ins
        hook = owner.__init__
        # A named tuple is built by __new__, and object.__init__ would refuse its arguments.
        if hook is object.__init__ or (is_whole and f"{name}.{CONSTRUCTOR}" in self._stalled):
            hook = _do_nothing
        if _mentions(self._stand_ins, name):
            hook = self._diverter.constructor(owner, name, hook, parameters, is_whole)
        if name in self._watched:
            hook = self._recorder.hook(owner, name, CONSTRUCTOR, hook, parameters)
        return hook


def _do_nothing(*_arguments: Any, **_keywords: Any) -> None:
    pass


def _mentions(members: set[str], name: str) -> bool:
    return any(member.partition(".")[0] == name for member in members)


def _usual_spellings(name: str) -> tuple[str, ...]:
    return TEXT_SPELLINGS if name == TEXT else (name, camel_case(name))
