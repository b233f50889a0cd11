"""Reduces Python source, without a parser, to what renaming and reformatting leave alone."""

import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.languages.outline import QUOTED

_TOKEN = re.compile(
    rf"""(?sx)
    \#[^\n]* | \\\n | \n | [rRbBfFuU]{{0,2}}(?:{QUOTED}) | \w+ | \S
    """
)
NAME = "n"
# Stands where a function or a class begins.
BREAK = "\n"
_LITERAL = "'"
_KEYWORDS = {word: chr(0x80 + number) for number, word in enumerate(keyword.kwlist)}
_OPENERS, _CLOSERS = frozenset("([{"), frozenset(")]}")
_DEFINITIONS = ("def", "class")
_NOT_CODE = ("import", "from", "@")

# A word of the source, and its line.
_Token = tuple[str, int]


@dataclass(frozen=True)
class Essence:
    """A file's tokens. The three fields have one item for each."""

    # A character for each kind of token. All names have the same one, and so have all literals.
    shape: str
    words: list[str]
    lines: list[int]

    def naming(self, start: int, end: int) -> bytes:
        """Return which of these tokens repeat which. Renaming does not change that."""
        words = self.words[start:end]
        return bytes(map(words.index, words))


def essence_of(text: str) -> Essence:
    """Leave out comments, docstrings, imports, decorators, signatures, type hints and layout."""
    kinds: list[str] = []
    words: list[str] = []
    lines: list[int] = []
    for statement in _statements(text):
        first, line = statement[0]
        if first in _DEFINITIONS:
            kinds.append(BREAK)
            words.append(BREAK)
            lines.append(line)
        for kind, word, line in _simplified(_code_in(statement)):
            kinds.append(kind)
            words.append(word)
            lines.append(line)
    return Essence("".join(kinds), words, lines)


def _statements(text: str) -> Iterator[list[_Token]]:
    statement: list[_Token] = []
    line, depth = 1, 0
    for word in _TOKEN.findall(text):
        if word in _OPENERS:
            depth += 1
        elif word in _CLOSERS:
            depth = max(depth - 1, 0)
        elif word in _DEFINITIONS:
            # A bracket that is never closed spoils only its own function.
            statement, depth = [], 0
        if word not in ("\n", ";"):
            if word[0] not in "#\\":
                statement.append((word, line))
        elif statement and not depth:
            yield statement
            statement = []
        if "\n" in word:
            line += word.count("\n")
    if statement:
        yield statement


def _code_in(statement: list[_Token]) -> list[_Token]:
    """Return the part of a statement that does something."""
    first = statement[0][0]
    if first in _NOT_CODE or all(_is_literal(word) for word, _ in statement):
        return []
    if first in _DEFINITIONS:
        return statement[_outermost(":", statement) + 1 :]
    if first in _KEYWORDS or first in ("match", "case"):
        return statement
    colon = _outermost(":", statement)
    if colon == len(statement):
        return statement
    equals = _outermost("=", statement)
    if equals < colon:
        return statement
    return statement[:colon] + statement[equals:] if equals < len(statement) else []


def _outermost(wanted: str, statement: list[_Token]) -> int:
    """Return where a word first stands outside all brackets, or else the statement's length."""
    depth = 0
    for index, (word, _) in enumerate(statement):
        if word in _OPENERS:
            depth += 1
        elif word in _CLOSERS:
            depth -= 1
        elif word == wanted and not depth:
            return index
    return len(statement)


def _simplified(code: list[_Token]) -> list[tuple[str, str, int]]:
    """Return the kind, word and line of each token that counts.

    `a.b()` is one name, as `b` is, so a function may become a method, and a field a getter.
    A row of literals is one token, since honest work shares the handout's tables with the checks.
    """
    kept: list[tuple[str, str, int]] = []
    are_calls: list[bool] = []
    last_kind = before = ""
    for word, line in code:
        kind = ""
        if word == "(":
            # A formatter adds and removes the other parentheses.
            are_calls.append(before in (")", "]") or _is_name(before))
            kind = word if are_calls[-1] else ""
        elif word == ")":
            if are_calls and are_calls.pop():
                if last_kind == "(":
                    kept.pop()
                else:
                    kind = word
        elif word in _KEYWORDS:
            kind = _KEYWORDS[word]
        elif word.isidentifier():
            if before == "." and last_kind == NAME:
                # The end of a very long chain is enough to tell it from another.
                word = f"{kept.pop()[1][-100:]}.{word}"
            kind = NAME
        elif _is_literal(word):
            if last_kind == ":" and len(kept) > 1 and kept[-2][0] == _LITERAL:
                kept.pop()
            elif last_kind != _LITERAL:
                kind = _LITERAL
        elif word not in ",.":
            kind = word[0]
        if kind:
            kept.append((kind, word if kind == NAME else kind, line))
        last_kind = kept[-1][0] if kept else ""
        before = word.rpartition(".")[2] or word
    return kept


def _is_name(word: str) -> bool:
    return word.isidentifier() and word not in _KEYWORDS


def _is_literal(word: str) -> bool:
    return word[0].isdigit() or word[-1] in "\"'"
