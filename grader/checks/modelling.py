"""Comparing a student's object with one that is obviously right, over a sequence of calls."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from copy import deepcopy
from decimal import Decimal
from functools import partial
from itertools import islice
from math import isclose, isnan
from numbers import Real
from typing import Any

from grader.checks.calling import as_call
from grader.checks.expecting import raises
from grader.checks.sequences import Step
from grader.errors import CheckError
from grader.remote.conversion import Listed
from grader.remote.current import current_session
from grader.remote.display import show_value
from grader.remote.failures import Failure

# Of a model's iterator, which may be endless; and how far past its end the student's is read.
_MOST_ITEMS = 1000
_EXTRA_ITEMS = 10
_COLLECTIONS = (list, tuple, set, frozenset, deque)
_MISTAKES_IN_A_MODEL = (AttributeError, NameError, TypeError)


def expect_like_model(
    subject: object,
    model: object,
    steps: Iterable[Step],
    *,
    skip_refused: bool = False,
    tolerance: float = 0,
) -> None:
    """Make each call on both. They must give the same answers, and raise the same exceptions.

    `skip_refused` leaves out the calls at which the model raises, for another criterion to judge.
    Numbers agree if they are within `tolerance` of each other, either absolutely or relatively.
    """
    session = current_session()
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
                with raises(session.settings.classes.get(type(error).__name__, type(error))):
                    method(*arguments)
            continue
        seen = method(*arguments)
        call = as_call(method)
        # With nothing declared, the model says whether the method has an answer.
        has_answer = call.shows_result if call.action == "declared" else expected is not None
        gives_items = isinstance(expected, Iterator) and isinstance(seen, Iterable)
        if has_answer and gives_items:
            expected = list(islice(expected, _MOST_ITEMS))
            seen = list(islice(seen, min(len(expected) + _EXTRA_ITEMS, _MOST_ITEMS)))
        if has_answer and not _agree(seen, expected, tolerance):
            session.log.show_last_result()
            name, wanted = session.name_of_call(session.log.last or call), show_value(expected)
            raise Failure(
                f"{name} gave the wrong {'items' if gives_items else 'answer'}.",
                expected=f"{wanted}, to within {tolerance:g}" if tolerance else wanted,
                seen=show_value(seen),
            )


def _agree(seen: Any, expected: Any, tolerance: float) -> bool:
    """Compare an answer with the model's. One kind of collection is as good as another."""
    agree = partial(_agree, tolerance=tolerance)
    if isinstance(expected, dict) and isinstance(seen, dict):
        return seen.keys() == expected.keys() and all(
            agree(seen[key], expected[key]) for key in seen
        )
    if isinstance(seen, float) and isinstance(expected, float) and isnan(seen):
        return isnan(expected)
    if tolerance and _is_number(seen) and _is_number(expected):
        with suppress(OverflowError):
            return isclose(seen, expected, rel_tol=tolerance, abs_tol=tolerance)
    if not (isinstance(seen, _COLLECTIONS) and isinstance(expected, Sequence | Set | deque)):
        return bool(seen == expected)
    if isinstance(expected, str) or len(seen) != len(expected):
        return False
    if isinstance(expected, Set):
        return all(any(agree(item, wanted) for item in seen) for wanted in expected)
    return all(map(agree, seen.in_order() if isinstance(seen, Listed) else seen, expected))


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)
