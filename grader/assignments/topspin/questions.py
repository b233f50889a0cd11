"""What a TopSpin game is asking, and the answers that a person would try, likeliest first."""

import re
from typing import NamedTuple

from grader.api import (
    Screen,
)

SIZE, SPIN_SIZE, MOVES = "{size}", "{spin_size}", "{moves}"
SETTINGS = (SIZE, SPIN_SIZE, MOVES)
COUNT, WAY = "{count}", "{way}"

CHOICES = (r"shift(?:ing)?|slide|rotate", r"spin|reverse|flip", r"quit|exit|leave|stop|give up")
_SETTING_WORDS = {
    MOVES: r"random|scrambl|shuffl|\bmix|moves",
    SPIN_SIZE: r"spin|window|mechanism|revers|turntable|flip",
    SIZE: r"size|pieces|numbers|big|large|length",
}


class Answer(NamedTuple):
    """A line to type, with fields to fill in."""

    line: str
    # What stands for left and for right in {way}.
    sides: tuple[str, str] = ("", "")
    # Whether the prompt's own words ask for this.
    is_sure: bool = False


def has(answers: tuple[Answer, ...], field: str) -> bool:
    return any(field in answer.line for answer in answers)


def without_title(screen: str) -> Screen:
    return Screen(re.sub(r"(?i)top[ _-]?spin", "", screen[-3000:]))


def names_the_choices(screen: str) -> bool:
    text = re.sub(r"[\[\]()]", "", without_title(screen))
    return all(re.search(f"(?i){words}", text) for words in CHOICES)


def aside(screen: Screen) -> list[Answer]:
    """Answer a question that the handout does not call for."""
    lines = screen.answers_to_aside()
    recent = "\n".join(screen.rstrip().split("\n")[-5:])
    plain = re.sub(r"[\[\]()]", "", recent)
    is_offered = re.search(r"(?i)array", plain) and re.search(r"(?i)link|\bLL", plain)
    if not lines and is_offered and not _settings_named(screen.question().replace("numbers", "")):
        keys = Screen(recent).keys_for(r"array\w*", r"link\w*|LL\w*") or []
        lines = [*keys[:1], *re.findall(r"(?i)\barray\b", recent)[-1:], "array", "a", "1", "A"]
    return [Answer(line, is_sure=True) for line in dict.fromkeys(lines)]


def setup_answers(screen: Screen, given: tuple[Answer, ...]) -> list[Answer]:
    wanted = [setting for setting in SETTINGS if not has(given, setting)]
    named = [setting for setting in _settings_named(screen.question()) if setting in wanted]
    singles = [Answer(each, is_sure=each in named) for each in dict.fromkeys(named[:1] + wanted)]
    together = [
        Answer(gap.join(wanted[:count])) for gap in " ," for count in range(2, len(wanted) + 1)
    ]
    others = [Answer(line) for line in dict.fromkeys([*screen.offered()[:2], "", "1"])]
    return (
        aside(screen)
        + singles[:1]
        + others[:1]
        + together[:1]
        + singles[1:]
        + together[1:]
        + others[1:]
    )


def asks_for_moves(screen: Screen) -> bool:
    return bool(re.search(r"(?i)random|scrambl|shuffl|\bmix|how many", screen.question()))


def _settings_named(asked: str) -> list[str]:
    text = without_title(asked)
    named = [
        setting for setting, words in _SETTING_WORDS.items() if re.search(f"(?i){words}", text)
    ]
    # "Size and spin size" asks for the size first.
    if re.search(r"(?i)size\W+(and\W+)?(the )?spin", text):
        named.insert(0, SIZE)
    return named
