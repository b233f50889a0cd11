"""Turns the names of handed-in files into text that is safe to store and to show."""

import re
from collections.abc import Collection

from grader.files.text import printable

LONGEST_PATH = 400

# Python gives each byte of a name that is not UTF-8 as one of these.
_UNDECODED = re.compile("[\udc80-\udcff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# `unzip` writes a Windows name in Latin-1, or leaves it in the zip's own code page.
_LIKELY_ENCODINGS = ("latin_1", "cp437")


def as_text(path: str) -> str:
    """Return a path without undecoded bytes, which no report or result can hold."""
    if not _SURROGATE.search(path):
        return path
    return "/".join(map(_decoded, path.split("/")))


def _decoded(name: str) -> str:
    def read_as(encoding: str) -> str:
        return _UNDECODED.sub(lambda found: bytes([ord(found[0]) & 0xFF]).decode(encoding), name)

    readings = map(read_as, _LIKELY_ENCODINGS)
    return printable(max(readings, key=lambda text: sum(map(str.isalpha, text))))


def distinct_texts(names: Collection[str]) -> dict[str, str]:
    """Map a text of its own to each of a folder's names, even if two of them read alike."""
    texts = {name: name for name in names if as_text(name) == name}
    for name in sorted(set(names) - texts.keys()):
        text = as_text(name)
        while text in texts:
            text = re.sub(r"(?=\.)|\Z", "_", text, count=1)
        texts[text] = name
    return dict(sorted(texts.items()))


def is_safe(path: str) -> bool:
    """Return whether a member's path stays inside the hand-in and is a valid file name."""
    climbs = path.startswith("/") or ".." in path.split("/") or re.match(r"[A-Za-z]:", path)
    return not climbs and "\0" not in path and len(path) <= LONGEST_PATH
