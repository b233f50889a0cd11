"""Detects a test that patches its own process in order to affect student code.

Such a test may pass in the judge by luck, or only with a solution that is written one way.
"""

import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pytest

from grader.remote.proxies import Lazy
from grader.remote.session import Session

# A patch of these reaches student code in its worker.
_CARRIED_OVER = {"input", "print", "sys.stdin", "sys.stdout", "sys.stderr", "time.sleep"}
_PATCHED_BY_DOCTEST = {
    *("sys.displayhook", "pdb.set_trace", "linecache.getlines", "builtins._"),
    "_colorize.can_colorize",
}
# Comparing every module is slow, so it is done only at a test's first calls.
_MOST_CALLS_WATCHED = 3


@contextmanager
def patches_noticed(imported: set[str]) -> Iterator[list[str]]:
    """Yield a list, which is filled with what a test has changed when it calls student code.

    `imported` are the modules that the solution imports.
    """
    found: list[str] = []
    environment = _environment()
    before = {name: dict(vars(module)) for name, module in _shared_modules(imported)}
    send = Session.call_undeclared
    seed = random.seed
    calls = 0

    def watched_send(session: Session, restarts: int, call: Any, **options: Any) -> Any:
        nonlocal calls
        if call.action in ("operator", "method") and calls < _MOST_CALLS_WATCHED and not found:
            calls += 1
            found.extend(f"it patches {name}" for name in _changed(before, watched_seed))
            if _environment() != environment:
                found.append("it sets an environment variable")
        return send(session, restarts, call, **options)

    def watched_seed(*arguments: Any, **keywords: Any) -> None:
        caller = sys._getframe(1).f_globals["__name__"]
        if "random" in imported and not caller.startswith("grader."):
            found.append("it seeds random")
        seed(*arguments, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Session, "call_undeclared", watched_send)
        patch.setattr(random, "seed", watched_seed)
        yield found


def _shared_modules(imported: set[str]) -> list[tuple[str, Any]]:
    wanted = {*sys.stdlib_module_names, *imported}
    return [
        (name, module)
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in wanted
        and hasattr(module, "__dict__")
        and not isinstance(module, Lazy)
    ]


def _changed(before: dict[str, dict[str, Any]], ours: object) -> Iterator[str]:
    for module, names in before.items():
        now = vars(sys.modules.get(module, sys))
        for name, value in names.items():
            dotted = f"{module}.{name}"
            is_patch = now.get(name, value) is not value and now[name] is not ours
            matters = (callable(value) and not name.startswith("_")) or dotted == "sys.argv"
            shown = dotted.removeprefix("builtins.")
            is_harmless = shown in _CARRIED_OVER or dotted in _PATCHED_BY_DOCTEST
            if is_patch and matters and not is_harmless:
                yield shown


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
