"""Finds the one statement of a short method, from its text."""

import re

_LINES_READ = 30
_PYTHON_ASIDES = re.compile(r'(?ms)^[ \t]*(?:""".*?"""|\'\'\'.*?\'\'\'|["\'#@][^\n]*)')
_PYTHON_METHOD = re.compile(
    r"(?m)\n*([ \t]*)def [^\n]*:\n+\1[ \t]+(?P<statement>\S)[^\n]*$(?!\n+\1[ \t])"
)
_JAVA_ASIDES = re.compile(r"(?s)//[^\n]*|/\*.*?\*/")
_JAVA_METHOD = re.compile(r"[^{;]*\{\s*(?P<statement>[^\s;{}])[^;{}]*;\s*\}")


def only_python_statement(source: str, line: int) -> int:
    """Return the line of the only statement of the function at a line, or else that line."""
    return _only_statement(source, line, _PYTHON_ASIDES, _PYTHON_METHOD)


def only_java_statement(source: str, line: int) -> int:
    """Return the line of the only statement of the method at a line, or else that line."""
    return _only_statement(source, line, _JAVA_ASIDES, _JAVA_METHOD)


def _only_statement(
    source: str, line: int, asides: re.Pattern[str], method: re.Pattern[str]
) -> int:
    lines = source.split("\n")[line - 1 : line - 1 + _LINES_READ]
    text = "\n".join(whole[:200].rstrip() for whole in lines)
    code = asides.sub(lambda aside: "\n" * aside[0].count("\n"), text)
    found = method.match(code)
    return line + code.count("\n", 0, found.start("statement")) if found else line
