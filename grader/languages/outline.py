"""Functions that reduce source code to its tokens, without names, comments or layout."""

import keyword
import re
from collections.abc import Iterator
from itertools import pairwise

# A function, a method, or the code between two of them.
Block = tuple[str, ...]

# An unclosed comment or string runs to the end, so that no text is scanned twice.
QUOTED = r"""
    \"\"\"(?:\\.|.)*?(?:\"\"\"|\Z) | \'\'\'(?:\\.|.)*?(?:\'\'\'|\Z)
    | "(?:\\.|[^"\n])*"? | '(?:\\.|[^'\n])*'?
"""
_PYTHON = re.compile(
    rf"""(?sxm)
    (?P<comment> \#[^\n]* | ^[ \t]*[rRuU]?(?=\"\"\"|\'\'\')(?:{QUOTED}) )
    | (?P<prefix>[rRbBfFuU]{{0,2}}) (?P<string>{QUOTED}) | \w+ | \S
    """
)
_JAVA = re.compile(
    rf"""(?sxm)
    (?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) | \b(?:package|import)\s[^;\n]*; )
    | (?P<prefix>) (?P<string>{QUOTED}) | [\w$]+ | \S
    """
)
_JAVA_WORDS = """
    abstract assert boolean break byte case catch char class continue default do double else enum
    extends false final finally float for if implements instanceof int interface long new null
    private protected public return short static super switch this throw throws true try void while
"""
_JAVA_KEYWORDS = frozenset(_JAVA_WORDS.split())
_PYTHON_KEYWORDS = frozenset(keyword.kwlist)
# A formatter adds and removes these.
_LAYOUT = frozenset("(),;\\")


def blocks_of(path: str, text: str) -> list[Block]:
    """Return the file's blocks, with each name replaced by a number."""
    if path.lower().endswith(".java"):
        found = [_without_names(tokens, _JAVA_KEYWORDS) for tokens in _java_blocks(text)]
    else:
        found = [_without_names(tokens, _PYTHON_KEYWORDS) for tokens in _python_blocks(text)]
    return [block for block in found if block]


def bare_code(path: str, text: str) -> str:
    """Return the code with its names, but without comments, docstrings or spacing."""
    return "".join(_tokens(_pattern_for(path), text))


def count_calls(path: str, text: str) -> int:
    """Return roughly how many calls and function definitions the file has."""
    tokens = _tokens(_pattern_for(path), text)
    return sum(name.isidentifier() and after == "(" for name, after in pairwise(tokens))


def _pattern_for(path: str) -> re.Pattern[str]:
    return _JAVA if path.lower().endswith(".java") else _PYTHON


def _tokens(pattern: re.Pattern[str], text: str) -> Iterator[str]:
    for match in pattern.finditer(text):
        if match["string"]:
            content = match["string"].strip("\"'")
            if "f" in match["prefix"].lower():
                content = re.sub(r"{[^{}]*}", "{}", content)
            yield f'"{content}'
        elif not match["comment"]:
            yield match[0]


def _python_blocks(text: str) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    for token in _tokens(_PYTHON, text):
        if token in ("def", "class"):
            blocks.append([])
        blocks[-1].append(token)
    return blocks


def _java_blocks(text: str) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    depth = 0
    for token in _tokens(_JAVA, text):
        if token == "{":
            depth += 1
        elif token == "}":
            depth -= 1
        else:
            blocks[-1].append(token)
        if token in ("{", "}", ";") and depth <= 1:
            blocks.append([])
    return blocks


def _without_names(tokens: list[str], keywords: frozenset[str]) -> Block:
    """Return the tokens with names numbered in order of first use. `.x` and `x` are different."""
    numbers: dict[tuple[bool, str], int] = {}
    block = []
    for before, token in zip(["", *tokens], tokens, strict=False):
        if token.replace("$", "_").isidentifier() and token not in keywords:
            is_attribute = before == "."
            number = numbers.setdefault((is_attribute, token), len(numbers))
            block.append(f"name{number}")
        elif token not in _LAYOUT:
            block.append(token)
    return tuple(block)
