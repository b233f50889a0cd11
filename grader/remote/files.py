"""The files that a check shares with student code: those in the submission's scratch folder."""

import builtins
import errno
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from grader.languages.calls import Call
from grader.remote.failures import Failure, Uncatchable
from grader.remote.lending import Lender
from grader.sandbox.scratch import Scratch

_FILE_EVENTS = {"open", "os.listdir", "os.scandir", "os.remove", "os.rename", "shutil.rmtree"}
_OPEN = builtins.open
_PATH_TYPES = (str, PurePath)
_LONGEST_PATH = 4096


class SharedFiles:
    """The judge is not confined, so it opens no path outside that folder on a student's word."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._suspect: set[str] = set()
        self.has_temporary_folder = False
        # Only for the tests of an existing suite.
        self.lender: Lender | None = None

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Work in a fresh copy of the submission's files, and import nothing from there."""
        self._scratch.renew()
        folder, search_path, temporary = Path.cwd(), sys.path[:], tempfile.tempdir
        sys.path[:] = filter(os.path.isabs, search_path)
        os.chdir(self._scratch.path)
        tempfile.tempdir = str(self._scratch.temporary)
        token = _ACTIVE.set(self)
        try:
            yield
        finally:
            _ACTIVE.reset(token)
            tempfile.tempdir = temporary
            os.chdir(folder)
            sys.path[:] = search_path

    def temporary_folder(self) -> Path:
        self.has_temporary_folder = True
        return self._scratch.temporary

    def have_changed(self) -> bool:
        return self._scratch.has_changed()

    def without_folder(self, text: str) -> str:
        """Return a text without the scratch folder's name, which differs in every run."""
        return text.replace(f"{self._scratch.path}{os.sep}", "").replace(
            str(self._scratch.path), "."
        )

    def hand_over(self) -> None:
        self._scratch.hand_over()

    def with_data_lent(self, call: Call) -> Call:
        """Return a call with each path of the suite's data changed to that of a copy."""
        if self.lender is None:
            return call
        arguments = list(map(self.lender.for_student, call.arguments))
        keywords = {name: self.lender.for_student(value) for name, value in call.keywords.items()}
        self.lender.take_back()
        return call.replace(arguments=arguments, keywords=keywords)

    def patched_builtins(self) -> dict[str, Callable[..., Any]]:
        return {} if builtins.open is _OPEN else {"open": self._patched_open}

    def _patched_open(self, file: Any, *arguments: Any, **keywords: Any) -> Any:
        """Call the check's `open`, which may fall back on the real one, unless that is unsafe."""
        mode = arguments[0] if arguments else keywords.get("mode", "r")
        is_plain = (
            type(file) in (str, type(Path())) and len(arguments) < 6 and "opener" not in keywords
        )
        is_made_up = is_plain and mode in ("r", "rt", "rb") and not os.path.lexists(file)
        if not (is_made_up or (is_plain and not self.is_outside(file))):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return builtins.open(file, *arguments, **keywords)  # noqa: PTH123

    def is_outside(self, path: str | PurePath) -> bool:
        return not Path(self._scratch.path, path).resolve().is_relative_to(self._scratch.path)

    def unreachable_among(self, arguments: Iterable[Any]) -> str | None:
        """Return any argument that names a file which student code may not read."""
        for path in _paths_among(arguments):
            if os.path.isfile(path) and self.is_outside(path):  # noqa: PTH113 (it never raises)
                return path
        return None

    def note_answer(self, value: Any) -> None:
        """Remember each text in an answer that, as a path, would lead out of the folder."""
        if value is None:
            return
        items = value if type(value) in (list, tuple) and len(value) < 100 else [value]
        for path in _paths_among(items):
            if path.startswith(os.sep) or os.pardir in path or path[1:2] == ":":
                self._suspect.add(os.path.normpath(path))
                _watch_files()

    def check_access(self, path: str) -> None:
        normal = os.path.normpath(path)
        # A path that leads upwards may have been joined to one of the check's.
        is_suspect = normal in self._suspect or any(
            os.pardir in text and text in path for text in self._suspect
        )
        if is_suspect and self.is_outside(path):
            raise Uncatchable(Failure("It gave the name of a file outside its own folder."))


_ACTIVE: ContextVar[SharedFiles] = ContextVar("files")


def _paths_among(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, _PATH_TYPES):
            path = str.__str__(value) if isinstance(value, str) else str(value)
            if len(path) < _LONGEST_PATH and "\0" not in path:
                yield path


@cache
def _watch_files() -> None:
    """Start to watch the files that are opened. An audit hook cannot be removed, so it is lazy."""

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _FILE_EVENTS and (files := _ACTIVE.get(None)):
            for path in _paths_among(arguments[:1]):
                files.check_access(path)

    sys.addaudithook(audit)
