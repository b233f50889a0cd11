"""Finds the place of an author's mistake, in the author's own files."""

import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from grader.contract.suites import SKIPS
from grader.errors import CheckError
from grader.files.storage import shown

if TYPE_CHECKING:
    import pytest

NO_SKIPPING = "a check cannot be skipped. To leave a criterion out, write `off` in the rubric"


def place_of(file: Path | str, line: int | None) -> str:
    return f"{shown(file)}, line {line or 1}"


def place_of_item(item: "pytest.Item") -> str:
    # pytest counts these lines from 0.
    return place_of(item.path, (item.location[1] or 0) + 1)


def frames_in(checks: Path, error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if Path(frame.filename).is_relative_to(checks)]


def authors_error(error: BaseException, checks: Path, otherwise: str) -> CheckError:
    """Return an error that names the author's file and line, or else the place `otherwise`."""
    if isinstance(error, SyntaxError) and error.filename:
        return CheckError(f"{place_of(error.filename, error.lineno)}: {error.msg}.")
    own = frames_in(checks, error)
    if not own and error.__cause__:
        return authors_error(error.__cause__, checks, otherwise)
    place = place_of(own[-1].filename, own[-1].lineno) if own else otherwise
    return CheckError(f"{place}: {_cause(error).rstrip('.')}.")


def _cause(error: BaseException) -> str:
    if isinstance(error, CheckError):
        return str(error)
    # By name, since this module must load without pytest.
    if type(error).__name__ in SKIPS:
        return f"{NO_SKIPPING} ({error})" if str(error) else NO_SKIPPING
    return f"{type(error).__name__}: {error}"
