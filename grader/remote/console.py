"""Joins the student's console to the check's, so that `capsys` and a patched `input` work."""

import builtins
import sys
from collections.abc import Callable
from typing import Any

from grader.contract.messages import Printed
from grader.remote.log import CallLog

_INPUT, _PRINT = builtins.input, builtins.print


class Console:
    """Made before a check's fixtures, so that it knows which streams the check has replaced."""

    def __init__(self, log: CallLog) -> None:
        self._log = log
        self._stdin, self._stdout, self._stderr = sys.stdin, sys.stdout, sys.stderr

    @property
    def is_followed(self) -> bool:
        """Whether the check is collecting what is printed."""
        return sys.stdout is not self._stdout or sys.stderr is not self._stderr

    def show(self, printed: Printed) -> None:
        for stream, text in ((sys.stdout, printed.out), (sys.stderr, printed.errors)):
            if text:
                stream.write(text)

    def patched_builtins(self) -> dict[str, Callable[..., Any]]:
        patched: dict[str, Callable[..., Any]] = {}
        if builtins.input is not _INPUT:
            patched["input"] = self._input
        if builtins.print is not _PRINT:
            patched["print"] = builtins.print
        return patched

    def read_line(self) -> str | None:
        """Return a line of the check's input: empty at its end, and None if it gives no input."""
        if sys.stdin is not self._stdin:
            if line := sys.stdin.readline():
                self._log.note_typed(line)
            return line
        if builtins.input is _INPUT:
            return None
        try:
            return f"{self._input('')}\n"
        except EOFError:
            return ""

    def _input(self, *prompt: object) -> str:
        try:
            line = builtins.input(*prompt)
        except (StopIteration, IndexError):
            # The check's list of lines has run out.
            raise EOFError("there is no more input") from None
        self._log.note_typed(line)
        return line
