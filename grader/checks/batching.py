"""Runs the examples of a `batched` check together, to find those that need a closer look."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from grader.checks.calling import Invocation, as_call
from grader.contract.names import CONSTRUCTOR
from grader.judge.runs import current_run
from grader.remote.batching import Batch
from grader.remote.current import current_session
from grader.remote.failures import Failure


def check_answer(call: Invocation, verify: Callable[[Any], object]) -> None:
    """Make a call, and give its answer to a function that fails if it is wrong.

    In a batched check, both may wait until the check has returned.
    """
    session = current_session()
    if session.batch:
        session.call_later(as_call(call), verify)
    else:
        verify(call())


def passing_in_a_batch(examples: Sequence[Callable[[], object]]) -> list[bool | None]:
    """Return, for each example, whether it passes when its calls are sent with the others'.

    None says that it did not pass, but that an earlier example may be the reason.
    """
    session, batch = current_session(), Batch()
    if session.settings.times.timed_out:
        return [False] * len(examples)
    if may_share_state := has_broken_constructor():
        session.reload()
    with suppress(Failure), session.batching(batch):
        for number, example in enumerate(examples):
            batch.example = number
            if session.settings.times.timed_out:
                # A worker that is stopped cannot say at which call, so they must go one by one.
                batch.doubtful.add(number)
                continue
            try:
                example()
            except KeyboardInterrupt:
                raise
            except BaseException:
                # Whatever it was, it comes up again when the example is run on its own.
                batch.doubtful.add(number)
    passed = list(map(batch.has_passed, range(len(examples))))
    if not all(passed):
        session.reload()
    # If none passed, the first may have ended them all. Otherwise a second batch is unwise: it
    # would go on calling an object that a faulty method has spoilt, and that may hang.
    is_unclear = may_share_state or not any(passed)
    return [None if is_unclear and number and not one else one for number, one in enumerate(passed)]


def has_broken_constructor() -> bool:
    """Return whether objects may share state, so that each example needs freshly loaded code."""
    at_fault = current_run().submission.outcomes.at_fault
    return any(member.endswith(f".{CONSTRUCTOR}") for member in at_fault)
