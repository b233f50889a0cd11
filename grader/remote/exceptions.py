"""Raises a student's exception in the check, and remembers which call it came from."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NoReturn

from grader.contract.kinds import SHARED_CLASSES
from grader.contract.names import normalize_name
from grader.remote.failures import CallFailed, Failure, Uncatchable

_BUILT_IN = {
    name: shared
    for name, shared in SHARED_CLASSES.items()
    if issubclass(shared, Exception) and not issubclass(CallFailed, shared)
}


class RaisedErrors:
    def __init__(self, declared: Mapping[str, type]) -> None:
        self._declared = {
            normalize_name(name): kind
            for name, kind in declared.items()
            if issubclass(kind, Exception)
        }
        self._failures: dict[int, tuple[BaseException, Failure]] = {}
        # The first limit that was used up. It fails the check even if the check catches it.
        self.fatal: Failure | None = None

    def raise_as_itself(self, error: BaseException, failure: Failure) -> NoReturn:
        """Raise the exception itself. If the check lets it out, `failure` is what it means."""
        self._failures[id(error)] = error, failure
        raise error

    def raise_as_failure(self, failure: CallFailed, ends_iteration: bool = False) -> NoReturn:
        """Raise a CallFailed that is also of the built-in and declared classes of the exception."""
        names = map(normalize_name, failure.problem.types)
        kinds: list[type] = [self._declared[name] for name in names if name in self._declared]
        kinds += [kind for name, kind in _BUILT_IN.items() if failure.raised(name)]
        # Anywhere else, it would end a loop of the check's in silence.
        kinds = [kind for kind in kinds if kind is not StopIteration or ends_iteration]
        typed = failure
        with suppress(TypeError):
            owner = _failure_class(tuple(kinds))
            typed = owner(failure.summary, failure.problem, failure.printed, str(failure.at))
        raise typed

    def raise_fatal(self, failure: Failure) -> NoReturn:
        self.fatal = self.fatal or failure
        raise Uncatchable(failure)

    def failure_behind(self, error: BaseException) -> Failure | None:
        """Return what an exception says of the submission, if it says anything."""
        if isinstance(error, Failure):
            return error
        if isinstance(error, Uncatchable):
            return error.failure
        # A generator turns a StopIteration that passes through it into a RuntimeError.
        if isinstance(error.__cause__, StopIteration) and id(error) not in self._failures:
            error = error.__cause__
        _, failure = self._failures.get(id(error), (None, None))
        return failure

    def forget(self) -> None:
        self._failures.clear()
        self.fatal = None


@cache
def _failure_class(kinds: tuple[type, ...]) -> type[CallFailed]:
    narrowest = [
        kind
        for kind in kinds
        if not any(other is not kind and issubclass(other, kind) for other in kinds)
    ]
    return type("CallFailed", (CallFailed, *narrowest), {}) if narrowest else CallFailed
