"""Properties: every submission gets the same examples, and only a failure is shrunk."""

import inspect
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial, wraps
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import CheckError
from grader.judge.current import current_trial
from grader.judge.failures import Blocked, CallFailed, Failure, Inconclusive, NeedsReview
from grader.judge.trial import Trial

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from grader.checks.examples import Drawing

# A count and not a time, so that the example shown is the same on every machine.
_SHRINKING_RUNS = 120

CheckFunction = Callable[..., None]


def for_all(
    *strategies: "SearchStrategy[Any]",
    always: Iterable[Any] = (),
    examples: int = 20,
    rehearsal: Callable[..., list[bool]] | None = None,
) -> Callable[[CheckFunction], CheckFunction]:
    """Run a check on drawn values for its last parameters, one for each strategy.

    `always` lists the boundary cases, smallest first, that every seed must include. With several
    strategies each case is a tuple. `rehearsal` takes the check's fixtures and a list of cases, and
    says at less cost which of them surely pass. The check is then run only on the others.
    """
    from hypothesis.strategies import tuples

    from grader.checks.examples import Drawing

    def decorate(check: CheckFunction) -> CheckFunction:
        signature = inspect.signature(check)
        parameters = list(signature.parameters.values())
        cases = [case if len(strategies) > 1 else (case,) for case in always]
        if not 0 < len(strategies) <= len(parameters):
            raise CheckError("for_all needs one strategy for each of the check's last parameters")
        if not all(
            isinstance(each, tuple | list) and len(each) == len(strategies) for each in cases
        ):
            raise CheckError(f"each case of `always` needs {len(strategies)} values, in a tuple")
        fixtures, drawn = parameters[: -len(strategies)], parameters[-len(strategies) :]
        listed = list(map(pickle.dumps, cases))
        file = Path(inspect.getfile(check))
        drawing = Drawing(
            tuples(*strategies), examples, f"{file.stem}.{check.__qualname__}", file.parent
        )

        @wraps(check)
        def run(**given: Any) -> None:
            def on(example: bytes) -> None:
                values = zip(drawn, pickle.loads(example), strict=True)
                check(**given, **{parameter.name: value for parameter, value in values})

            def rehearse(examples: list[bytes]) -> list[bool]:
                values = [each if drawn[1:] else each[0] for each in map(pickle.loads, examples)]
                return (
                    rehearsal(*(given[each.name] for each in fixtures), values) if rehearsal else []
                )

            _Replay(current_trial(), on, rehearse if rehearsal else None).run(listed, drawing)

        vars(run)["__signature__"] = signature.replace(parameters=fixtures)
        return run

    return decorate


class _Replay:
    def __init__(
        self,
        trial: Trial,
        check: Callable[[bytes], None],
        rehearse: Callable[[list[bytes]], list[bool]] | None,
    ) -> None:
        self._rehearse = rehearse
        self._trial = trial
        self._check = check
        self._judged = False
        self._rehearsed: set[bytes] = set()
        self._found: dict[bytes, Failure | None] = {}

    def run(self, listed: list[bytes], drawing: "Drawing") -> None:
        drawn = drawing.examples(self._trial.exam.seed)
        if self._rehearse:
            examples = list(dict.fromkeys(listed + drawn))
            with suppress(Failure):
                self._found = dict.fromkeys(compress(examples, self._rehearse(examples)))
            self._judged = bool(self._found)
            # If none passed, one exception may have ended them all, so each gets its own chance.
            self._rehearsed = set(examples) if self._found else set()
        failures = []
        for failure in filter(None, map(self._attempt, listed + drawn)):
            failures.append(failure)
            # After part credit or a doubt, a later example may still fail outright.
            if not (failure.credit or isinstance(failure, NeedsReview)):
                break
        if failures:
            worst = min(failures, key=lambda each: (isinstance(each, NeedsReview), each.credit))
            raise self._smallest(worst, drawn, drawing)
        if not self._judged:
            raise Inconclusive(self._trial.passed_over)

    def _attempt(self, example: bytes) -> Failure | None:
        if example not in self._found:
            self._found[example] = self._run(example)
        return self._found[example]

    def _run(self, example: bytes) -> Failure | None:
        from grader.judge.evidence import FAILURES, belongs_elsewhere, explain

        trial = self._trial
        trial.next_example()
        try:
            is_new = self._rehearse and example not in self._rehearsed
            if not (is_new and self._rehearse and self._rehearse([example])[0]):
                trial.next_example()
                self._check(example)
            trial.settle()
            self._judged = True
        except Inconclusive as reason:
            trial.passed_over = trial.passed_over or str(reason)
        except FAILURES as error:
            failure = explain(error, trial).with_traceback(error.__traceback__)
            if not belongs_elsewhere(failure, trial):
                return failure
            trial.passed_over = trial.passed_over or failure.summary
        return None

    def _smallest(self, first: Failure, drawn: list[bytes], drawing: "Drawing") -> Failure:
        """Look for a shorter example. Nothing found here changes the score."""
        trial = self._trial
        if not trial.may_shrink or isinstance(first, Blocked) or _is_slow(first):
            return first
        before = trial.charges[:], trial.notes[:], set(trial.exam.stalls.stalled)
        fails = partial(self._fails_likewise, first, len(self._found) + _SHRINKING_RUNS)
        from grader.checks.examples import StopShrinking

        try:
            if any(map(fails, drawn)):
                drawing.shrink(trial.exam.seed, fails)
        except StopShrinking:
            pass
        trial.charges, trial.notes, trial.exam.stalls.stalled = before
        alike = [each for each in self._found.values() if each and _is_alike(each, first)]
        return min(alike, key=_length)

    def _fails_likewise(self, first: Failure, budget: int, example: bytes) -> bool:
        from grader.checks.examples import StopShrinking

        if example not in self._found:
            if len(self._found) >= budget:
                raise StopShrinking
            # An example must fail on its own, or the student could not repeat it.
            self._trial.reload()
        failure = self._attempt(example)
        if failure and _is_slow(failure):
            raise StopShrinking
        return failure is not None and _is_alike(failure, first)


def _is_slow(failure: Failure) -> bool:
    return isinstance(failure, CallFailed) and failure.problem.spoils_worker


def _is_alike(failure: Failure, first: Failure) -> bool:
    def verdict(each: Failure) -> object:
        return each.outcome and (each.outcome.status, each.credit, each.culprit)

    return verdict(failure) == verdict(first)


def _length(failure: Failure) -> int:
    evidence = failure.outcome and failure.outcome.evidence
    return len(f"{evidence.example or evidence.steps}{evidence.summary}") if evidence else 0
