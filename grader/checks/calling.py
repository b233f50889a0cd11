"""Ways of calling a submission, beyond the plain `thing.method(argument)`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from grader.checks.screen import Screen
from grader.errors import CheckError
from grader.judge.current import current_trial
from grader.judge.declarations import Required, remote_of
from grader.judge.failures import Failure
from grader.languages.facts import Call

Handle = TypeVar("Handle", bound=Required)
# A method of an object, a function of a module, or a `functools.partial` of either.
Invocation = Callable[[], Any]


def make_each(declared: type[Handle], arguments: Iterable[Sequence[Any]]) -> list[Handle]:
    """Construct many objects. That travels with the next call, which raises if it has failed."""
    listed = [list(each) for each in arguments]
    handles = [object.__new__(declared) for _ in listed]
    current_trial().construct(declared.__name__, handles, listed, may_wait=True)
    return handles


def call_in_turn(calls: Iterable[Invocation | tuple[Invocation, int]]) -> list[Any]:
    """Make many calls in one request, and give what each returned.

    A pair such as `(puzzle.spin, 3)` makes its call so many times, and gives the last answer.
    """
    listed = [as_call(*each) if isinstance(each, tuple) else as_call(each) for each in calls]
    made = [each for each in listed if each.times > 0]
    values = current_trial().call(made).values if made else []
    if len(made) == len(listed):
        return values
    answers = iter(values)
    return [next(answers) if each.times > 0 else None for each in listed]


def output_of(method: Callable[..., object], *arguments: Any) -> Screen:
    """Give what a call prints, on either stream."""
    call = as_call(partial(method, *arguments))
    return Screen(current_trial().call([call], listen=True).printed)


def tally(method: Callable[..., object], *arguments: Any, times: int) -> Counter[Any]:
    """Count the answers of many calls. Of a method with no answer, count the states of its list."""
    call = as_call(partial(method, *arguments), times)._replace(is_tally=True)
    if not (call.shows_result or (arguments and isinstance(arguments[0], list))):
        raise CheckError("tally needs a method that gives an answer, or that takes a list first")
    pairs = current_trial().call([call], tally="result" if call.shows_result else "list").values[0]
    counts: Counter[Any] = Counter()
    try:
        for outcome, count in pairs:
            counts[_frozen(outcome)] += int(count)
    except (TypeError, ValueError):
        counts.clear()
    if counts.total() != times or min(counts.values(), default=0) < 1:
        raise Failure("What came back could not be counted: it holds things that it should not.")
    return counts


def count_work(method: Callable[..., object], *arguments: Any) -> int:
    """Count the steps that one call takes. Use it after `restart(counting=True)`."""
    trial = current_trial()
    if not trial.is_counting:
        raise CheckError("count_work needs restart(counting=True) before the objects are made")
    steps = trial.call([as_call(partial(method, *arguments))], count=True).values[0]
    if not isinstance(steps, int):
        raise Failure("The work of this call could not be counted.")
    return steps


def restart(*, counting: bool = False) -> None:
    """Load the submission afresh, with new random numbers. Earlier objects are gone."""
    current_trial().restart(counted=counting)


@contextmanager
def unrecorded() -> Iterator[None]:
    """Leave the calls made inside out of the example, unless one of them fails."""
    trial = current_trial()
    before = trial.calls[:]
    yield
    trial.calls = before


def as_call(method: Any, times: int = 1) -> Call:
    arguments = []
    if type(method) is partial:
        method, arguments = method.func, list(method.args)
    owner, name, shows_result = remote_of(method)
    return Call(owner, name, getattr(method, "__self__", None), arguments, times, shows_result)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return tuple(sorted(((key, _frozen(each)) for key, each in value.items()), key=repr))
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
