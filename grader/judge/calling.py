"""Ways of calling a submission, beyond the plain `thing.method(argument)`."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from grader.judge.current import current_trial
from grader.judge.declarations import Member, Required, member_name
from grader.judge.failures import Failure
from grader.judge.trial import Answer

Handle = TypeVar("Handle", bound=Required)


def make_each(declared: type[Handle], arguments: Iterable[Sequence[Any]]) -> list[Handle]:
    """Construct many objects in one request."""
    listed = [list(each) for each in arguments]
    handles = [object.__new__(declared) for _ in listed]
    current_trial().construct(declared.__name__, handles, listed)
    return handles


def call_each(method: Member, subjects: Iterable[Required]) -> list[Any]:
    """Call one method, which takes no arguments, on many objects in one request."""
    owner, _, name = member_name(method).partition(".")
    return current_trial().call(owner, name, [(each, []) for each in subjects], True).values


def repeat(method: Callable[[], object], times: int) -> None:
    """Call a method of an object several times in one request."""
    _call(method, [], times=times)


def output_of(method: Callable[..., object], *arguments: Any) -> str:
    """Give what a call prints, on either stream."""
    return _call(method, list(arguments), listen=True).printed


def tally(method: Callable[..., object], items: list[Any], times: int) -> Counter[tuple[Any, ...]]:
    """Pass copy after copy of a list to a method, and count the states that it leaves them in."""
    pairs = _call(method, [items], times=times, tally=True).values[0]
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


def _call(method: Any, arguments: list[Any], **options: Any) -> Answer:
    owner, _, name = member_name(method).partition(".")
    calls = [(method.__self__, arguments)]
    return current_trial().call(owner, name, calls, method.shows_result, **options)
