"""Ways of calling a submission, beyond the plain `thing.method(argument)`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from grader.judge.current import current_trial
from grader.judge.declarations import Required, member_name
from grader.judge.failures import Failure
from grader.judge.trial import Answer
from grader.languages.facts import Call

Handle = TypeVar("Handle", bound=Required)


def make_each(declared: type[Handle], arguments: Iterable[Sequence[Any]]) -> list[Handle]:
    """Construct many objects in one request."""
    listed = [list(each) for each in arguments]
    handles = [object.__new__(declared) for _ in listed]
    current_trial().construct(declared.__name__, handles, listed)
    return handles


def call_in_turn(calls: Iterable[Callable[[], Any]]) -> list[Any]:
    """Make many calls in one request, and give what each returned.

    Each is a method of an object, or a `functools.partial` of one with its arguments.
    """
    runs = [(_as_call(method), len(list(same))) for method, same in groupby(calls)]
    # Nobody wants the values of a run of one move, so the worker is only told its length.
    listed = [
        each
        for call, length in runs
        for each in ([call] * length if call.shows_result else [call._replace(times=length)])
    ]
    values = current_trial().call(listed).values
    return [value for call, value in zip(listed, values, strict=True) for _ in range(call.times)]


def repeat(method: Callable[[], object], times: int) -> None:
    """Call a method of an object several times in one request."""
    call_in_turn([method] * times)


def output_of(method: Callable[..., object], *arguments: Any) -> str:
    """Give what a call prints, on either stream."""
    return _call(method, list(arguments), listen=True).printed


def tally(method: Callable[..., object], items: list[Any], times: int) -> Counter[tuple[Any, ...]]:
    """Pass copy after copy of a list to a method, and count the states that it leaves them in."""
    call = _as_call(partial(method, items))._replace(times=times, is_tally=True)
    pairs = current_trial().call([call], tally=True).values[0]
    try:
        counts = Counter({tuple(outcome): int(count) for outcome, count in pairs})
    except (TypeError, ValueError):
        counts = Counter()
    if counts.total() != times or min(counts.values(), default=0) < 1:
        raise Failure("The list came back with things in it that were not there before.")
    return counts


def count_work(method: Callable[..., object], *arguments: Any) -> int:
    """Count the steps that one call takes. Use it after `restart(counting=True)`."""
    steps = _call(method, list(arguments), count=True).values[0]
    if not isinstance(steps, int):
        raise Failure("The work of this call could not be counted.")
    return steps


def restart(counting: bool = False) -> None:
    """Load the submission afresh, with new random numbers. Earlier objects are gone."""
    current_trial().restart(counted=counting)


@contextmanager
def unrecorded() -> Iterator[None]:
    """Leave the calls made inside out of the example, unless one of them fails."""
    trial = current_trial()
    before = trial.calls[:]
    yield
    trial.calls = before


def _call(method: Callable[..., object], arguments: list[Any], **options: bool) -> Answer:
    return current_trial().call([_as_call(partial(method, *arguments))], **options)


def _as_call(method: Any) -> Call:
    method, arguments = (method.func, method.args) if isinstance(method, partial) else (method, ())
    owner, _, name = member_name(method).partition(".")
    return Call(owner, name, method.__self__, list(arguments), 1, method.shows_result)
