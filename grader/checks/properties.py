"""Properties: every submission gets the same examples, and only a failure is shrunk."""

import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import Any

from grader.checks.batching import has_broken_constructor, passing_in_a_batch
from grader.checks.examples import Examples, Strategy
from grader.checks.replaying import Replay
from grader.errors import CheckError
from grader.judge.runs import current_run
from grader.remote.current import current_session, has_session

CheckFunction = Callable[..., Any]


def for_all(
    *strategies: Strategy,
    always: Iterable[Any] = (),
    examples: int = 20,
    rehearsal: Callable[..., list[bool]] | None = None,
    batched: bool = False,
    shrink: Callable[[Any], Iterable[Any]] | None = None,
) -> Callable[[CheckFunction], CheckFunction]:
    """Run a check on drawn values for its last parameters, one for each strategy.

    `always` lists the boundary cases, smallest first, that every seed must include. With several
    strategies each case is a tuple. A `batched` check is first run on all its cases with their
    calls sent together, and then call by call on those that went wrong. `rehearsal` takes the
    check's fixtures and a list of cases, and says by some other quick way which surely pass.
    `shrink` takes a case and yields smaller ones, to be tried in place of those of Hypothesis.

    A strategy may be given as a function of `st`, such as `lambda st: st.booleans()`. Hypothesis is
    then not imported while the examples are in the cache and all pass.
    """

    def as_example(case: Any) -> bytes:
        values = case if len(strategies) > 1 else (case,)
        if not (isinstance(values, tuple | list) and len(values) == len(strategies)):
            raise CheckError(f"each case of for_all needs {len(strategies)} values, in a tuple")
        return pickle.dumps(values)

    def as_case(example: bytes) -> Any:
        values = pickle.loads(example)
        return values if len(strategies) > 1 else values[0]

    def smaller_than(example: bytes) -> Iterator[bytes]:
        assert shrink
        try:
            yield from map(as_example, shrink(as_case(example)))
        except Exception as error:
            # Otherwise it could be taken for the result of a student's odd answer.
            mistake = CheckError(f"shrink failed ({type(error).__name__}: {error})")
            raise mistake.with_traceback(error.__traceback__) from None

    def decorate(check: CheckFunction) -> CheckFunction:
        signature = inspect.signature(check)
        parameters = list(signature.parameters.values())
        if not 0 < len(strategies) <= len(parameters):
            raise CheckError("for_all needs one strategy for each of the check's last parameters")
        fixtures, drawn = parameters[: -len(strategies)], parameters[-len(strategies) :]
        listed = list(map(as_example, always))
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

            def rehearse(examples: list[bytes]) -> Sequence[bool | None]:
                if not rehearsal:
                    return passing_in_a_batch([partial(run_on, example) for example in examples])
                taken = [given[fixture.name] for fixture in fixtures if fixture.name in given]
                return rehearsal(*taken, list(map(as_case, examples)))

            if only := current_run().only.example:
                run_afresh_if_needed(only)
                return
            quick_way = rehearse if rehearsal or batched else None
            smaller = smaller_than if shrink else None
            Replay(current_run(), run_afresh_if_needed, quick_way, smaller).run(listed, drawing)

        vars(run)["__signature__"] = signature.replace(parameters=fixtures)
        return run

    return decorate
