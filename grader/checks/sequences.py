"""Sequences of calls: drawing them, and shortening one that fails."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from grader.errors import CheckError

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# A method's name, and then its arguments. A number before the name repeats the call.
Step = tuple[Any, ...]

_LONGEST_SEQUENCE = 40
_MARK = "_grader_draws_steps"
# A count and not a time, so that the example shown is the same on every machine.
_MOST_STEPS_TRIED = 3000


def call_sequences(**methods: "Sequence[SearchStrategy[Any]]") -> "SearchStrategy[list[Step]]":
    """Draw lists such as [("push", 3), ("pop",)], given each method's strategies for arguments."""
    from hypothesis import strategies as st

    if not all(isinstance(given, list | tuple) for given in methods.values()):
        raise CheckError("call_sequences takes a list for each method: push=[integers()], pop=[]")
    steps = st.one_of(*(st.tuples(st.just(name), *given) for name, given in methods.items()))
    # Left to itself, Hypothesis draws some five calls: too few to fill anything, or to wrap round.
    lists = st.lists(steps, max_size=_LONGEST_SEQUENCE)
    sequences = lists | st.lists(steps, min_size=_LONGEST_SEQUENCE // 2, max_size=_LONGEST_SEQUENCE)
    setattr(sequences, _MARK, True)
    return sequences


def draws_steps(strategy: object) -> bool:
    """Return whether a strategy is one of `call_sequences`, from whose lists any call may go."""
    return _MARK in getattr(strategy, "__dict__", ())


def drop_steps(steps: Sequence[Step], fails: Callable[[list[Step]], bool]) -> None:
    """Offer ever shorter sequences, by leaving out long stretches and then short ones."""
    kept, budget = list(steps), _MOST_STEPS_TRIED
    width = len(kept) // 2
    while width:
        end = len(kept)
        while end >= width and budget > 0:
            shorter = kept[: end - width] + kept[end:]
            budget -= len(shorter)
            if fails(shorter):
                kept = shorter
            end -= width
        width //= 2
