"""Notes which of the student's lines run, when a failure is run again to find its cause."""

import sys
from types import FrameType
from typing import Any

from grader.contract.problems import Frame

# Between two messages. They are counts, so that every machine sees the same lines.
_MOST_STEPS = 20_000
_MOST_STACKS = 500
_DEEPEST = 12

_Stack = tuple[tuple[str, int, str], ...]


class LineTracer:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._stacks: dict[_Stack, None] = {}
        self._steps = 0

    def take(self) -> list[list[Frame]]:
        """Return each line that has run, after the lines that called it, and start afresh."""
        sys.settrace(None)
        stacks = [[Frame(*frame) for frame in stack] for stack in self._stacks]
        self._stacks, self._steps = {}, 0
        sys.settrace(self._on_call)
        return stacks

    def _on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if not frame.f_code.co_filename.startswith(self._folder):
            return None
        outer = self._callers(frame)
        if len(outer) >= _DEEPEST:
            return None

        def on_line(frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                self._stacks[(*outer, self._place(frame))] = None
                self._steps += 1
                if self._steps >= _MOST_STEPS or len(self._stacks) >= _MOST_STACKS:
                    sys.settrace(None)
            return on_line

        vars(on_line)["callers"] = outer
        return on_line

    def _callers(self, frame: FrameType) -> _Stack:
        """Return the student's lines that led to a frame. A traced caller knows its own."""
        places: _Stack = ()
        caller = frame.f_back
        while caller and len(places) < _DEEPEST:
            if caller.f_code.co_filename.startswith(self._folder):
                places = (self._place(caller), *places)
                if (known := getattr(caller.f_trace, "callers", None)) is not None:
                    return (*known, *places)
            caller = caller.f_back
        return places

    def _place(self, frame: FrameType) -> tuple[str, int, str]:
        code = frame.f_code
        line = frame.f_lineno or code.co_firstlineno
        return code.co_filename[len(self._folder) :], line, code.co_name
