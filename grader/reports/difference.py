"""Marks where what was seen differs from what was expected."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest

from rich.text import Text

_LONGEST = 3000


def with_visible_tabs(text: str) -> str:
    return text.replace("\t", "<tab>")


def marked(expected: str, seen: str, width: int) -> Text:
    """Return the seen text, with carets under each line that differs and fits the width."""
    expected = with_visible_tabs(expected)
    seen = with_visible_tabs(seen)
    if len(seen) > _LONGEST or not _are_comparable(expected, seen):
        return Text(seen)
    # If the numbers differ, mark only those, and not a different choice of box characters.
    by_character = re.findall(r"\d+", expected) == re.findall(r"\d+", seen)
    lines = []
    for wanted, line in zip_longest(expected.split("\n"), seen.split("\n"), fillvalue=""):
        text = Text(line)
        carets = ""
        for start, end in _differences(wanted.rstrip(), line.rstrip(), by_character):
            text.stylize("bold red", start, end)
            carets = carets.ljust(start) + "^" * (max(end, start + 1) - max(start, len(carets)))
        lines.append(text)
        if carets and len(line) < width:
            lines.append(Text(carets, style="red"))
    return Text("\n").join(lines)


def _are_comparable(expected: str, seen: str) -> bool:
    is_prose = re.search(r"[a-z]{2}|±", expected)
    return not is_prose and bool(re.search(r"\d", expected) and re.search(r"\d", seen))


def _differences(expected: str, seen: str, by_character: bool) -> list[tuple[int, int]]:
    wanted = re.findall(r"\d+", expected)
    numbers = list(re.finditer(r"\d+", seen))
    if len(wanted) == len(numbers) and not by_character:
        return [
            number.span()
            for number, right in zip(numbers, wanted, strict=True)
            if number[0] != right
        ]
    changes = SequenceMatcher(None, expected, seen, autojunk=False).get_opcodes()
    return [(start, end) for kind, _, _, start, end in changes if kind != "equal"]
