"""Notes which of the student's lines run, when a failure is run again to find its cause."""

import sys
import traceback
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
        if not self._is_students(frame):
            return None
        callers = [found for found, _ in traceback.walk_stack(frame) if self._is_students(found)]
        if len(callers) > _DEEPEST:
            return None
        outer = tuple(map(self._place, reversed(callers[1:])))

        def on_line(frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                self._stacks[(*outer, self._place(frame))] = None
                self._steps += 1
                if self._steps >= _MOST_STEPS or len(self._stacks) >= _MOST_STACKS:
                    sys.settrace(None)
            return on_line

        return on_line

    def _is_students(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename.startswith(self._folder)

    def _place(self, frame: FrameType) -> tuple[str, int, str]:
        code = frame.f_code
        line = frame.f_lineno or code.co_firstlineno
        return code.co_filename[len(self._folder) :], line, code.co_name
