"""Keeps a suite's tests from running student code in the judge, which is not confined.

A test that tries is stopped with the author's error. `grader new` then moves it to the worker.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from grader.errors import CheckError
from grader.files.storage import PACKAGE
from grader.judge.suite.popen import ConfinedPopen
from grader.remote.current import current_session, has_session

_STARTS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile")
_REFUSALS = {
    **dict.fromkeys((*_STARTS, "os.fork", "os.forkpty"), "starts a process"),
    "pickle.find_class": "unpickles",
}
_WATCHED = frozenset([*_REFUSALS, "open", "compile", "import"])
_CODE = (".py", ".pyc", ".pyw", ".ipynb", ".zip", ".egg")
_OURS = f"{PACKAGE}{os.sep}"
# These act for a test, as when they open a file that its command names.
_ON_BEHALF = tuple(
    str(Path(__file__).with_name(f"{name}.py"))
    for name in ("commands", "guard", "popen", "terminal")
)


@dataclass
class _Guarded:
    checks: str
    # The folders that the judge imported from before the suite was loaded.
    trusted: tuple[str, ...]
    # The first refusal, which counts even if the test catches it.
    refusal: CheckError | None = None


_GUARDED: list[_Guarded] = []


@contextmanager
def guarded(checks: Path, provided: Path, uses_pexpect: bool) -> Iterator[None]:
    """Watch whatever the code in a folder does, and give it processes that are confined."""
    _watch()
    folders = [
        entry for entry in sys.path if Path(entry).is_absolute() and Path(entry) != Path.cwd()
    ]
    trusted = tuple(f"{folder}{os.sep}" for folder in (*folders, checks, provided, PACKAGE))
    _GUARDED.append(_Guarded(f"{checks}{os.sep}", trusted))
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(subprocess, "Popen", _either(subprocess.Popen, ConfinedPopen))
            patch.setattr(os, "system", _system(os.system))
            if uses_pexpect:
                _replace_pexpect(patch)
            yield
    finally:
        _GUARDED.pop()


def take_refusal() -> CheckError | None:
    refusal, _GUARDED[-1].refusal = _GUARDED[-1].refusal, None
    return refusal


def _either(real: Any, confined: Any) -> Any:
    """Return a class that makes the confined kind for a test, and the real one for anybody else."""

    def make(_owner: type, *arguments: Any, **keywords: Any) -> Any:
        chosen = confined if _is_by_test(sys._getframe(1)) else real
        return chosen(*arguments, **keywords)

    return type(real.__name__, (real,), {"__new__": make, "__module__": real.__module__})


def _system(real: Callable[[str], int]) -> Callable[[str], int]:
    def system(command: str) -> int:
        if not _is_by_test(sys._getframe(1)):
            return real(command)
        return (ConfinedPopen(command, shell=True).wait() or 0) << 8

    return system


def _replace_pexpect(patch: pytest.MonkeyPatch) -> None:
    from grader.judge.suite.terminal import ConfinedSpawn

    for name in ("pexpect", "pexpect.pty_spawn", "pexpect.run"):
        patch.setattr(
            sys.modules.get(name, sys.modules["pexpect"]), "spawn", ConfinedSpawn, raising=False
        )


def _is_by_test(frame: FrameType | None) -> bool:
    """Return whether the suite's code is nearer on the stack than the grader's."""
    while frame and _GUARDED:
        file = frame.f_code.co_filename
        if file.startswith(_GUARDED[-1].checks):
            return True
        if file.startswith(_OURS) and not file.startswith(_ON_BEHALF):
            return False
        frame = frame.f_back
    return False


@cache
def _watch() -> None:
    """Start to watch. An audit hook cannot be removed, so only a suite pays for it."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _WATCHED and _GUARDED and _is_by_test(caller := sys._getframe().f_back):
            state = _GUARDED[-1]
            if action := _REFUSALS.get(event) or _forbidden_use(event, arguments, caller, state):
                error = CheckError(f"the test {action}, so it must be listed under `in_worker`")
                state.refusal = state.refusal or error
                raise error

    sys.addaudithook(audit)


def _forbidden_use(
    event: str, arguments: tuple[Any, ...], caller: FrameType | None, state: _Guarded
) -> str | None:
    if event == "compile":
        is_direct = caller and caller.f_code.co_filename.startswith(state.checks)
        return "uses eval or exec" if is_direct else None
    path = arguments[1] if event == "import" else arguments[0]
    if not isinstance(path, str | bytes | os.PathLike):
        return None
    name = os.fsdecode(path)
    whole = os.path.abspath(name)  # noqa: PTH100 (it must touch no file)
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        is_in_suite = whole.startswith(state.checks) and "__pycache__" not in whole
        return "writes into its own folder" if is_in_suite else None
    is_code = event == "import" or name.lower().endswith(_CODE)
    if is_code and not whole.startswith(state.trusted):
        return f"reads {Path(name).name}"
    if has_session() and (lender := current_session().files.lender):
        lender.for_test(name)
    return None
