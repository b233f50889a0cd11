"""Records the outermost calls that a program makes to each watched class."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from grader.contract.declarations import Method
from grader.contract.descriptions import Event
from grader.contract.names import TEXT
from grader.contract.values import Json

from .console import Console
from .handles import Handles, encode_or_mark
from .members import spellings_of
from .wrapping import function_of, in_place_of, split_call

_MOST_EVENTS = 60_000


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
                elif len(events) > _MOST_EVENTS:
                    return function(*arguments, **keywords)
                elif is_bare and type(arguments[0]) is owner:
                    event = self._begin(name, method, arguments[0], [])
                else:
                    call = split_call(owner, function, arguments, keywords, declared)
                    event = self._begin(name, method, *call)
                result = function(arguments[0]) if is_bare else function(*arguments, **keywords)
                if result is not None:
                    event.result = self._encode(result)
                event.end = console.position
                if event.texts:
                    event.texts.append(self._text_of(event.subject))
                return result
            finally:
                inside[0] = False

        return in_place_of(raw, recorded)

    def take(self) -> list[Event]:
        taken = [
            (
                self._handles.number(event.subject),
                event.owner,
                event.method,
                event.arguments,
                event.result,
                event.texts,
                event.start,
                event.end,
                event.times,
            )
            for event in self._events
        ]
        self._events.clear()
        return taken

    def _encode(self, value: object) -> Json:
        return encode_or_mark(self._codec.encode_copy, value)

    def _begin(self, name: str, method: str, subject: object, arguments: list[Any]) -> _Event:
        texts = [self._text_of(subject)] if self._snapshots else []
        given, position = arguments and list(map(self._encode, arguments)), self._console.position
        self._events.append(_Event(subject, name, method, given, texts, position, position))
        return self._events[-1]

    def _text_of(self, subject: Any) -> Any:
        for member in spellings_of(type(subject), Method(TEXT)):
            return self._encode(getattr(subject, member.attribute)())
        return None
