"""Expects calls to take no more work on a large object than on a small one."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from statistics import median_low

from grader.checks.calling import Invocation, as_call, call_in_turn, restart
from grader.remote.current import current_session
from grader.remote.failures import CallFailed, Failure

# Large numbers take memory, and a cheap path may be skipped at one size. Copying 300 slots costs
# more than both together.
_NOISE_STEPS = 100
_COUNTED_CALLS = 3

Prepare = Callable[[int], Invocation | Iterable[Sequence[Invocation]]]


def expect_steady_work(prepare: Prepare, *, sizes: tuple[int, int] = (20, 2000)) -> None:
    """Expect a call to take about as many steps at the large size as at the small one.

    `prepare(size)` builds what is needed, and returns the call. That is made three times. Or it
    yields lists of calls, each list from another state. The most work of each method then counts.
    If that seems to grow, each list is made twice in a row, and a call's lesser work counts.
    """
    # More states could only raise what the small size allows, and the first is usually enough.
    small, large = _most_work(prepare, sizes[0], most_states=1), _most_work(prepare, sizes[1])
    uncounted = dict.fromkeys(large.keys() - small.keys(), 0)
    if _growing(small | uncounted, large):
        small = _most_work(prepare, sizes[0])
    if _growing(small, large):
        # A list that is only appended to, such as a history, grows in rare jumps.
        large = _most_work(prepare, sizes[1], rounds=2)
    if growing := _growing(small, large):
        restart()
        member, (few, many) = growing[0], sizes
        raise Failure(
            f"The work of {current_session().student_name(member)} grows with the size.",
            expected=f"about as many steps at size {many:,} as at size {few:,}",
            seen=f"{small[member]:,} steps at size {few:,}, and {large[member]:,} at size {many:,}",
            at=member,
        )
    restart()


def _growing(small: dict[str, int], large: dict[str, int]) -> list[str]:
    return [member for member in small if large.get(member, 0) > 1.5 * small[member] + _NOISE_STEPS]


def _most_work(
    prepare: Prepare, size: int, rounds: int = 1, most_states: int | None = None
) -> dict[str, int]:
    restart(counting=True)
    prepared = prepare(size)
    if callable(prepared):
        counts = call_in_turn([prepared] * _COUNTED_CALLS, counting=True)
        return {as_call(prepared).member: median_low(counts)}
    work: dict[str, int] = {}
    try:
        for calls in islice(prepared, most_states):
            each_round = [call_in_turn(calls, counting=True) for _ in range(rounds)]
            for call, *counts in zip(calls, *each_round, strict=True):
                member = as_call(call).member
                work[member] = max(work.get(member, 0), min(counts))
    except CallFailed:
        # A call that fails only in some states is for another criterion to judge.
        if not work:
            raise
    return work
