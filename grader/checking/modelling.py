"""Comparing a student's object with one that is obviously right, over a sequence of calls."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from grader.checking.expecting import raises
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
        method, modelled = getattr(subject, name), getattr(model, name)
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
        if remote_of(method).shows_result and seen != _as_it_crosses(expected):
            summary = f"{trial.spelt(member_name(method))} gave the wrong answer."
            raise Failure(summary, expected=repr(expected), seen=repr(seen))


def _as_it_crosses(value: object) -> object:
    return list(map(_as_it_crosses, value)) if isinstance(value, list | tuple) else value
