"""The Menu class: the choices that a program offers, in words of its own."""

import re

from grader.checks.dialogue.menu_keys import PROMPT_LENGTH
from grader.checks.dialogue.screen import Screen

_LABELLED = re.compile(r"(?<!\d)(\d)(?![\d,/])\W{1,5}(?!or\b|and\b|to\b)[^\W\d_]{2}")


class Menu:
    """Has a pattern for each choice's words, in the order in which the handout numbers them."""

    def __init__(self, **choices: str) -> None:
        self._choices = choices
        self._numbers = [str(number) for number in range(1, len(choices) + 1)]

    def is_on(self, screen: str) -> bool:
        """Return whether the screen mentions every choice."""
        # Brackets may mark a key inside its word, as in s(p)in.
        text = re.sub(r"[\[\]()]", "", screen[-PROMPT_LENGTH:])
        return all(re.search(f"(?i){words}", text) for words in self._choices.values())

    def is_numbered_on(self, screen: str) -> bool:
        """Return whether the screen lists the choices with the handout's numbers."""
        if keys := Screen(screen).keys_for(*self._choices.values()):
            return keys == self._numbers
        # Choices in other words, or in another language, only need their numbers.
        return set(_LABELLED.findall(screen[-PROMPT_LENGTH:])) >= set(self._numbers)

    def keys_on(self, screen: str) -> dict[str, str]:
        """Return what to type for each choice: what the screen says, or else its number."""
        keys = Screen(screen).keys_for(*self._choices.values()) or self._numbers
        return dict(zip(self._choices, keys, strict=True))
