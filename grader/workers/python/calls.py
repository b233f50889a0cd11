"""Makes the calls that the judge asks for, and passes on the student's calls back to it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from grader.contract.actions import Action, perform
from grader.contract.copying import TooLarge
from grader.contract.messages import (
    Callback,
    CallbackAnswer,
    Input,
    InputWanted,
    MakeCalls,
    Printed,
    Results,
)
from grader.contract.names import CONSTRUCTOR, GRAPH
from grader.contract.values import OVERSIZE, Changes, Codec, is_json_scalar

from .binding import Binder, with_keywords
from .channel import AskJudge
from .console import Console
from .counting import WorkCounter
from .guard import Guard
from .handles import Handles, encode_or_mark
from .reflection import Layouts, graph_as_text
from .spelling import find_attribute, respell_keywords

_KEEPS_IDENTITY = (int, float, str, tuple, frozenset, bytes)


class Caller:
    """Lasts from one reset to the next."""

    def __init__(self, guard: Guard, console: Console, counter: WorkCounter, ask: AskJudge) -> None:
        self.handles = Handles(self._call_back)
        self.layouts = Layouts()
        self._guard = guard
        self._console = console
        self._counter = counter
        self._ask = ask
        # For the containers that stay shared from one request to the next.
        self._lasting = self.handles.new_codec()
        self._lasting.keeps_numpy_numbers = True
        self._request: MakeCalls | None = None

    def answer(self, request: MakeCalls, binder: Binder) -> Results:
        """Make the calls in turn, up to the first problem."""
        results = Results()
        codec = self._codec_for(request)
        outer, self._request = self._request, request
        with self._console.separate(self._read_line, keeps_apart=request.listens == "apart"):
            calls = partial(self._make_calls, request, binder, codec, results)
            error = None
            if failure := self._guard.attempt(calls, request.seconds):
                results.problem, error = failure
            if results.problem or request.listens != "no":
                results.printed = self._console.take_text()
        self._request = outer
        has_effects = error is not None or codec.has_containers
        if has_effects and not (results.problem and results.problem.needs_new_worker):
            report = partial(self._report_effects, request, codec, error, results)
            if failure := self._guard.attempt(report, request.seconds):
                results.problem = failure.problem
        return results

    def _codec_for(self, request: MakeCalls) -> Codec:
        if request.shares_containers:
            return self._lasting
        codec = self.handles.new_codec()
        # Undeclared calls that travel together must answer as each would alone.
        is_undeclared = all(step[0] != "declared" for step in request.steps)
        codec.keeps_numpy_numbers = is_undeclared and request.measure == "answer"
        return codec

    def _make_calls(
        self, request: MakeCalls, binder: Binder, codec: Codec, results: Results
    ) -> None:
        if request.changes is not None:
            codec.apply(request.changes)
        shares_containers = request.shares_containers
        encode = codec.encode if shares_containers else codec.encode_copy
        patches = request.builtins and {
            name: codec.decode(data) for name, data in request.builtins.items()
        }
        originals = patches and binder.replace_builtins(patches)
        try:
            for action, owner, name, number, given, named, times in request.steps:
                subject = None if number is None else self.handles[number]
                arguments = given and codec.decode(given)
                keywords = named and {key: codec.decode(data) for key, data in named.items()}
                call: Callable[..., Any]
                if name == GRAPH:
                    call = partial(graph_as_text, subject, self.handles, self.layouts)
                elif action == "declared":
                    call = binder.declared(owner, name, subject, len(arguments))
                    if keywords:
                        call = with_keywords(call, len(arguments), keywords)
                elif action == "import":
                    call = partial(binder.module, name)
                else:
                    if results.values:
                        self._guard.await_threads()
                    call = self._undeclared(action, name, subject, keywords, results)
                if action == "declared" and name == CONSTRUCTOR:
                    made = self._repeat(request, call, arguments, 1)
                    results.values.append(self.handles.newly_made(len(results.values), made))
                    continue
                if request.measure == "answer":
                    value = self._repeat(request, call, arguments, times)
                else:
                    value = self._measure(request, call, subject, arguments, times)
                if arguments and shares_containers and type(value) in _KEEPS_IDENTITY:
                    places = [place for place, given in enumerate(arguments) if given is value]
                    results.returned_argument = places[0] if places else None
                if not is_json_scalar(value):
                    # Encoding is the grader's work, so it gets a time limit of its own.
                    self._guard.begin_call()
                    value = encode_or_mark(encode, value)
                results.values.append(value)
        finally:
            if originals:
                binder.replace_builtins(originals)
        self._console.flush()

    def _undeclared(
        self, action: Action, name: str, subject: Any, keywords: dict[str, Any], results: Results
    ) -> Callable[..., Any]:
        """Return the function that does an action, given its arguments by position."""
        name, target = (name, subject) if name == "__call__" else find_attribute(subject, name)
        if action != "operator":
            results.spelling = name
        results.location = self._guard.location_of(target)
        if keywords:
            keywords = respell_keywords(target, keywords)
        if name == "__eq__":
            return partial(_are_equal, subject)
        return lambda *given: perform(action, subject, name, given, keywords)

    def _measure(
        self,
        request: MakeCalls,
        call: Callable[..., Any],
        subject: Any,
        arguments: list[Any],
        times: int,
    ) -> Any:
        """Return the work of a call, or else each of its outcomes and then how often it came."""
        if request.measure == "work":
            if subject is None:
                subject = getattr(call, "__self__", None)
            # A look at the clock allocates memory, which would be counted.
            self._guard.delay_looks(request.seconds)
            self._console.discard()
            return self._counter.count(subject, partial(call, *arguments), self.layouts)
        outcomes: Counter[Any] = Counter()
        has_list = bool(arguments) and type(arguments[0]) is list
        for _ in range(times):
            self._guard.begin_call()
            self._console.discard()
            copies = [given[:] if type(given) is list else given for given in arguments]
            value = call(*copies)
            counts_list = has_list and (value is None or request.measure == "tally of list")
            outcomes[tuple(copies[0]) if counts_list else _frozen(value)] += 1
        return list(chain.from_iterable(outcomes.items()))

    def _repeat(
        self, request: MakeCalls, call: Callable[..., Any], arguments: list[Any], times: int
    ) -> Any:
        value, begin_call, printed = None, self._guard.begin_call, self._console.held
        for _ in range(times):
            begin_call()
            if printed and request.listens == "no":
                printed.clear()
            # Python makes a plain call much faster than one with a star.
            value = call(*arguments) if arguments else call()
        return value

    def _report_effects(
        self, request: MakeCalls, codec: Codec, error: BaseException | None, results: Results
    ) -> None:
        """Add the exception, and what the calls did to the containers that the check has too."""
        if error is not None and request.steps[-1][0] != "declared":
            with suppress(TooLarge):
                results.exception = codec.encode(error)
        try:
            results.changes = codec.changes(releases=request.shares_containers)
        except TooLarge:
            results.changes = Changes([OVERSIZE])

    def _call_back(
        self, number: int, action: Action, name: str, given: Sequence[Any], named: dict[str, Any]
    ) -> Any:
        """Have the judge do an action to one of the check's objects."""
        lasts = self._request is not None and self._request.shares_containers
        codec = self._lasting if lasts else self.handles.new_codec()
        try:
            changes = codec.changes() if lasts else None
            arguments = list(map(codec.encode, given))
            keywords = {keyword: codec.encode(value) for keyword, value in named.items()}
        except TooLarge:
            self._guard.interrupt("oversize")
        question = Callback(number, action, name, arguments, keywords, changes, self._printed())
        answer = self._ask(question, CallbackAnswer)
        value, error = codec.decode(answer.value), codec.decode(answer.exception)
        codec.apply(answer.changes)
        if error is not None:
            raise error
        return value

    def _read_line(self) -> bytes:
        line = self._ask(InputWanted(self._printed()), Input).line
        if line is None:
            self._guard.interrupt("input")
        return line.encode()

    def _printed(self) -> Printed:
        """Return what has been printed so far, if the check follows it as it comes."""
        is_followed = self._request is not None and self._request.listens == "apart"
        return self._console.take_text() if is_followed else Printed()


def _are_equal(one: object, other: object) -> bool:
    """Compare two objects by the student's `==`, unless one of them says yes to anything."""
    for side in (one, other):
        with suppress(Exception):
            if side == object():
                return one is other
    return bool(one == other)


def _frozen(value: Any) -> Any:
    """Make an answer fit to count. A dict becomes its pairs, and a set its items, in order."""
    if isinstance(value, dict):
        value = set(map(_frozen, value.items()))
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(_frozen, value), key=repr))
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
