"""Makes the calls that the judge asks for."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from .channel import Message
from .console import Console
from .counting import WorkCounter
from .guard import Guard
from .members import spellings_of, takes_no_object
from .names import CONSTRUCTOR
from .values import Handles

_LONGEST_PRINTED = 100_000


class Caller:
    def __init__(
        self,
        declarations: list[Message],
        handles: Handles,
        guard: Guard,
        console: Console,
        counter: WorkCounter,
    ) -> None:
        self._methods = {
            (declaration["name"], method["name"]): method
            for declaration in declarations
            for method in declaration["methods"]
        }
        self._handles = handles
        self._guard = guard
        self._console = console
        self._counter = counter
        self._spellings: dict[tuple[type, str, int], tuple[str, bool] | None] = {}

    def answer(self, request: Message, owner: type) -> Message:
        """Call one method once for each (object, arguments) pair, up to the first problem."""
        reply: Message = {"values": [], "changed": []}
        mode = self._tally if request.get("tally") else self._call_each
        with self._console.separate():
            _, problem = self._guard.attempt(
                partial(mode, request, owner, reply), request["seconds"]
            )
            if problem or request.get("listen"):
                reply["printed"] = self._console.take()[-_LONGEST_PRINTED:].decode(errors="replace")
        return {**reply, "problem": problem}

    def _call_each(self, request: Message, owner: type, reply: Message) -> None:
        encode = self._handles.encode
        for number, given in request["calls"]:
            subject = owner if number is None else self._handles[number]
            arguments = self._handles.decode(given)
            call = partial(self._bind(request, subject, len(given)), *arguments)
            if request.get("count"):
                call = partial(self._counter.count, subject, call)
            value = None
            for _ in range(request.get("times", 1)):
                self._begin_call()
                value = call()
            self._console.flush()
            reply["values"].append(encode(value))
            for index, argument in enumerate(arguments):
                if type(argument) is list and (items := encode(argument)) != given[index]:
                    reply["changed"].append([len(reply["values"]) - 1, index, items])

    def _tally(self, request: Message, owner: type, reply: Message) -> None:
        """Call a method on copy after copy of a list, and count the orders that it leaves."""
        ((number, (items,)),) = request["calls"]
        call = self._bind(request, owner if number is None else self._handles[number], 1)
        outcomes: Counter[tuple[Any, ...]] = Counter()
        for _ in range(request["times"]):
            self._begin_call()
            copy = items[:]
            call(copy)
            outcomes[tuple(copy)] += 1
        reply["values"].append(self._handles.encode(list(outcomes.items())))

    def _begin_call(self) -> None:
        self._guard.next_call()
        self._console.take()

    def _bind(self, request: Message, subject: Any, argument_count: int) -> Callable[..., Any]:
        if request["method"] == CONSTRUCTOR:
            return self._constructor(request["owner"], subject)
        owner = subject if isinstance(subject, type) else type(subject)
        key = owner, request["method"], argument_count
        if key not in self._spellings:
            found = spellings_of(owner, self._methods[request["owner"], request["method"]])
            self._spellings[key] = (
                (found[0].attribute, takes_no_object(found[0], argument_count)) if found else None
            )
        spelling = self._spellings[key]
        if spelling is None:
            self._guard.interrupt("missing")
        method: Callable[..., Any] = getattr(owner if spelling[1] else subject, spelling[0])
        return method

    def _constructor(self, name: str, owner: type) -> Callable[..., Any]:
        if (name, CONSTRUCTOR) in self._methods:
            return owner

        def make(*arguments: Any) -> object:
            # The assignment asks for no constructor, so a class of static methods may have any.
            try:
                return owner(*arguments)
            except TypeError:
                if arguments:
                    raise
                return object.__new__(owner)

        return make
