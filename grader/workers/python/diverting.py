"""Diverts calls of a student's method to the judge's stand-in for it."""

import builtins
from collections.abc import Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

from grader.contract.declarations import Method
from grader.contract.messages import StandInAnswer, StandInCall
from grader.contract.names import CONSTRUCTOR
from grader.contract.values import Json

from .channel import AskJudge, Channel
from .console import Console
from .guard import Guard
from .handles import Handles, encode_or_mark
from .wrapping import function_of, in_place_of, split_call

_MOST_DEFERRED = 2_000


class Diverter:
    def __init__(
        self, handles: Handles, channel: Channel, console: Console, guard: Guard, ask: AskJudge
    ) -> None:
        # The student's own exception classes, by which a stand-in's are replaced.
        self._exceptions: dict[str, type] = {}
        self._handles = handles
        self._channel = channel
        self._console = console
        self._guard = guard
        self._ask = ask
        self._known_answers: dict[int, dict[str, Json]] = {}
        # The declared class whose model each object has, by the object's number.
        self._modelled_as: dict[int, str] = {}
        self._building = False

    def use_exception(self, name: str, owner: type) -> None:
        self._exceptions[name] = owner

    def exception_called(self, name: str) -> type | None:
        return self._exceptions.get(name)

    def hook(self, owner: type, name: str, method: Method, raw: Any) -> Any:
        function, wanted = function_of(raw), method.name
        needs_no_answer = not method.parameters and method.returns_nothing

        def diverted(*arguments: Any, **keywords: Any) -> Any:
            if self._building and function:
                return function(*arguments, **keywords)
            subject, rest = split_call(owner, function, arguments, keywords, method.parameters)
            number = self._handles.number(subject)
            known = self._known_answers.get(number, {})
            if wanted in known and not rest:
                answer = known[wanted]
                return self._handles.new_codec().decode(answer) if type(answer) is dict else answer
            if needs_no_answer and not rest and self._channel.deferred_count < _MOST_DEFERRED:
                return self._channel.defer(number, name, wanted)
            return self._ask_model(number, name, wanted, rest)

        return in_place_of(raw, diverted)

    def constructor(
        self, owner: type, name: str, function: Any, declared: Sequence[str], is_whole: bool
    ) -> Any:
        """Make the model beside the object. Under a whole stand-in, its own making may fail."""

        def construct(*arguments: Any, **keywords: Any) -> None:
            subject, rest = split_call(owner, function, arguments, keywords, declared)
            number = self._handles.number(subject)
            # A subclass's constructor comes first, and its model answers for the superclass too.
            if self._modelled_as.setdefault(number, name) == name:
                self._ask_model(number, name, CONSTRUCTOR, rest)
            if not is_whole:
                function(*arguments, **keywords)
                return
            # The student's other code may read fields that only their constructor sets.
            was_building, self._building = self._building, True
            try:
                with suppress(Exception, SystemExit), self._console.separate():
                    function(*arguments, **keywords)
            finally:
                self._building = was_building

        # A recorder that wraps this places keywords by the student's own signature.
        return wraps(function)(construct)

    def _ask_model(self, number: int, name: str, method: str, arguments: list[Any]) -> Any:
        return self._guard.off_the_clock(self._make_trip, number, name, method, arguments)

    def _make_trip(self, number: int, name: str, method: str, arguments: list[Any]) -> Any:
        codec = self._handles.new_codec()
        encoded = [encode_or_mark(codec.encode, argument) for argument in arguments]
        answer = self._ask(StandInCall(number, name, method, encoded), StandInAnswer)
        if answer.printed:
            self._console.write(answer.printed.encode())
        if answer.known is not None:
            self._known_answers[number] = answer.known
        value = codec.decode(answer.value)
        codec.apply(answer.changes)
        if answer.exits is not None:
            raise SystemExit(answer.exits)
        if answer.raises:
            kind, text = answer.raises
            raise (self._exceptions.get(kind) or getattr(builtins, kind, RuntimeError))(text)
        return value
