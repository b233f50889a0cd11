"""Runs a property on its examples, and shrinks the failure that is to be shown."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import compress

from grader.checks.examples import Examples, StopShrinking
from grader.checks.sequences import drop_steps
from grader.contract.names import CONSTRUCTOR
from grader.errors import CheckError
from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import CheckRun
from grader.remote.failures import Failure, Inconclusive

# A count and not a time, so that the example shown is the same on every machine.
_SHRINKING_RUNS = 120
# A check that could try no more than this share of its examples has shown too little to pass.
_TOO_FEW = Fraction(1, 5)


class Replay:
    """Runs one check on each of its examples."""

    def __init__(
        self,
        run: CheckRun,
        check: Callable[[bytes], None],
        rehearse: Callable[[list[bytes]], Sequence[bool | None]] | None,
        smaller_than: Callable[[bytes], Iterable[bytes]] | None,
    ) -> None:
        self._run = run
        self._seed = run.submission.settings.seed
        self._check = check
        self._rehearse = rehearse
        self._smaller_than = smaller_than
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
                verdicts = self._rehearse(examples)
                self._found = dict.fromkeys(compress(examples, verdicts))
                # Each of the others gets a rehearsal of its own.
                self._rehearsed = set(compress(examples, (one is not None for one in verdicts)))
            # A call that has hung is made once more, so that the example can show it.
            self._run.session.time_limits.renew_tries()
            self._has_judged = bool(self._found)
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
            if self._smaller_than:
                self._shrink_by(self._smaller_than, first)
            else:
                self._shrink_by_hypothesis(first, drawn, drawing)
        return self._shortest_like(first)[1]

    def _shrink_by(
        self, smaller_than: Callable[[bytes], Iterable[bytes]], first: ExplainedFailure
    ) -> None:
        """Go on to the first smaller example that fails, for as long as there is one."""
        path, fails = [self._shortest_like(first)[0]], self._with_budget(first)
        while True:
            offers = (example for example in smaller_than(path[-1]) if example not in path)
            if (smaller := next(filter(fails, offers), None)) is None:
                return
            path.append(smaller)

    def _shrink_by_hypothesis(
        self, first: ExplainedFailure, drawn: list[bytes], drawing: Examples
    ) -> None:
        fails = self._with_budget(first)
        if any(map(fails, drawn)):
            drawing.shrink(self._seed, fails)
        # Hypothesis cannot shrink a listed case, and may use up its runs on a long sequence.
        for place in drawing.places_of_steps():
            self._drop_steps(first, place)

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
