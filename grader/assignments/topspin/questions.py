"""Functions that recognise a TopSpin game's questions, and list answers to try."""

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
    """Return whether any of the answers fills in this field."""
    return any(field in answer.line for answer in answers)


def without_title(screen: str) -> Screen:
    """Return the end of the screen without the name TopSpin, which is not the choice Spin."""
    return Screen(re.sub(r"(?i)top[ _-]?spin", "", screen[-3000:]))


def names_the_choices(screen: str) -> bool:
    """Return whether the screen mentions all of Shift, Spin and Quit."""
    text = re.sub(r"[\[\]()]", "", without_title(screen))
    return all(re.search(f"(?i){words}", text) for words in CHOICES)


def side_answers(screen: Screen) -> list[Answer]:
    """Return answers to a question that the handout does not call for, or none for any other."""
    lines = screen.answers_to_aside()
    recent = "\n".join(screen.rstrip().split("\n")[-5:])
    plain = re.sub(r"[\[\]()]", "", recent)
    is_offered = re.search(r"(?i)array", plain) and re.search(r"(?i)link|\bLL", plain)
    if not lines and is_offered and not _settings_named(screen.question().replace("numbers", "")):
        keys = Screen(recent).keys_for(r"array\w*", r"link\w*|LL\w*") or []
        lines = [*keys[:1], *re.findall(r"(?i)\barray\b", recent)[-1:], "array", "a", "1", "A"]
    return [Answer(line, is_sure=True) for line in dict.fromkeys(lines)]


def setup_answers(screen: Screen, given: tuple[Answer, ...]) -> list[Answer]:
    """Return the answers to try at one of the opening questions, likeliest first."""
    wanted = [setting for setting in SETTINGS if not has(given, setting)]
    named = [setting for setting in _settings_named(screen.question()) if setting in wanted]
    singles = [
        Answer(setting, is_sure=setting in named) for setting in dict.fromkeys(named[:1] + wanted)
    ]
    together = [
        Answer(gap.join(wanted[:count])) for gap in " ," for count in range(2, len(wanted) + 1)
    ]
    others = [Answer(line) for line in dict.fromkeys([*screen.offered()[:2], "", "1"])]
    return (
        side_answers(screen)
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
