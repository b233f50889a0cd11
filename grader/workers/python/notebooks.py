"""Turns a notebook's cells into plain Python, with every line where it was."""

import ast
import re
import warnings

from grader.contract.notebooks import cells_in
from grader.contract.surveys import ParseError

# A magic, a shell command or a call for help. The line is looked at only if it is not Python.
_MAGIC = re.compile(r"\s*([\w, ]+=\s*)?[%!]|\s*\?|\s*[\w.*]+\?\??\s*$|\s*(pip|conda|cd|ls)\s")
# These only time a statement, or a cell, which still defines what it would.
_TIMED_LINE = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
_PYTHON_CELL = re.compile(r"%%(time|capture|prun)\b")
_MOST_MAGICS = 200


def as_python(text: str) -> tuple[str, list[ParseError]]:
    """Return the code without magics or cells that do not parse, and the error of each of those."""
    lines, errors = text.split("\n"), []
    for cell in cells_in(text):
        try:
            code = _without_magics(cell.lines)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = min(getattr(error, "lineno", None) or 1, len(cell.lines))
            words = f"{type(error).__name__}: {getattr(error, 'msg', 'it cannot be read')}"
            errors.append(ParseError(cell.start + line - 1, words))
            code = [""] * len(cell.lines)
        lines[cell.start - 1 : cell.start - 1 + len(code)] = code
    return "\n".join(lines), errors


def _without_magics(cell: list[str]) -> list[str]:
    first = next((line for line in cell if line.strip()), "")
    if first.lstrip().startswith("%%") and not _PYTHON_CELL.match(first.lstrip()):
        return [""] * len(cell)
    # IPython takes away as much indentation as the first line has.
    margin = first[: len(first) - len(first.lstrip())]
    lines = [line.removeprefix(margin) for line in cell]
    for _ in range(_MOST_MAGICS):
        try:
            _compile(lines)
            return lines
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            if not _MAGIC.match(lines[index]):
                raise
            _replace_magic(lines, index)
    raise ValueError


def _compile(lines: list[str]) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # One at a time, as IPython does, so that an import from __future__ may come anywhere.
        for statement in ast.parse("\n".join(lines)).body:
            compile(ast.Module([statement], []), "cell", "exec", dont_inherit=True)


def _replace_magic(lines: list[str], index: int) -> None:
    line = lines[index]
    if _TIMED_LINE.match(line):
        lines[index] = _TIMED_LINE.sub(r"\1", line)
        return
    lines[index] = line[: len(line) - len(line.lstrip())] + "pass"
    while line.endswith("\\") and index + 1 < len(lines):
        index += 1
        line, lines[index] = lines[index], ""
