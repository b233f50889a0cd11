"""People as downloads, rosters and markers name them, and when two names are the same."""

import re
import unicodedata
from functools import cache
from typing import Literal

from anyascii import anyascii
from msgspec import Struct

# A `label` is a folder's name or something typed, and so may be any id, or a name. A `short` one
# comes from an archive named after two partners, where a part of a name is usual.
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
    """Reduce an id to what is left of it once a spreadsheet has taken it for a number."""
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
    """Return a name run together, with each word first in turn. Canvas puts the surname first."""
    parts = name_parts(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def accented_letters(name: str) -> list[str]:
    """Return all of a name's letters and marks, sorted, so that the order of words is lost."""
    letters = unicodedata.normalize("NFC", name.casefold())
    return sorted(letter for letter in letters if unicodedata.category(letter)[0] in "LM")


def romanized(word: str) -> str:
    """Spell a word in ASCII. Different names can come out alike, so this only finds candidates."""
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
