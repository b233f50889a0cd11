"""Ways of calling a submission, beyond the plain `thing.method(argument)`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from types import FunctionType, MethodType
from typing import Any, TypeVar

from grader.checks.dialogue.screen import Screen
from grader.contract.messages import Measure, Setup
from grader.errors import CheckError
from grader.languages.calls import Call, Handle
from grader.remote.current import current_session
from grader.remote.failures import Failure
from grader.remote.modules import resolved
from grader.remote.proxies import Lazy, RemoteMethod, call_on
from grader.remote.required import Required, remote_of

Declared = TypeVar("Declared", bound=Required)
# A method of an object, a function of a module, or a `functools.partial` of either.
Invocation = Callable[[], Any]


def make_each(declared: type[Declared], arguments: Iterable[Sequence[Any]]) -> list[Declared]:
    """Construct many objects. That travels with the next call, which raises if it has failed."""
    if not issubclass(declared, Required):
        return [declared(*given) for given in arguments]
    made = [(object.__new__(declared), list(given)) for given in arguments]
    current_session().construct(declared.__name__, made, {}, may_wait=True)
    return [handle for handle, _ in made]


def call_in_turn(
    calls: Iterable[Invocation | tuple[Invocation, int]], *, counting: bool = False
) -> list[Any]:
    """Make many calls in one request, and return what each returned.

    A pair such as `(puzzle.spin, 3)` makes its call so many times, and returns the last answer.
    `counting` takes no pairs, and returns the work of each call, as `count_work` does.
    """
    listed = [as_call(*call) if isinstance(call, tuple) else as_call(call) for call in calls]
    if counting:
        if any(call.times != 1 for call in listed):
            raise CheckError("the work of a repeated call cannot be counted. List it each time")
        return _work_of(listed) if listed else []
    made = [call for call in listed if call.times > 0]
    values = current_session().call(made).values if made else []
    if len(made) == len(listed):
        return values
    answers = iter(values)
    return [next(answers) if call.times > 0 else None for call in listed]


def output_of(method: Callable[..., object], *arguments: Any) -> Screen:
    """Return what a call prints, on either stream."""
    call = as_call(partial(method, *arguments))
    return Screen(current_session().call([call], captures=True).printed)


def tally(method: Callable[..., object], *arguments: Any, times: int) -> Counter[Any]:
    """Count the answers of many calls. Of a method with no answer, count the states of its list."""
    call = as_call(partial(method, *arguments), times).replace(is_tally=True)
    if not (call.shows_result or (arguments and isinstance(arguments[0], list))):
        raise CheckError("tally needs a method that gives an answer, or that takes a list first")
    measure: Measure = "tally" if call.shows_result else "tally of list"
    (answer,) = current_session().call([call], measure).values
    counts: Counter[Any] = Counter()
    try:
        for outcome, count in zip(answer[::2], answer[1::2], strict=True):
            counts[_frozen(outcome)] += int(count)
    except (TypeError, ValueError, KeyError):
        counts.clear()
    if counts.total() != times or min(counts.values(), default=0) < 1:
        raise Failure("What came back could not be counted: it holds things that it should not.")
    return counts


def count_work(method: Callable[..., object], *arguments: Any) -> int:
    """Count the steps that one call takes. Use it after `restart(counting=True)`."""
    return _work_of([as_call(partial(method, *arguments))])[0]


def _work_of(calls: list[Call]) -> list[int]:
    session = current_session()
    if not session.is_counting:
        raise CheckError("count_work needs restart(counting=True) before the objects are made")
    counts = session.call(calls, "work").values
    if not all(isinstance(steps, int) for steps in counts):
        raise Failure("The work of this call could not be counted.")
    return counts


def restart(*, counting: bool = False) -> None:
    """Load the submission afresh, with new random numbers. Earlier objects are gone."""
    current_session().restart(setup=Setup(counts_work=counting))


def unrecorded() -> AbstractContextManager[None]:
    """Leave the calls made inside out of the example, unless one of them fails."""
    return current_session().log.unrecorded()


def as_call(method: Any, times: int = 1) -> Call:
    """Describe the call that a function of no arguments would make."""
    arguments, keywords = [], {}
    if type(method) is partial:
        method, arguments, keywords = method.func, list(method.args), method.keywords
    is_bound = type(method) is MethodType
    if not is_bound and type(method) is not FunctionType:
        method = resolved(method)
        if isinstance(method, RemoteMethod):
            call = call_on(method.__self__, "method", method.__name__, arguments, keywords)
            return call.replace(times=times)
        if isinstance(method, Handle) and not isinstance(method, Required):
            return call_on(method, "operator", "__call__", arguments, keywords).replace(times=times)
        if isinstance(method, Lazy):
            method._grader_resolve()
    owner, name, shows_result = remote_of(method)
    subject = method.__self__._grader_link if is_bound else None
    return Call(owner, name, subject, arguments, times, shows_result, keywords)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(sorted(((key, _frozen(item)) for key, item in value.items()), key=repr))
    if not isinstance(value, list | tuple):
        return value
    return tuple(value) if set(map(type, value)) <= {int, str} else tuple(map(_frozen, value))
