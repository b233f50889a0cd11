"""The `Person` type, and functions that normalize names and ids for comparison."""

import re
import unicodedata
from functools import cache
from typing import Literal

from anyascii import anyascii
from msgspec import Struct

# A `label` is a folder name or typed text, so it may be any id or a name. A `short` id comes from
# an archive named after two partners, and is often only part of a name.
IdKind = Literal[
    "canvas", "moodle", "brightspace", "login", "number", "email", "github", "label", "short"
]

_APOSTROPHES = "'\u2019\u02bb\u02bc"


class Person(Struct, frozen=True):
    name: str = ""
    # The first is the one to show.
    ids: dict[IdKind, str] = {}

    @property
    def key(self) -> str:
        return next(iter(self.ids.values()), self.name)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.key})" if self.name and self.name != self.key else self.key


def labelled(text: str) -> Person:
    return Person(ids={"label": text})


def id_key(text: str) -> str:
    """Normalize an id for comparison.

    Leading zeros and a trailing ".0" are dropped, because spreadsheets treat ids as numbers.
    """
    text = unicodedata.normalize("NFC", text).strip().casefold()
    number = re.fullmatch(r"0*(\d+)([.,]0+)?", text)
    return number[1] if number else text


def words_in(text: str) -> list[str]:
    """Split a text into words, without case, accents, strokes or apostrophes."""
    return "".join(map(_simplified, unicodedata.normalize("NFKD", text.casefold()))).split()


def name_parts(name: str) -> list[str]:
    """Return a name's words, given name first."""
    family, _, given = name.partition(",")
    return words_in(f"{given} {family}")


def name_keys(name: str) -> set[str]:
    """Return each rotation of a name's words, joined together. Canvas puts the surname first."""
    parts = name_parts(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def accented_letters(name: str) -> list[str]:
    """Return a name's letters and accents, sorted so that word order does not matter."""
    letters = unicodedata.normalize("NFC", name.casefold())
    return sorted(letter for letter in letters if unicodedata.category(letter)[0] in "LM")


def romanized(word: str) -> str:
    """Return a word in ASCII. Different names can come out alike, so use it only to suggest."""
    return word if word.isascii() else anyascii(word).lower()


@cache
def _simplified(character: str) -> str:
    category = unicodedata.category(character)
    if character in _APOSTROPHES or unicodedata.combining(character) or category == "Cf":
        return ""
    if category[0] not in "LMN":
        return " "
    is_latin = unicodedata.name(character, "").startswith("LATIN")
    return romanized(character) if is_latin else character
