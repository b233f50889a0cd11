"""People as downloads, rosters and markers name them, and when two names are the same."""

import re
import unicodedata
from typing import Literal

from msgspec import Struct

# A `label` is a folder's name or something typed, and so may be any id, or a name. A `short` one
# comes from an archive named after two partners, where a part of a name is usual.
IdKind = Literal[
    "canvas", "moodle", "brightspace", "login", "number", "email", "github", "label", "short"
]


class Person(Struct, frozen=True):
    name: str = ""
    # The first is the one to show.
    ids: dict[IdKind, str] = {}

    @property
    def key(self) -> str:
        return next(iter(self.ids.values()), self.name)


def labelled(text: str) -> Person:
    return Person(ids={"label": text})


def id_key(text: str) -> str:
    """Reduce an id to what is left of it once a spreadsheet has taken it for a number."""
    text = unicodedata.normalize("NFC", text).strip().casefold()
    number = re.fullmatch(r"0*(\d+)([.,]0+)?", text)
    return number[1] if number else text


def name_parts(name: str) -> list[str]:
    """Give a name's words, given name first, without case, accents or apostrophes."""
    family, _, given = name.partition(",")
    spelt = unicodedata.normalize("NFKD", f"{given} {family}".casefold())
    bare = "".join(each for each in spelt if not unicodedata.combining(each))
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", bare))


def name_keys(name: str) -> set[str]:
    """Give a name run together, with each word first in turn. Canvas puts the surname first."""
    parts = name_parts(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
