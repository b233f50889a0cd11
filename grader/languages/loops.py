"""Finds the runs of an example's lines that one loop can stand for."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

_SHORTEST_RUN = 5
# A text, so that it is skipped; or else an integer that is a whole argument.
_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:(?<=\()|(?<=, ))(?P<number>-?\d{1,9})(?=[,)])"""
)
_CALL = re.compile(r"[\w.]+\(.*\);?")


def with_loops(lines: Sequence[str], write_loop: Callable[[int, str], str]) -> list[str]:
    """Join each run of calls that differ only in numbers that go up or down evenly.

    `write_loop` takes the count and the body, in which `i` counts from 0.
    """
    written: list[str] = []
    for _, group in groupby(lines, key=lambda line: _filled(line, lambda: "#")):
        alike = list(group)
        numbers = list(map(_numbers_in, alike))
        start = 0
        while start < len(alike):
            count = _even_run(numbers, start)
            if count >= _SHORTEST_RUN and _CALL.fullmatch(alike[start]):
                terms = map(_term, numbers[start], numbers[start + 1])
                written.append(write_loop(count, _filled(alike[start], terms.__next__)))
                start += count
            else:
                written.append(alike[start])
                start += 1
    return written


def _numbers_in(line: str) -> list[int]:
    return [int(token["number"]) for token in _TOKEN.finditer(line) if token["number"]]


def _filled(line: str, next_number: Callable[[], str]) -> str:
    return _TOKEN.sub(lambda token: next_number() if token["number"] else token[0], line)


def _even_run(numbers: Sequence[list[int]], start: int) -> int:
    """Count the rows from one on in which each number changes by the same step."""

    def steps(place: int) -> list[int]:
        return [new - old for old, new in zip(numbers[place - 1], numbers[place], strict=True)]

    end = start + 1
    while end < len(numbers) and steps(end) == steps(start + 1):
        end += 1
    return end - start


def _term(first: int, second: int) -> str:
    """Write the number for turn `i`, given those for the first two turns."""
    step = second - first
    if step == 0:
        return str(first)
    multiple = "i" if abs(step) == 1 else f"{abs(step)} * i"
    if first == 0:
        return multiple if step > 0 else f"-{multiple}"
    return f"{first} {'+' if step > 0 else '-'} {multiple}"
