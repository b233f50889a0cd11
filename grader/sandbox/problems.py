"""Plain words for whatever stopped a piece of student code."""

import signal
from contextlib import suppress

from grader.result.model import Location
from grader.sandbox.messages import Problem

_WHAT_IT_DID = {
    "missing": "is missing",
    "input": "waited for input, though nothing should be asked there",
    "abandoned": "was stopped while it waited for input",
    "timeout": "ran out of time. Is there an endless loop?",
    "slept": "slept for too long",
    "stalled": "stood still, waiting for something that never came",
    "flood": "printed without end",
    "memory": "used too much memory",
    "disk": "wrote too much to disk",
    "threads": "left a thread running",
    "garbled": "gave an answer too large or too garbled to read",
}


def what_it_did(problem: Problem) -> str:
    """Finish a sentence whose subject is a call, a file or the program."""
    if problem.kind == "raised":
        words = f"raised {problem.types[0]}" + (f": {problem.text}" if problem.text else "")
    elif problem.kind == "exited":
        words = f"ended the program, with exit status {problem.status}"
    elif problem.kind == "crashed":
        words = "crashed the interpreter"
        with suppress(ValueError):
            words += f" ({signal.Signals(-problem.status).name})"
    else:
        words = _WHAT_IT_DID[problem.kind]
    return words if words.endswith((".", "?", "!")) else words + "."


def where_it_happened(problem: Problem) -> Location | None:
    frames = list(problem.frames)
    if problem.kind in ("timeout", "flood", "memory"):
        # The clock strikes at a different line each time, so name only the method that was called.
        return None
    return Location(frames[-1].file, frames[-1].line) if frames else None
