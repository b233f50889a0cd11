"""Runs one of pytest's items again and again. Every use of pytest's private names is here."""

import ast
import io
import os
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar
from unittest import TestCase

import pytest

from grader.errors import CheckError, NotGradable
from grader.remote.modules import resolved

Ending = TypeVar("Ending")

# The environment in which nothing that is installed or set can change a session.
ISOLATION = {
    "HYPOTHESIS_NO_PLUGINS": "1",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTEST_ADDOPTS": "",
    "PYTEST_PLUGINS": "",
}
_ASSERT_HELPERS = "_pytest.assertion.util"


def missing_features() -> list[str]:
    """List what the grader cannot do with the pytest that is installed."""
    missing = []
    if not hasattr(pytest.Function, "_initrequest"):
        missing.append("run a check twice")
    if not hasattr(sys.modules.get(_ASSERT_HELPERS), "_reprcompare"):
        missing.append("show both sides of every failed assert")
    if not _has_setup_state():
        missing.append("end a check's fixtures")
    if not hasattr(pytest.Module, "_getobj"):
        missing.append("import checks from a folder with no __init__.py")
    return missing


def _has_setup_state() -> bool:
    """Start a pytest session that runs nothing, since only a running one has `_setupstate`."""
    found = []

    class Probe:
        def pytest_collection(self, session: pytest.Session) -> bool:
            found.append(hasattr(getattr(session, "_setupstate", None), "teardown_exact"))
            return True

    arguments = ["-c", os.devnull, "--noconftest", "--assert=plain", "-pno:cacheprovider"]
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()):
        for name, value in ISOLATION.items():
            patch.setenv(name, value)
        pytest.main(arguments, [Probe()])
    return any(found)


def module_in_package(path: Path, checks: Path, parent: pytest.Collector) -> pytest.Module | None:
    """Return a collector for a file below `checks/` that pytest would import as no part of it."""
    if not path.is_relative_to(checks):
        return None
    inside = path.relative_to(checks).with_suffix("")
    is_in_package = all((checks / folder / "__init__.py").is_file() for folder in inside.parents)
    if is_in_package or "." in str(inside):
        return None
    module = _NamedModule.from_parent(parent, path=path)
    module.dotted_name = ".".join([checks.name, *inside.parts])
    return module


class _NamedModule(pytest.Module):
    dotted_name: str

    def _getobj(self) -> ModuleType:
        return import_module(self.dotted_name)


def reset(item: pytest.Function) -> None:
    """Give an item new fixtures and a new instance of its class, as pytest-rerunfailures does."""
    if not hasattr(item, "_initrequest"):
        raise NotGradable(f"The grader does not work with pytest {pytest.__version__}.")
    if item.cls:
        vars(item).pop("_instance", None)
        item._obj = None
    item._initrequest()


class _FailedSetUps:
    """A plugin that ends a fixture whose set-up raised an error that is no `Exception`.

    pytest would not run that fixture's finalizers, and would then refuse to set it up again.
    """

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any, request: Any) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except BaseException:
            finalizers = getattr(fixturedef, "_finalizers", [])
            while finalizers and fixturedef.cached_result is None:
                request.node.addfinalizer(finalizers.pop(0))
            raise


def run_item(
    item: pytest.Function,
    after_call: Callable[[], None],
    explain: Callable[[BaseException], Ending],
    lasting: Any = None,
    may_return: bool = False,
) -> Ending | None:
    """Set an item up, call it and tear it down. Return what `explain` makes of its first error.

    The fixtures of the node `lasting` are kept. `explain` is called before any fixture ends.
    """
    if not item.config.pluginmanager.has_plugin(__name__):
        item.config.pluginmanager.register(_FailedSetUps(), __name__)
    reset(item)
    vars(item)["runtest"] = call_strictly(item, may_return)
    hooks, ending = item.ihook, None
    try:
        hooks.pytest_runtest_setup(item=item)
        hooks.pytest_runtest_call(item=item)
        after_call()
    except BaseException as error:
        ending = explain(error)
    finally:
        try:
            _tear_down_wholly(item, lasting)
        except BaseException as error:
            ending = ending or explain(error)
    return ending


def _tear_down_wholly(item: pytest.Item, lasting: Any) -> None:
    """End an item's fixtures, and then raise the first error.

    pytest stops at an error that is no `Exception`, such as a student's exit. The fixtures that
    it has not ended would then serve later tests, and later submissions.
    """
    stack = getattr(getattr(item.session, "_setupstate", None), "stack", {})
    nodes = dict(stack)
    try:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=lasting)
    except BaseException:
        # A try that fails has run at least one finalizer.
        for _ in range(1 + sum(len(finalizers) for finalizers, _ in nodes.values())):
            stack.update({node: entry for node, entry in nodes.items() if entry[0]})
            with suppress(BaseException):
                tear_down_to(item, lasting)
                break
        raise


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
