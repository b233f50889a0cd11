"""Runs one of pytest's items again and again. Every use of pytest's private names is here."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any
from unittest import TestCase

import pytest

from grader.errors import CheckError, NotGradable
from grader.remote.modules import resolved

_ASSERT_HELPERS = "_pytest.assertion.util"


def missing_features() -> list[str]:
    """List what the grader cannot do with the pytest that is installed."""
    missing = []
    if not hasattr(pytest.Function, "_initrequest"):
        missing.append("run a check twice")
    if not hasattr(sys.modules.get(_ASSERT_HELPERS), "_reprcompare"):
        missing.append("show both sides of every failed assert")
    return missing


def reset(item: pytest.Function) -> None:
    """Give an item new fixtures and a new instance of its class, as pytest-rerunfailures does."""
    if not hasattr(item, "_initrequest"):
        raise NotGradable(f"The grader does not work with pytest {pytest.__version__}.")
    if item.cls:
        vars(item).pop("_instance", None)
        item._obj = None
    item._initrequest()


def tear_down_to(item: pytest.Item, lasting: Any) -> None:
    """End every fixture that is narrower than the node `lasting`, or all of them."""
    with suppress(AttributeError):
        item.session._setupstate.teardown_exact(lasting)


@contextmanager
def comparisons_sent_to(record: Callable[[str, object, object], None]) -> Iterator[None]:
    """Take the sides of each failed assert, and spare pytest its diff, which can take minutes."""
    with pytest.MonkeyPatch.context() as patch:
        with suppress(AttributeError, KeyError):
            patch.setattr(sys.modules[_ASSERT_HELPERS], "_reprcompare", record)
        yield


def rewritten(source: str) -> ast.Module:
    """Return an assert as pytest runs it, with a variable for each of its parts."""
    tree = ast.parse(source)
    with suppress(AttributeError, KeyError, TypeError):
        sys.modules["_pytest.assertion.rewrite"].rewrite_asserts(tree, source.encode())
    return tree


def call_strictly(item: pytest.Function, may_return: bool = False) -> Callable[[], None]:
    """Return what replaces an item's `runtest`. It raises whatever the check does, at once."""

    def runtest() -> None:
        function = item.obj

        @wraps(function)
        def call(**arguments: Any) -> None:
            answer = function(**{name: resolved(value) for name, value in arguments.items()})
            if not may_return:
                refuse_answer(answer)

        if isinstance(item.instance, TestCase):
            _run_test_case(item, item.instance, call)
            return
        item.obj = call
        try:
            type(item).runtest(item)
        finally:
            item.obj = function

    return runtest


def refuse_answer(answer: object) -> None:
    if answer is not None:
        raise CheckError("what a check returns is not looked at. Use assert")


def _run_test_case(item: pytest.Function, case: TestCase, call: Callable[[], None]) -> None:
    """Leave the cleaning up for later, so that it does not become part of a failure's example."""

    def expect_equal(first: object, second: object, msg: object = None) -> None:
        if first != second:
            case.fail(msg)

    # In place of unittest's diffs, which can take minutes too.
    for kind in (list, tuple, dict, str):
        case.addTypeEqualityFunc(kind, expect_equal)
    item.addfinalizer(case.doCleanups)
    case.setUp()
    item.addfinalizer(case.tearDown)
    call()
