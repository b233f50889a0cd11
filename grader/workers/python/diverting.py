"""Diverts calls of a student's method to the judge's stand-in for it."""

import builtins
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

from grader.contract.names import CONSTRUCTOR

from .channel import Channel, Message
from .console import Console
from .values import Handles
from .wrapping import function_of, in_place_of, split_call

_MOST_DEFERRED = 2_000


class Diverter:
    def __init__(
        self,
        handles: Handles,
        channel: Channel,
        console: Console,
        call_back: Callable[[Message], Message],
    ) -> None:
        # The student's own exception classes, by which a stand-in's are replaced.
        self.exceptions: dict[str, type] = {}
        self._handles = handles
        self._channel = channel
        self._console = console
        self._call_back = call_back
        self._known_answers: dict[int, Message] = {}
        self._building = False

    def hook(self, owner: type, name: str, method: Message, raw: Any) -> Any:
        function, wanted = function_of(raw), method["name"]
        needs_no_answer = not method["parameters"] and method["returns"] == "None"

        def diverted(*arguments: Any, **keywords: Any) -> Any:
            if self._building and function:
                return function(*arguments, **keywords)
            subject, rest = split_call(owner, function, arguments, keywords, method["parameters"])
            number = self._handles.number(subject)
            known = self._known_answers.get(number, {})
            if wanted in known and not rest:
                return self._handles.decode(known[wanted])
            if needs_no_answer and not rest and len(self._channel.deferred) < _MOST_DEFERRED:
                return self._defer([number, name, wanted])
            return self._ask_model(number, name, wanted, rest)

        return in_place_of(raw, diverted)

    def constructor(
        self, owner: type, name: str, function: Any, declared: Sequence[str], is_whole: bool
    ) -> Any:
        """Make the model beside the object. Under a whole stand-in, its own making may fail."""

        def construct(*arguments: Any, **keywords: Any) -> None:
            subject, rest = split_call(owner, function, arguments, keywords, declared)
            self._ask_model(self._handles.number(subject), name, CONSTRUCTOR, rest)
            if not is_whole:
                function(*arguments, **keywords)
                return
            # The student's other code may read fields that only their constructor sets.
            self._building = True
            try:
                with suppress(Exception, SystemExit), self._console.separate():
                    function(*arguments, **keywords)
            finally:
                self._building = False

        # A recorder that wraps this places keywords by the student's own signature.
        return wraps(function)(construct)

    def _defer(self, call: list[Any]) -> None:
        deferred = self._channel.deferred
        times = deferred.pop()[-1] if deferred and deferred[-1][:-1] == call else 0
        deferred.append([*call, times + 1])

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
