"""Helpers for decoding text, escaping it for display, and parsing numbers."""

import math
import os
import re
import shlex
from collections.abc import Collection
from decimal import Decimal
from itertools import takewhile
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Any bytes are valid Latin-1, so there is always a match.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Far enough to take in a source file's coding line.
_HEADER_BYTES = 200
_PLAIN_WORD = re.compile(r"[\w.:/\\-]+")
# Control codes, halves of surrogate pairs, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)


def decode(data: bytes) -> str:
    """Decode bytes in whichever encoding they were saved, and normalize the line endings."""
    # Nearly every file is ASCII, and needs no library. With NULs it is likely to be UTF-16.
    is_plain = data.isascii() and b"\0" not in data
    text = data.decode() if is_plain else str(match_encoding(data))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def match_encoding(data: bytes) -> "CharsetMatch":
    """Return the decoding with the largest share of ASCII, which suits code and tables.

    The library's own ranking is made for prose, and mistakes some valid UTF-8 code for UTF-16.
    """
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(data, _HEADER_BYTES) or "utf_8"
    matches = from_bytes(
        data, cp_isolation=[declared, *_ENCODINGS], threshold=math.inf, preemptive_behaviour=False
    )
    return max(
        matches,
        key=lambda match: (
            _ascii_share(str(match)),
            declared in match.could_be_from_charset,
            "cp1252" in match.could_be_from_charset,
        ),
    )


def _ascii_share(text: str) -> float:
    # NUL counts against the share, since misread UTF-16 is half NULs.
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / max(len(text), 1)


def printable(text: str) -> str:
    """Escape the characters that would control a terminal or that cannot be encoded."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 day" or "2 days"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def command(*arguments: object) -> str:
    """Return a `grader` command as it would be typed on this system."""
    return as_typed("grader", *arguments)


def as_typed(*values: object) -> str:
    """Return words as they must be typed in this system's shell."""
    words = list(map(str, values))
    if os.name == "nt":
        return " ".join(word if _PLAIN_WORD.fullmatch(word) else f'"{word}"' for word in words)
    return shlex.join(words)


def signed(number: Decimal) -> str:
    """Return a number with its sign, such as "+2" or "-0.5"."""
    return f"{number:+f}"


def read_number(text: str) -> Decimal | None:
    """Parse a number with a decimal point or comma. Return None if the text is not one."""
    text = text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    # A comma before three digits could be a thousands separator, so it is not accepted.
    if re.fullmatch(r"[-+]?([0-9]{1,6}(\.[0-9]{0,20}|,[0-9]{1,2})?|\.[0-9]{1,20})", text):
        return Decimal(text.replace(",", "."))
    if re.fullmatch(r"[-+]?[0-9]([.,][0-9]{1,20})?[eE][-+]?0?[0-5]", text):
        return Decimal(f"{Decimal(text.replace(',', '.')):f}")
    return None


def shared_start(texts: Collection[str]) -> str:
    """Return the longest prefix that all the texts share."""
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in columns)
