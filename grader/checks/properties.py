"""Properties: every submission gets the same examples, and only a failure is shrunk."""

import inspect
import pickle
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from functools import partial, wraps
from itertools import compress
from pathlib import Path
from typing import Any

from grader.checks.batching import has_broken_constructor, passing_in_a_batch
from grader.checks.examples import Examples, StopShrinking, Strategy
from grader.checks.sequences import drop_steps
from grader.contract.names import CONSTRUCTOR
from grader.errors import CheckError
from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import CheckRun, current_run
from grader.remote.current import current_session, has_session
from grader.remote.failures import Failure, Inconclusive

# A count and not a time, so that the example shown is the same on every machine.
_SHRINKING_RUNS = 120
# A check that could try no more than this share of its examples has shown too little to pass.
_TOO_FEW = Fraction(1, 5)

CheckFunction = Callable[..., Any]


def for_all(
    *strategies: Strategy,
    always: Iterable[Any] = (),
    examples: int = 20,
    rehearsal: Callable[..., list[bool]] | None = None,
    batched: bool = False,
) -> Callable[[CheckFunction], CheckFunction]:
    """Run a check on drawn values for its last parameters, one for each strategy.

    `always` lists the boundary cases, smallest first, that every seed must include. With several
    strategies each case is a tuple. A `batched` check is first run on all its cases with their
    calls sent together, and then call by call on those that went wrong. `rehearsal` takes the
    check's fixtures and a list of cases, and says by some other quick way which surely pass.

    A strategy may be given as a function of `st`, such as `lambda st: st.booleans()`. Hypothesis is
    then not imported while the examples are in the cache and all pass.
    """

    def decorate(check: CheckFunction) -> CheckFunction:
        signature = inspect.signature(check)
        parameters = list(signature.parameters.values())
        cases = [case if len(strategies) > 1 else (case,) for case in always]
        if not 0 < len(strategies) <= len(parameters):
            raise CheckError("for_all needs one strategy for each of the check's last parameters")
        if not all(
            isinstance(case, tuple | list) and len(case) == len(strategies) for case in cases
        ):
            raise CheckError(f"each case of `always` needs {len(strategies)} values, in a tuple")
        fixtures, drawn = parameters[: -len(strategies)], parameters[-len(strategies) :]
        listed = list(map(pickle.dumps, cases))
        name = f"{Path(inspect.getfile(inspect.unwrap(check))).stem}.{check.__qualname__}"
        # One that a running check makes has no name of its own to be saved under.
        drawing = Examples(strategies, examples, name, is_saved=not has_session())

        @wraps(check)
        def run(*instance: Any, **given: Any) -> None:
            from grader.judge.pytest_adapter import refuse_answer

            def run_on(example: bytes) -> None:
                values = zip(drawn, pickle.loads(example), strict=True)
                named = {parameter.name: value for parameter, value in values}
                refuse_answer(check(*instance, **given, **named))

            def run_afresh_if_needed(example: bytes) -> None:
                if batched and has_broken_constructor():
                    current_session().reload()
                run_on(example)

            def rehearse(examples: list[bytes]) -> list[bool]:
                if not rehearsal:
                    return passing_in_a_batch([partial(run_on, example) for example in examples])
                cases = [
                    case if len(drawn) > 1 else case[0] for case in map(pickle.loads, examples)
                ]
                taken = [given[fixture.name] for fixture in fixtures if fixture.name in given]
                return rehearsal(*taken, cases)

            if only := current_run().only.example:
                run_afresh_if_needed(only)
                return
            quick_way = rehearse if rehearsal or batched else None
            _Replay(current_run(), run_afresh_if_needed, quick_way).run(listed, drawing)

        vars(run)["__signature__"] = signature.replace(parameters=fixtures)
        return run

    return decorate


class _Replay:
    """Runs one check on each of its examples."""

    def __init__(
        self,
        run: CheckRun,
        check: Callable[[bytes], None],
        rehearse: Callable[[list[bytes]], list[bool]] | None,
    ) -> None:
        self._run = run
        self._seed = run.submission.settings.seed
        self._check = check
        self._rehearse = rehearse
        self._has_judged = False
        # The examples that were passed over before any object could be used.
        self._untried: set[bytes] = set()
        self._rehearsed: set[bytes] = set()
        self._found: dict[bytes, ExplainedFailure | None] = {}

    def run(self, listed: list[bytes], drawing: Examples) -> None:
        drawn = drawing.for_seed(self._seed, self._run.node_id, self._run.submission.assignment)
        if self._rehearse:
            examples = list(dict.fromkeys(listed + drawn))
            with suppress(Failure):
                self._found = dict.fromkeys(compress(examples, self._rehearse(examples)))
            # A call that has hung is made once more, so that the example can show it.
            self._run.session.time_limits.renew_tries()
            self._has_judged = bool(self._found)
            # If none passed, one exception may have ended them all, so each gets its own chance.
            self._rehearsed = set(examples) if self._found else set()
        failures = []
        for failure in filter(None, map(self._attempt, listed + drawn)):
            failures.append(failure)
            # After part credit or a doubt, a later example may still fail outright.
            if failure.outcome.status in ("failed", "blocked"):
                break
        if failures:
            worst = min(
                failures, key=lambda found: (found.outcome.status == "review", found.credit)
            )
            raise self._with_case(self._smallest(worst, drawn, drawing))
        # The listed cases are the same under every seed.
        if not self._has_judged or self._has_tried_too_few(max(listed, drawn, key=len)):
            raise Inconclusive(self._run.passed_over)

    def _has_tried_too_few(self, examples: list[bytes]) -> bool:
        tried = sum(example not in self._untried for example in examples)
        return tried <= len(examples) * _TOO_FEW

    def _with_case(self, failure: ExplainedFailure) -> ExplainedFailure:
        """Say which example a failure came from, and which examples passed."""
        example = next(example for example, found in self._found.items() if found is failure)
        passing = tuple(example for example, found in self._found.items() if found is None)
        failure.case = failure.case._replace(example=example, passing=passing)
        return failure

    def _attempt(self, example: bytes) -> ExplainedFailure | None:
        if example not in self._found:
            self._found[example] = self._run_once(example)
        return self._found[example]

    def _run_once(self, example: bytes) -> ExplainedFailure | None:
        from grader.judge.evidence import belongs_elsewhere, explain

        run, session = self._run, self._run.session
        session.next_example()
        try:
            is_new = example not in self._rehearsed
            if not (is_new and self._rehearse and self._rehearse([example])[0]):
                session.next_example()
                self._check(example)
            session.complete()
            self._has_judged = True
            return None
        except Inconclusive as reason:
            run.pass_over(str(reason))
        except BaseException as error:
            failure = explain(error, run)
            if failure is None:
                raise
            if not belongs_elsewhere(failure, run):
                return failure
            run.excuse(failure)
        if all(call.method == CONSTRUCTOR for call in session.log.calls):
            self._untried.add(example)
        return None

    def _smallest(
        self, first: ExplainedFailure, drawn: list[bytes], drawing: Examples
    ) -> ExplainedFailure:
        """Look for a shorter example. Nothing found here changes the score."""
        if not self._run.may_shrink or first.outcome.status == "blocked" or first.is_slow:
            return first
        with self._run.without_lasting_effect(), suppress(StopShrinking):
            fails = self._with_budget(first)
            if any(map(fails, drawn)):
                drawing.shrink(self._seed, fails)
            # Hypothesis cannot shrink a listed case, and may use up its runs on a long sequence.
            for place in drawing.places_of_steps():
                self._drop_steps(first, place)
        return self._shortest_like(first)[1]

    def _drop_steps(self, first: ExplainedFailure, place: int) -> None:
        values, fails = pickle.loads(self._shortest_like(first)[0]), self._with_budget(first)
        before, after = values[:place], values[place + 1 :]
        drop_steps(values[place], lambda steps: fails(pickle.dumps((*before, steps, *after))))

    def _shortest_like(self, first: ExplainedFailure) -> tuple[bytes, ExplainedFailure]:
        alike = [
            (example, found)
            for example, found in self._found.items()
            if found and found.is_like(first)
        ]
        return min(alike, key=lambda pair: _length(pair[1]))

    def _with_budget(self, first: ExplainedFailure) -> Callable[[bytes], bool]:
        return partial(self._fails_likewise, first, len(self._found) + _SHRINKING_RUNS)

    def _fails_likewise(self, first: ExplainedFailure, budget: int, example: bytes) -> bool:
        if example not in self._found:
            if len(self._found) >= budget:
                raise StopShrinking
            # An example must fail on its own, or the student could not repeat it.
            self._run.session.reload()
        try:
            failure = self._attempt(example)
        except CheckError:
            # The check has an object from a fixture, and that went with the reload.
            raise StopShrinking from None
        if failure and failure.is_slow:
            raise StopShrinking
        return failure is not None and failure.is_like(first)


def _length(failure: ExplainedFailure) -> tuple[int, int, int]:
    evidence = failure.outcome.evidence
    if evidence is None:
        return failure.calls, 0, 0
    return failure.calls, len(evidence.example or evidence.steps or ""), len(evidence.summary)
