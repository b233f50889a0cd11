"""Reads what a suite says of each test, and keeps it from skipping any."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from inspect import cleandoc
from pathlib import Path
from typing import Any

from grader.contract.suites import TestFacts, name_of_file

from . import gradescope

_SKIP = "reason_for_skipping"
_EXPECTED_TO_FAIL = "it is expected to fail"


def facts_of(item: Any, root: Path) -> TestFacts:
    """Describe one of pytest's items. `root` is the folder that the suite lies in."""
    file = item.path.relative_to(root).as_posix()
    classes = [node.name for node in item.listchain()[:-1] if getattr(node, "cls", None)]
    function = item.function
    weight = getattr(function, "__weight__", None)
    return TestFacts(
        name=".".join([name_of_file(file), *classes, item.originalname]),
        file=file,
        rule=" ".join(cleandoc(function.__doc__ or "").partition("\n\n")[0].split()),
        skipped=_why_skipped(item),
        has_cases=hasattr(item, "callspec"),
        weight=None if weight is None else str(weight),
        is_hidden=getattr(function, "__visibility__", "visible") != "visible",
    )


def is_skipped_case(item: Any) -> bool:
    """Return whether one case of a parametrized test is marked to be skipped."""
    return any(map(_reason_in, item.callspec.marks)) if hasattr(item, "callspec") else False


def _why_skipped(item: Any) -> str | None:
    of_case = item.callspec.marks if hasattr(item, "callspec") else ()
    reasons = [_reason_in(mark) for mark in item.iter_markers() if mark not in of_case]
    reasons += [getattr(holder, _SKIP, None) for holder in (item.function, item.cls)]
    return next(filter(None, reasons), None)


def _reason_in(mark: Any) -> str | None:
    if mark.name == "skip":
        return str(mark.kwargs.get("reason") or next(iter(mark.args), "") or "it is skipped")
    if mark.name not in ("skipif", "xfail"):
        return None
    conditions = mark.args or [mark.kwargs.get("condition", True)]
    # A condition may be given as code, which is not run.
    if not any(condition and not isinstance(condition, str) for condition in conditions):
        return None
    usual = _EXPECTED_TO_FAIL if mark.name == "xfail" else "it is skipped"
    return str(mark.kwargs.get("reason") or usual)


@contextmanager
def frameworks_adapted() -> Iterator[None]:
    """Have unittest's skips only mark a test, and a failed subtest end it. Add gradescope-utils."""
    import unittest
    from unittest import mock

    with ExitStack() as stack:
        for holder in (unittest, unittest.case):
            stack.enter_context(mock.patch.object(holder, "skip", _skip))
            stack.enter_context(
                mock.patch.object(holder, "expectedFailure", _skip(_EXPECTED_TO_FAIL))
            )
        stack.enter_context(
            mock.patch.object(unittest.TestCase, "subTest", lambda *_, **__: nullcontext())
        )
        stand_ins = gradescope.modules()
        before = {name: sys.modules[name] for name in stand_ins if name in sys.modules}
        sys.modules.update(stand_ins)
        try:
            yield
        finally:
            for name in stand_ins:
                sys.modules.pop(name, None)
            sys.modules.update(before)


def _skip(reason: Any) -> Callable[..., Any]:
    def mark(test: Any) -> Any:
        setattr(test, _SKIP, reason if reason and isinstance(reason, str) else "it is skipped")
        return test

    # It may be used without its brackets.
    return mark(reason) if callable(reason) else mark
