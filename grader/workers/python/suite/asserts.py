"""Finds the statement of a test that failed, and the two sides of its comparison."""

import ast
import linecache
import re
import reprlib
from contextlib import suppress
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

_EQUALITIES = re.compile(r"assert(Almost|Count|List|Tuple|Dict|Set|Sequence|MultiLine)?Equal")
_NAMES_AN_EXPECTED_VALUE = re.compile(r"expect|want|correct|approx", re.IGNORECASE)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+| id='\d+'")
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 1000
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = _SHORT.maxset = 100


class FailedStatement(NamedTuple):
    source: str = ""
    # The names that the test uses, the last ones first.
    names: tuple[str, ...] = ()
    expected: str | None = None
    seen: str | None = None


def failed_statement(
    error: BaseException, test_files: set[str], compared: tuple[Any, Any] | None
) -> FailedStatement:
    """`compared` has the sides of the last `==` that failed in a plain assert."""
    frames = list(walk_tb(error.__traceback__))
    own = [index for index, (frame, _) in enumerate(frames) if _file(frame) in test_files]
    if not own:
        return FailedStatement()
    frame, line = frames[own[-1]]
    lines = linecache.getlines(_file(frame))
    above = "".join(lines[frame.f_code.co_firstlineno : line])
    names = tuple(reversed(re.findall(r"(\w+)\(", above)))
    node = _statement_at("".join(lines), line)
    if node is None:
        return FailedStatement(names=names)
    operands: list[ast.expr] = []
    callee = frames[own[-1] + 1][0] if own[-1] + 1 < len(frames) else None
    if isinstance(node, ast.Assert) and isinstance(node.test, ast.Compare) and not callee:
        operands = [node.test.left, node.test.comparators[0]]
    elif callee and _EQUALITIES.fullmatch(callee.f_code.co_name):
        operands = getattr(getattr(node, "value", None), "args", [])[:2]
        first, second = (callee.f_locals.get(name) for name in callee.f_code.co_varnames[1:3])
        compared = first, second
    source = ast.unparse(node).partition("\n")[0]
    if compared is None or len(operands) < 2:
        return FailedStatement(source, names)
    seen, expected = compared
    if _is_expected(operands[0]) and not _is_expected(operands[1]):
        seen, expected = expected, seen
    return FailedStatement(source, names, _shown(expected), _shown(seen))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def _file(frame: FrameType) -> str:
    return frame.f_code.co_filename


def _statement_at(source: str, line: int) -> ast.stmt | None:
    with suppress(SyntaxError, ValueError):
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]
        around = [node for node in nodes if node.lineno <= line <= (node.end_lineno or 0)]
        return max(around, key=lambda node: node.lineno, default=None)
    return None


def _is_expected(operand: ast.expr) -> bool:
    with suppress(ValueError, TypeError):
        ast.literal_eval(operand)
        return True
    return bool(_NAMES_AN_EXPECTED_VALUE.search(ast.unparse(operand)))


def _shown(value: object) -> str:
    is_block = type(value) is str and "\n" in value
    return str(value)[:5000] if is_block else without_addresses(_SHORT.repr(value))
