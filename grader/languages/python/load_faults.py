"""Puts into words why a Python file does not parse, or does not load to its end."""

from collections.abc import Sequence

from grader.contract.notebooks import is_notebook
from grader.contract.problems import Location, Problem
from grader.contract.python2 import advice_on_line
from grader.contract.surveys import ParseError
from grader.languages.facts import Unavailable


def parse_fault(path: str, source: str, error: ParseError) -> Unavailable:
    line = "".join(source.split("\n")[error.line - 1 : error.line])
    reason = (
        f"Line {error.line} of {path} is not valid Python ({error.text}).{advice_on_line(line)}"
    )
    return Unavailable(reason, Location(path, error.line))


def statement_fault(path: str, starts: Sequence[int], index: int, problem: Problem) -> Unavailable:
    """Describe the failure of a top-level statement. `starts` has the first line of each."""
    line = starts[index] if index < len(starts) else 1
    end = starts[index + 1] if index + 1 < len(starts) else None
    deepest = problem.location if problem.location and problem.location.file == path else None
    if problem.location:
        # A statement such as `if` has many lines.
        for frame in problem.frames:
            if frame.file == path and line <= frame.line and (end is None or frame.line < end):
                line = frame.line
    reason = f"Line {line} of {path} {problem.in_words()}"
    if problem.kind == "input" and not is_notebook(path):
        reason = (
            f"Line {line} of {path} starts the program, and waits for input, as soon as the file "
            'is imported. Put it under `if __name__ == "__main__":`.'
        )
    elif deepest and deepest.line != line:
        reason += f" That happened at line {deepest.line} of {path}."
    return Unavailable(reason, deepest or Location(path, line))
