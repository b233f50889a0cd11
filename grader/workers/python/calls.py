"""Makes the calls that the judge asks for."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from ..names import CONSTRUCTOR
from .channel import Message
from .console import Console
from .counting import WorkCounter
from .guard import Guard
from .members import spellings_of, takes_no_object
from .values import Handles

_LONGEST_PRINTED = 100_000

Call = Callable[..., Any]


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

    def answer(self, request: Message, classes: dict[str, type]) -> Message:
        """Make the calls in turn, up to the first problem."""
        reply: Message = {"values": [], "changed": []}
        seconds = request["seconds"]

        def make_calls() -> None:
            for name, method, number, given, times in request["calls"]:
                subject = classes[name] if number is None else self._handles[number]
                arguments = self._handles.decode(given)
                call = self._bind(name, method, subject, len(given))
                if request.get("tally"):
                    value: Any = self._tally(call, arguments[0], times, seconds)
                elif request.get("count"):
                    value = self._counter.count(subject, partial(call, *arguments))
                else:
                    value = self._repeat(call, arguments, times, seconds)
                self._console.flush()
                reply["changed"] += self._changes(len(reply["values"]), arguments, given)
                reply["values"].append(self._handles.encode(value))

        with self._console.separate():
            _, problem = self._guard.attempt(make_calls, seconds)
            if problem or request.get("listen"):
                reply["printed"] = self._console.take()[-_LONGEST_PRINTED:].decode(errors="replace")
        return {**reply, "problem": problem}

    def _repeat(self, call: Call, arguments: list[Any], times: int, seconds: float) -> Any:
        value = None
        for _ in range(times):
            self._renew_limits(seconds)
            value = call(*arguments)
        return value

    def _tally(self, call: Call, items: list[Any], times: int, seconds: float) -> list[Any]:
        """Call a method on copy after copy of a list, and count the orders that it leaves."""
        outcomes: Counter[tuple[Any, ...]] = Counter()
        for _ in range(times):
            self._renew_limits(seconds)
            copy = items[:]
            call(copy)
            outcomes[tuple(copy)] += 1
        return list(outcomes.items())

    def _renew_limits(self, seconds: float) -> None:
        self._guard.set_clock(seconds)
        self._console.take()

    def _changes(self, number: int, arguments: list[Any], given: list[Any]) -> list[Any]:
        """Report each list that the call altered, so that the judge's copy can follow."""
        lists = [(index, each) for index, each in enumerate(arguments) if type(each) is list]
        encoded = [(index, self._handles.encode(each)) for index, each in lists]
        return [[number, index, items] for index, items in encoded if items != given[index]]

    def _bind(self, name: str, method: str, subject: Any, argument_count: int) -> Call:
        if method == CONSTRUCTOR:
            return self._constructor(name, subject)
        owner = subject if isinstance(subject, type) else type(subject)
        key = owner, method, argument_count
        if key not in self._spellings:
            found = spellings_of(owner, self._methods[name, method])
            self._spellings[key] = (
                (found[0].attribute, takes_no_object(found[0], argument_count)) if found else None
            )
        spelling = self._spellings[key]
        if spelling is None:
            self._guard.interrupt("missing")
        bound: Call = getattr(owner if spelling[1] else subject, spelling[0])
        return bound

    def _constructor(self, name: str, owner: type) -> Call:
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
