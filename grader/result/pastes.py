"""The flag on work that shares code with the starter's checks. It is for the instructor alone."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.result.model import Result

_OPENING = "It shares a long run of code with the starter's "
_MOST_PASSAGES = 8


class Passage(NamedTuple):
    """Some lines of a student's file."""

    path: str
    first: int
    last: int

    def __str__(self) -> str:
        if self.first == self.last:
            return f"{self.path} line {self.first}"
        return f"{self.path} lines {self.first}-{self.last}"


def paste_flag(check_file: str, passages: Sequence[Passage]) -> str:
    shown = ", ".join(map(str, passages[:_MOST_PASSAGES]))
    if len(passages) > _MOST_PASSAGES:
        shown += f" and {len(passages) - _MOST_PASSAGES} more"
    return f"{_OPENING}checks/{check_file}: see {shown}."


def paste_flags_of(result: Result) -> list[str]:
    return [flag for flag in result.flags if flag.startswith(_OPENING)]
