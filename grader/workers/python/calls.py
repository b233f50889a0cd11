"""Makes the calls that the judge asks for."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from grader.contract.names import CONSTRUCTOR

from .channel import Message
from .console import Console
from .counting import WorkCounter
from .guard import Guard
from .members import spellings_of, takes_no_object
from .values import Handles

_LONGEST_PRINTED = 100_000

BoundMethod = Callable[..., Any]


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
        with self._console.separate():
            action = partial(self._make_calls, request, classes, reply)
            _, reply["problem"] = self._guard.attempt(action, request["seconds"])
            if reply["problem"] or request.get("listen"):
                reply["printed"] = self._console.take()[-_LONGEST_PRINTED:].decode(errors="replace")
        return reply

    def _make_calls(self, request: Message, classes: dict[str, type], reply: Message) -> None:
        handles, guard, printed = self._handles, self._guard, self._console.held
        way = self._tally if request.get("tally") else self._count if request.get("count") else None
        values = reply["values"]
        for name, method, number, given, times in request["calls"]:
            subject = classes[name] if number is None else handles[number]
            arguments = given and handles.decode(given)
            call = self._bind(name, method, subject, len(given))
            outline = list in map(type, arguments) and _outline(arguments)
            value = None
            if way and method != CONSTRUCTOR:
                value = way(request, subject, call, arguments, times)
            else:
                for _ in range(times):
                    guard.calls += 1
                    if printed:
                        printed.clear()
                    value = call(*arguments)
            if outline and outline != _outline(arguments):
                reply["changed"] += self._lists_in(len(values), arguments)
            if method == CONSTRUCTOR:
                values.append(handles.newly_made(len(values), value))
            else:
                values.append(None if value is None else handles.encode(value))
        self._console.flush()

    def _tally(
        self, request: Message, _: Any, call: BoundMethod, given: list[Any], times: int
    ) -> Any:
        """Count the outcomes of many calls: what each returns, or leaves in its list."""
        outcomes: Counter[Any] = Counter()
        for _ in range(times):
            self._guard.calls += 1
            self._console.held.clear()
            copies = [each[:] if type(each) is list else each for each in given]
            value = call(*copies)
            outcomes[_frozen(value) if request["tally"] == "result" else tuple(copies[0])] += 1
        return list(outcomes.items())

    def _count(
        self, request: Message, subject: Any, call: BoundMethod, given: list[Any], _: int
    ) -> int:
        # A look at the clock allocates memory, which would be counted.
        self._guard.set_clock(request["seconds"], looks=1)
        self._console.held.clear()
        return self._counter.count(subject, partial(call, *given))

    def _lists_in(self, number: int, arguments: list[Any]) -> list[Any]:
        """Report the lists of a call that altered one, so that the judge's copies can follow."""
        lists = [(index, each) for index, each in enumerate(arguments) if type(each) is list]
        return [[number, index, self._handles.encode(each)] for index, each in lists]

    def _bind(self, name: str, method: str, subject: Any, argument_count: int) -> BoundMethod:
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
        attribute, is_static = spelling
        if subject is owner and not is_static:
            # A function may be written as a method of a class that needs nothing to be made.
            subject = self._constructor(name, owner)()
        bound: BoundMethod = getattr(owner if is_static else subject, attribute)
        return bound

    def _constructor(self, name: str, owner: type) -> BoundMethod:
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


def _outline(items: list[Any]) -> list[Any]:
    """Tell which objects a list holds. Comparing them would run the student's code."""
    return [_outline(each) if type(each) is list else id(each) for each in items]


def _frozen(value: Any) -> Any:
    """Make an answer fit to count. A dict becomes its pairs, and a set its items, in order."""
    if isinstance(value, dict):
        value = set(map(_frozen, value.items()))
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(_frozen, value), key=repr))
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
