"""Whatever stopped a piece of student code, as data and in plain words."""

import signal
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from grader.contract.python2 import advice_on_error

ProblemKind = Literal[
    "raised", "exited", "missing", "input", "abandoned", "timeout", "slept", "stalled", "flood",
    "memory", "disk", "threads", "crashed", "garbled", "oversize", "endless",
    "unsupported",
]  # fmt: skip

_WHAT_IT_DID = {
    "missing": "is missing",
    "input": "asked for input, but it should not ask for any",
    "abandoned": "was stopped while it waited for input",
    "timeout": "ran out of time. Is there an endless loop?",
    "slept": "slept for too long",
    "stalled": "stopped, and waited for something that never came",
    "flood": "printed too much. Is there an endless loop?",
    "memory": "used too much memory",
    "disk": "wrote too much to disk",
    "threads": "left a thread running",
    "garbled": "gave an answer that the grader could not read",
    "oversize": "gave an answer that is too large, or nested too deeply",
    "endless": "kept on giving items. Does the iteration ever end?",
    "unsupported": "was given a value that its language has no type for",
}


@dataclass(frozen=True)
class Location:
    file: str
    line: int


@dataclass(frozen=True)
class Frame:
    file: str
    line: int
    function: str


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    text: str = ""
    # The class of an exception, then its ancestors.
    types: tuple[str, ...] = ()
    status: int = 0
    frames: tuple[Frame, ...] = ()

    @property
    def exception_name(self) -> str:
        return self.types[0] if self.types else "an exception"

    @property
    def needs_new_worker(self) -> bool:
        harmless = ("raised", "exited", "missing", "input", "abandoned", "oversize", "unsupported")
        return self.kind not in harmless

    # Copies of the first release's checks use this name.
    spoils_worker = needs_new_worker

    @property
    def location(self) -> Location | None:
        # A limit is reached at a different line each time, so no line is named.
        if self.kind in ("timeout", "flood", "memory") or not self.frames:
            return None
        return Location(self.frames[-1].file, self.frames[-1].line)

    def in_words(self, is_program: bool = False) -> str:
        """Finish a sentence whose subject is a call, a file or the program."""
        if self.kind == "raised":
            words = f"raised {self.exception_name}"
            if self.text:
                words += f": {self.text}"
        elif self.kind == "exited":
            ended = "ended" if is_program else "ended the program"
            words = f"{ended}, with exit status {self.status}"
        elif self.kind == "crashed":
            words = "crashed the interpreter"
            with suppress(ValueError):
                words += f" ({signal.Signals(-self.status).name})"
        else:
            words = _WHAT_IT_DID[self.kind]
        if not words.endswith((".", "?", "!")):
            words += "."
        return words + advice_on_error(self.text) if self.kind == "raised" else words
