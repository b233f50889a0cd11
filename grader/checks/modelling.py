"""Comparing a student's object with one that is obviously right, over a sequence of calls."""

from collections import deque
from collections.abc import Iterable, Sequence, Set
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from grader.checks.expecting import raises
from grader.errors import CheckError
from grader.judge.current import current_trial
from grader.judge.declarations import Required, member_name, remote_of
from grader.judge.failures import Failure

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

# A method's name, and then its arguments.
Step = tuple[Any, ...]

_LONGEST_SEQUENCE = 40
_MISTAKES_IN_A_MODEL = (AttributeError, NameError, TypeError)


def call_sequences(**methods: "Sequence[SearchStrategy[Any]]") -> "SearchStrategy[list[Step]]":
    """Draw lists such as [("push", 3), ("pop",)], given each method's strategies for arguments."""
    from hypothesis import strategies as st

    if not all(isinstance(each, list | tuple) for each in methods.values()):
        raise CheckError("call_sequences takes a list for each method: push=[integers()], pop=[]")
    steps = st.one_of(*(st.tuples(st.just(name), *each) for name, each in methods.items()))
    # Left to itself, Hypothesis draws some five calls: too few to fill anything, or to wrap round.
    lists = st.lists(steps, max_size=_LONGEST_SEQUENCE)
    return lists | st.lists(steps, min_size=_LONGEST_SEQUENCE // 2, max_size=_LONGEST_SEQUENCE)


def expect_like_model(
    subject: Required, model: object, steps: Iterable[Step], *, skip_refused: bool = False
) -> None:
    """Make each call on both. They must give the same answers, and raise the same exceptions.

    `skip_refused` leaves out the calls at which the model raises, for another criterion to judge.
    """
    trial = current_trial()
    declared = {each.__name__: each for each in trial.exam.assignment.classes}
    for name, *arguments in steps:
        method, modelled = getattr(subject, name), getattr(model, name, None)
        if modelled is None:
            raise CheckError(f"the model, {type(model).__name__}, has no method {name}")
        try:
            expected = modelled(*deepcopy(arguments))
        except _MISTAKES_IN_A_MODEL:
            raise
        except Exception as error:
            if not skip_refused:
                with raises(declared.get(type(error).__name__, type(error))):
                    method(*arguments)
            continue
        seen = method(*arguments)
        if remote_of(method).shows_result and not _agree(seen, expected):
            summary = f"{trial.spelt(member_name(method))} gave the wrong answer."
            raise Failure(summary, expected=repr(expected), seen=repr(seen))


def _agree(seen: Any, expected: Any) -> bool:
    """Compare an answer with the model's. Every kind of collection has become a list on its way."""
    if isinstance(expected, dict) and isinstance(seen, dict):
        return seen.keys() == expected.keys() and all(_agree(seen[k], expected[k]) for k in seen)
    if not (isinstance(seen, list) and isinstance(expected, Sequence | Set | deque)):
        return bool(seen == expected)
    if isinstance(expected, str) or len(seen) != len(expected):
        return False
    if isinstance(expected, Set):
        return all(any(_agree(one, each) for one in seen) for each in expected)
    return all(map(_agree, seen, expected))
