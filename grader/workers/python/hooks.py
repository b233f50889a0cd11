"""The hook at the entry of a method, which records the call or diverts it to a stand-in."""

import builtins
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .channel import Channel, Message
from .console import Console
from .members import members_of, spellings_of
from .names import CONSTRUCTOR, TEXT, TEXT_SPELLINGS, camel_case, is_special
from .reflection import STUDENT_CLASS
from .values import Handles

_MOST_EVENTS = 60_000
_MOST_DEFERRED = 2_000
_END, _TIMES = -2, -1


class Hooks:
    def __init__(
        self,
        setup: Message,
        handles: Handles,
        channel: Channel,
        console: Console,
        call_back: Callable[[Message], Message],
    ) -> None:
        self._stand_ins = set(setup["stand_ins"])
        self._stalled = set(setup["stalled"])
        self._watched = set(setup["watched"])
        self._snapshots = setup["snapshots"]
        self._handles = handles
        self._channel = channel
        self._console = console
        self._call_back = call_back
        self._known_answers: dict[int, Message] = {}
        self._inside: set[str] = set()
        self._building = False
        self.exceptions: dict[str, type] = {}
        self.events: list[list[Any]] = []
        self.recording = False

    def install(self, owner: type, declaration: Message) -> type:
        """Put the hooks that were asked for into a class that has just been made."""
        name = declaration["name"]
        if declaration["kind"] == "exception":
            self.exceptions[name] = self.shell(declaration) if name in self._stand_ins else owner
            return self.exceptions[name]
        if declaration["kind"] != "class":
            return owner
        # One method left abstract must not stop the others from being judged.
        if getattr(owner, "__abstractmethods__", None):
            setattr(owner, "__abstractmethods__", frozenset())  # noqa: B010
        if any(wanted.partition(".")[0] == name for wanted in self._stand_ins | self._watched):
            self._hook_methods(owner, declaration)
        return owner

    def shell(self, declaration: Message) -> type:
        """Make a class that is missing from its declaration alone."""
        name = declaration["name"]
        if declaration["kind"] == "exception":
            return self.exceptions.setdefault(name, type(name, (RuntimeError,), {}))
        source = {"file": "", "line": 1, "methods": [], "shell": True}
        owner = type(name, (), {STUDENT_CLASS: source, "__class_getitem__": lambda cls, _: cls})
        return self.install(owner, declaration)

    def _hook_methods(self, owner: type, declaration: Message) -> None:
        name = declaration["name"]
        hooks: dict[str, Any] = {}
        has_model = any(wanted.partition(".")[0] == name for wanted in self._stand_ins)
        if name in self._watched:
            for member in members_of(owner):
                if not is_special(member.name) and not isinstance(member.raw, property):
                    hooks[member.attribute] = self._recording(owner, name, member.name, member.raw)
        for method in declaration["methods"]:
            if method["name"] == CONSTRUCTOR:
                continue
            full_name = f"{name}.{method['name']}"
            raws = {member.attribute: member.raw for member in spellings_of(owner, method)}
            if self._stand_ins & {name, full_name}:
                raws = raws or dict.fromkeys(_usual_spellings(method["name"]))
                raws = {key: self._diverting(owner, name, method, raw) for key, raw in raws.items()}
            if self._watched & {name, full_name}:
                raws = {
                    key: self._recording(owner, name, method["name"], raw)
                    for key, raw in raws.items()
                }
            hooks.update(raws)
        constructor = self._constructing(owner, name) if has_model else _constructor_of(owner)
        if name in self._watched:
            constructor = self._recording(owner, name, CONSTRUCTOR, constructor)
        for attribute, hook in {**hooks, CONSTRUCTOR: constructor}.items():
            setattr(owner, attribute, hook)

    def _recording(self, owner: type, name: str, method: str, raw: Any) -> Any:
        function = getattr(raw, "__func__", raw)
        inside, events, console, encode = (
            self._inside,
            self.events,
            self._console,
            self._handles.encode,
        )

        def hook(*arguments: Any, **keywords: Any) -> Any:
            if name in inside or not self.recording or len(events) > _MOST_EVENTS:
                return function(*arguments, **keywords)
            inside.add(name)
            try:
                bare = len(arguments) == 1 and not keywords and not self._snapshots
                last = events[-1] if events else None
                if bare and last and last[0] is arguments[0] and last[2] is method and not last[3]:
                    # A scramble repeats one call thousands of times: count it, do not list it.
                    last[_TIMES] += 1
                    result = function(*arguments)
                    last[_END] = console.position
                    return result
                subject, rest = _split(owner, function, arguments, keywords)
                text = self._text_of(subject) if self._snapshots else None
                given, start = encode(rest) if rest else rest, console.position
                event = [subject, name, method, given, None, text, start, start, 1]
                events.append(event)
                result = function(*arguments, **keywords)
                event[4], event[_END] = (
                    result if result is None else encode(result),
                    console.position,
                )
                return result
            finally:
                inside.discard(name)

        return _like(raw, hook)

    def _text_of(self, subject: Any) -> Any:
        for member in spellings_of(type(subject), {"name": TEXT}):
            return self._handles.encode(getattr(subject, member.attribute)())
        return None

    def take_events(self) -> list[list[Any]]:
        number = self._handles.number
        taken = [[number(event[0]), *event[1:]] for event in self.events]
        self.events.clear()
        return taken

    def _diverting(self, owner: type, name: str, method: Message, raw: Any) -> Any:
        function = getattr(raw, "__func__", raw)
        wanted = method["name"]
        needs_no_answer = not method["parameters"] and method["returns"] == "None"

        def hook(*arguments: Any, **keywords: Any) -> Any:
            if self._building and function:
                return function(*arguments, **keywords)
            subject, rest = _split(owner, function, arguments, keywords)
            number = self._handles.number(subject)
            known = self._known_answers.get(number, {})
            if wanted in known and not rest:
                return self._handles.decode(known[wanted])
            deferred = self._channel.deferred
            if needs_no_answer and not rest and len(deferred) < _MOST_DEFERRED:
                if deferred and deferred[-1][:3] == [number, name, wanted]:
                    deferred[-1][_TIMES] += 1
                else:
                    deferred.append([number, name, wanted, 1])
                return None
            return self._ask_model(number, name, wanted, rest)

        # The hook is known by the name that it replaces, so that it is not taken for generated.
        hook.__name__ = "<lambda>"
        return _like(raw, hook)

    def _constructing(self, owner: type, name: str) -> Any:
        function = _constructor_of(owner)
        whole = name in self._stand_ins

        def hook(*arguments: Any, **keywords: Any) -> None:
            subject, rest = _split(owner, function, arguments, keywords)
            self._ask_model(self._handles.number(subject), name, CONSTRUCTOR, rest)
            if not whole:
                function(*arguments, **keywords)
            elif f"{name}.{CONSTRUCTOR}" not in self._stalled:
                # The student's other code may read fields that only their constructor sets.
                self._building = True
                try:
                    with suppress(Exception, SystemExit), self._console.separate():
                        function(*arguments, **keywords)
                finally:
                    self._building = False

        return hook

    def _ask_model(self, number: int, name: str, method: str, arguments: list[Any]) -> Any:
        encoded = self._handles.encode(arguments)
        answer = self._call_back(
            {"subject": number, "owner": name, "method": method, "arguments": encoded}
        )
        self._console.write(answer.get("printed", "").encode())
        if "known" in answer:
            self._known_answers[number] = answer["known"]
        for index, items in answer.get("changed", []):
            arguments[index][:] = self._handles.decode(items)
        if "exits" in answer:
            raise SystemExit(answer["exits"])
        if "raises" in answer:
            kind, text = answer["raises"]
            raise (self.exceptions.get(kind) or getattr(builtins, kind, RuntimeError))(text)
        return self._handles.decode(answer.get("value"))


def _usual_spellings(name: str) -> tuple[str, ...]:
    return TEXT_SPELLINGS if name == TEXT else (name, camel_case(name))


def _constructor_of(owner: Any) -> Any:
    # A named tuple is built by __new__, and object.__init__ would refuse its arguments.
    is_default = owner.__init__ is object.__init__
    return (lambda *arguments, **keywords: None) if is_default else owner.__init__


def _like(raw: Any, hook: Any) -> Any:
    return type(raw)(hook) if isinstance(raw, staticmethod | classmethod) else hook


def _split(
    owner: type, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[object, list[Any]]:
    """Separate the object, or the class for a static call, from the arguments in their order."""
    if keywords:
        try:
            bound = inspect.signature(function).bind(*arguments, **keywords)
            arguments = (*bound.args, *bound.kwargs.values())
        except (TypeError, ValueError):
            arguments = (*arguments, *keywords.values())
    if arguments and (arguments[0] is owner or isinstance(arguments[0], owner)):
        return arguments[0], list(arguments[1:])
    return owner, list(arguments)
