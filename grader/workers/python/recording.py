"""Records the outermost calls that a program makes to each watched class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.contract.names import TEXT

from .console import Console
from .members import spellings_of
from .values import Handles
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
        self.is_on = False
        self._handles = handles
        self._console = console
        self._snapshots = snapshots
        self._events: list[_Event] = []
        # For each class, whether one of its calls is under way.
        self._inside: dict[str, list[bool]] = {}

    def hook(self, owner: type, name: str, method: str, raw: Any, declared: Sequence[str]) -> Any:
        function, events, console = function_of(raw), self._events, self._console
        inside = self._inside.setdefault(name, [False])

        def recorded(*arguments: Any, **keywords: Any) -> Any:
            if inside[0] or not self.is_on:
                return function(*arguments, **keywords)
            inside[0] = True
            try:
                event = events[-1] if events else None
                # A scramble repeats one call thousands of times: count it, do not list it.
                if (
                    event
                    and event.method is method
                    and len(arguments) == 1
                    and event.subject is arguments[0]
                    and not (event.arguments or keywords or event.texts)
                ):
                    event.times += 1
                elif len(events) > _MOST_EVENTS:
                    return function(*arguments, **keywords)
                else:
                    call = split_call(owner, function, arguments, keywords, declared)
                    event = self._begin(name, method, *call)
                result = function(*arguments, **keywords)
                if result is not None:
                    event.result = self._handles.encode(result)
                event.end = console.position
                if event.texts:
                    event.texts.append(self._text_of(event.subject))
                return result
            finally:
                inside[0] = False

        return in_place_of(raw, recorded)

    def take(self) -> list[list[Any]]:
        number = self._handles.number
        taken = [
            [
                number(e.subject),
                e.owner,
                e.method,
                e.arguments,
                e.result,
                e.texts,
                e.start,
                e.end,
                e.times,
            ]
            for e in self._events
        ]
        self._events.clear()
        return taken

    def _begin(self, name: str, method: str, subject: object, arguments: list[Any]) -> _Event:
        texts = [self._text_of(subject)] if self._snapshots else []
        given, position = arguments and self._handles.encode(arguments), self._console.position
        self._events.append(_Event(subject, name, method, given, texts, position, position))
        return self._events[-1]

    def _text_of(self, subject: Any) -> Any:
        for member in spellings_of(type(subject), {"name": TEXT}):
            return self._handles.encode(getattr(subject, member.attribute)())
        return None
