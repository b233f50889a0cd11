"""Records the outermost calls that a program makes to each watched class."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from grader.contract.declarations import Method
from grader.contract.descriptions import MOST_EVENTS, Events
from grader.contract.names import TEXT
from grader.contract.values import Json

from .console import Console
from .handles import Handles, encode_or_mark
from .members import spellings_of
from .wrapping import function_of, in_place_of, split_call


@dataclass(slots=True)
class _Event:
    subject: object
    owner: str
    method: str
    arguments: list[Any]
    texts: list[Any]
    start: int
    end: int
    result: Any = None
    times: int = 1


class Recorder:
    def __init__(self, handles: Handles, console: Console, snapshots: bool) -> None:
        self._is_on = False
        self._codec = handles.new_codec()
        self._handles = handles
        self._console = console
        self._snapshots = snapshots
        self._text_method_of: Callable[[type], str | None] = cache(_text_method_of)
        self._events: list[_Event] = []
        # For each class, whether one of its calls is under way.
        self._inside: dict[str, list[bool]] = {}

    @contextmanager
    def switched(self, on: bool) -> Iterator[None]:
        before, self._is_on = self._is_on, on
        try:
            yield
        finally:
            self._is_on = before

    def hook(self, owner: type, name: str, method: str, raw: Any, declared: Sequence[str]) -> Any:
        function, events, console = function_of(raw), self._events, self._console
        inside = self._inside.setdefault(name, [False])

        def recorded(*arguments: Any, **keywords: Any) -> Any:
            if inside[0] or not self._is_on:
                return function(*arguments, **keywords)
            inside[0] = True
            try:
                event = events[-1] if events else None
                # A scramble makes thousands of calls with no arguments, so they get a short path.
                is_bare = len(arguments) == 1 and not keywords
                if (
                    is_bare
                    and event
                    and event.method is method
                    and event.subject is arguments[0]
                    and not (event.arguments or event.texts)
                ):
                    event.times += 1
                elif len(events) > MOST_EVENTS:
                    return function(*arguments, **keywords)
                elif is_bare and type(arguments[0]) is owner:
                    event = self._begin(name, method, arguments[0], [])
                else:
                    call = split_call(owner, function, arguments, keywords, declared)
                    event = self._begin(name, method, *call)
                result = function(arguments[0]) if is_bare else function(*arguments, **keywords)
                if result is not None:
                    event.result = self._encode(result)
                if sys.stdout is not console.stdout:
                    console.flush()
                event.end = console.position
                if event.texts:
                    event.texts.append(self._text_of(event.subject))
                return result
            finally:
                inside[0] = False

        return in_place_of(raw, recorded)

    def take(self) -> Events:
        taken: Events = []
        # A scramble's thousands of events are mostly alike, and each kind is sent in full once.
        places: dict[object, int] = {}
        for place, event in enumerate(self._events):
            subject, owner, method = event.subject, event.owner, event.method
            extent = event.start, event.end, event.times
            if not (event.arguments or event.texts) and event.result is None:
                first = places.setdefault((id(subject), owner, method, extent), place)
                if first != place:
                    taken.append(first)
                    continue
            values = event.arguments, event.result, event.texts
            taken.append((self._handles.number(subject), owner, method, *values, *extent))
        self._events.clear()
        return taken

    def _encode(self, value: object) -> Json:
        return encode_or_mark(self._codec.encode_copy, value)

    def _begin(self, name: str, method: str, subject: object, arguments: list[Any]) -> _Event:
        texts = [self._text_of(subject)] if self._snapshots else []
        self._console.flush()
        given, position = arguments and list(map(self._encode, arguments)), self._console.position
        event = _Event(subject, name, method, given, texts, position, position)
        self._events.append(event)
        return event

    def _text_of(self, subject: Any) -> Any:
        attribute = self._text_method_of(type(subject))
        return attribute and self._encode(getattr(subject, attribute)())


def _text_method_of(owner: type) -> str | None:
    return next((member.attribute for member in spellings_of(owner, Method(TEXT))), None)
