"""Comparing a student's object with one that is obviously right, over a sequence of calls."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from copy import copy, deepcopy
from decimal import Decimal
from functools import partial
from itertools import islice
from math import isclose, isnan
from numbers import Real
from typing import Any, NamedTuple

from grader.checks.calling import as_call, call_in_turn
from grader.checks.expecting import raises
from grader.checks.observing import Observer, parts_of
from grader.checks.sequences import Step
from grader.errors import CheckError
from grader.languages.calls import Call
from grader.remote.batching import Verify
from grader.remote.conversion import Listed
from grader.remote.current import current_session
from grader.remote.display import show_value
from grader.remote.failures import CallFailed, Failure

# Of a model's iterator, which may be endless; and how far past its end the student's is read.
_MOST_ITEMS = 1000
_EXTRA_ITEMS = 10
_COLLECTIONS = (list, tuple, set, frozenset, deque)
_CHANGEABLE = (list, dict, set, deque)
_MISTAKES_IN_A_MODEL = (AttributeError, NameError, TypeError)


def expect_like_model(
    subject: object,
    model: object,
    steps: Iterable[Step],
    *,
    observe: Observer | None = None,
    skip_refused: bool = False,
    tolerance: float = 0,
) -> None:
    """Make each call on both. They must give the same answers, and raise the same exceptions.

    With `observe` they must also be in the same state after each, and a wrong state is blamed on
    the step that led to it.
    `skip_refused` leaves out the calls at which the model raises, for another criterion to judge.
    Numbers agree if they are within `tolerance` of each other, either absolutely or relatively.
    """
    comparison = _Comparison(subject, model, observe, skip_refused, tolerance)
    if observe:
        observe.start(model)
    for step in steps:
        comparison.make(step)
    comparison.finish()


class _Method(NamedTuple):
    """One method, as the student's object and the model each have it."""

    students: Callable[..., Any]
    modelled: Callable[..., Any]
    call: Call
    # Whether to look at the state after it.
    is_observed: bool


class _Comparison:
    def __init__(
        self,
        subject: object,
        model: object,
        observer: Observer | None,
        skip_refused: bool,
        tolerance: float,
    ) -> None:
        self._session = current_session()
        self._subject, self._model, self._observer = subject, model, observer
        self._skip_refused, self._tolerance = skip_refused, tolerance
        self._methods: dict[str, _Method] = {}
        self._must_look_at_the_end = False

    def make(self, step: Step) -> None:
        """Make one step on both, and compare them."""
        times, name, arguments = parts_of(step)
        method, observer = self._methods.get(name) or self._find(name), self._observer
        # Only a message needs this, and a batch gives none.
        before = self._state() if method.is_observed and not self._session.batch else None
        if observer:
            observer.history.append(step)
        try:
            is_query = self._compare_calls(method, times, arguments, before)
        except CallFailed:
            if observer:
                observer.pass_over_if_spoilt()
            raise
        if observer and method.is_observed:
            # What a query changes by mistake still shows at the end, so a batch looks only there.
            self._must_look_at_the_end = is_query and self._session.batch is not None
            if not self._must_look_at_the_end:
                observer.expect_step(before, self._state(), is_query)

    def finish(self) -> None:
        if self._observer and self._must_look_at_the_end:
            self._observer.expect(self._state(), "")

    def _find(self, name: str) -> _Method:
        students, modelled = getattr(self._subject, name), getattr(self._model, name, None)
        if modelled is None:
            raise CheckError(f"the model, {type(self._model).__name__}, has no method {name}")
        is_observed = self._observer is not None and self._observer.is_needed_after(name)
        self._methods[name] = _Method(students, modelled, as_call(students), is_observed)
        return self._methods[name]

    def _state(self) -> Any:
        assert self._observer
        return copy(getattr(self._model, self._observer.field))

    def _compare_calls(
        self, method: _Method, times: int, arguments: tuple[Any, ...], before: Any
    ) -> bool:
        """Compare the answers, or the exceptions. Return whether there is an answer."""
        expected: Any = None
        modelled, done = method.modelled, 0
        try:
            for done in range(times):  # noqa: B007 (the handler reads it)
                expected = modelled(*deepcopy(arguments)) if arguments else modelled()
        except _MISTAKES_IN_A_MODEL:
            raise
        except Exception as error:
            self._call(method, done, arguments)
            if not self._skip_refused:
                with raises(self._session.settings.classes.get(type(error).__name__, type(error))):
                    method.students(*arguments)
            return False
        # With nothing declared, the model says whether the method has an answer.
        call = method.call
        if not (call.shows_result if call.action == "declared" else expected is not None):
            self._call(method, times, arguments)
            return False
        # In a batch, the model has moved on by the time that the answer is compared.
        if isinstance(expected, Iterator):
            expected = _Items(islice(expected, _MOST_ITEMS))
        elif isinstance(expected, _CHANGEABLE):
            expected = copy(expected)
        self._call(method, times, arguments, partial(self._verify, method, expected, before))
        return True

    def _call(
        self, method: _Method, times: int, arguments: tuple[Any, ...], verify: Verify | None = None
    ) -> None:
        if times and self._session.batch:
            call = method.call
            if arguments or times != 1:
                call = call.replace(arguments=list(arguments), times=times)
            self._session.call_later(call, verify)
        elif times:
            call_in_turn([(partial(method.students, *arguments), times - 1)])
            seen = method.students(*arguments)
            if verify:
                verify(seen)

    def _verify(self, method: _Method, expected: Any, before: Any, seen: Any) -> None:
        gives_items = isinstance(expected, _Items) and isinstance(seen, Iterable)
        if gives_items:
            seen = list(islice(seen, min(len(expected) + _EXTRA_ITEMS, _MOST_ITEMS)))
        if _agree(seen, expected, self._tolerance):
            return
        session, observer = self._session, self._observer
        session.log.show_last_result()
        name = session.name_of_call(session.log.last or method.call)
        summary = f"{name} gave the wrong {'items' if gives_items else 'answer'}"
        if observer and before is not None:
            summary += f" for the {observer.field} {observer.show(before)}"
        wanted = show_value(list(expected) if isinstance(expected, _Items) else expected)
        if self._tolerance:
            wanted += f", to within {self._tolerance:g}"
        raise Failure(f"{summary}.", expected=wanted, seen=show_value(seen))


class _Items(list[Any]):
    """The items of a model's iterator."""


def _agree(seen: Any, expected: Any, tolerance: float) -> bool:
    """Compare an answer with the model's. One kind of collection is as good as another."""
    agree = partial(_agree, tolerance=tolerance)
    if isinstance(expected, dict) and isinstance(seen, dict):
        return seen.keys() == expected.keys() and all(
            agree(seen[key], expected[key]) for key in seen
        )
    if isinstance(seen, float) and isinstance(expected, float) and isnan(seen):
        return isnan(expected)
    if tolerance and _is_number(seen) and _is_number(expected):
        with suppress(OverflowError):
            return isclose(seen, expected, rel_tol=tolerance, abs_tol=tolerance)
    if not (isinstance(seen, _COLLECTIONS) and isinstance(expected, Sequence | Set | deque)):
        return bool(seen == expected)
    if isinstance(expected, str) or len(seen) != len(expected):
        return False
    if isinstance(expected, Set):
        return all(any(agree(item, wanted) for item in seen) for wanted in expected)
    return all(map(agree, seen.in_order() if isinstance(seen, Listed) else seen, expected))


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)
