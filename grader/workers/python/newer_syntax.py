"""Finds syntax that came after Python 3.10, in a file that this Python can parse."""

import ast
import io
import sys
import tokenize
from collections.abc import Iterator

from grader.contract.surveys import NewFeature

NEWEST_KNOWN = 14
# By name, since an older Python has no such classes.
_NODES = {
    "TryStar": (11, "`except*`"),
    "TypeAlias": (12, "the `type` statement"),
    "TemplateStr": (14, "a t-string"),
}
# Most of a file's nodes are of these kinds, which need no closer look.
_COMMON_AND_OLD = {ast.Assign, ast.Attribute, ast.BinOp, ast.Call, ast.Constant, ast.Expr, ast.Name}


def newer_syntax(nodes: list[ast.AST], source: str) -> Iterator[NewFeature]:
    for node in nodes:
        if type(node) not in _COMMON_AND_OLD:
            yield from _features_of(node)
    # An older Python would have refused the file.
    if sys.version_info >= (3, 12) and ast.JoinedStr in map(type, nodes):
        yield from _in_f_strings(source)


def _features_of(node: ast.AST) -> Iterator[NewFeature]:
    if known := _NODES.get(type(node).__name__):
        yield NewFeature(getattr(node, "handlers", [node])[0].lineno, *known)
    for parameter in getattr(node, "type_params", ()):
        yield NewFeature(parameter.lineno, 12, "a type parameter in square brackets")
        if getattr(parameter, "default_value", None):
            yield NewFeature(parameter.lineno, 13, "a default for a type parameter")
    match node:
        case ast.ExceptHandler(type=ast.Tuple() as types) if _has_no_parentheses(types):
            yield NewFeature(types.lineno, 14, "`except A, B:` without parentheses")
        case ast.Subscript(slice=ast.Tuple() as index) if _has_no_parentheses(index):
            if any(isinstance(part, ast.Starred) for part in index.elts):
                yield NewFeature(index.lineno, 11, "`*` in an index")
        case ast.arg(annotation=ast.Starred()):
            yield NewFeature(node.lineno, 11, "`*` in an annotation")


def _has_no_parentheses(items: ast.Tuple) -> bool:
    if not items.elts:
        return False
    first, last = items.elts[0], items.elts[-1]
    starts_alike = (items.lineno, items.col_offset) == (first.lineno, first.col_offset)
    ends_alike = (items.end_lineno, items.end_col_offset) == (last.end_lineno, last.end_col_offset)
    return starts_alike or ends_alike


def _in_f_strings(source: str) -> Iterator[NewFeature]:
    """Find what could not be between an f-string's braces before 3.12."""
    # The quotes of the f-strings that are open, from the outermost.
    quotes: list[str] = []
    expected_line = 1
    for token in tokenize.generate_tokens(io.StringIO(source, newline=None).readline):
        kind = tokenize.tok_name[token.type]
        around = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        # A backslash that joins two lines is no token.
        is_joined = token.start[0] > expected_line
        if around and (fault := _fault_between_braces(token, around, is_joined)):
            yield NewFeature(token.start[0], 12, f"{fault} between an f-string's braces")
        expected_line = token.end[0] + 1 if kind == "NL" else token.end[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
        elif kind == "FSTRING_END":
            quotes.pop()


def _fault_between_braces(token: tokenize.TokenInfo, quotes: list[str], is_joined: bool) -> str:
    if token.type == tokenize.COMMENT:
        return "a comment"
    if any(quote in token.string for quote in quotes):
        return "using the same quotes again"
    if "\\" in token.string or is_joined:
        return "a backslash"
    if "\n" in token.string and any(len(quote) == 1 for quote in quotes):
        return "a line break"
    return ""
