"""Reading text as people save it, and writing it so that it stays text."""

import math
import re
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
# Control codes, halves of surrogate pairs, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)


def decode(data: bytes) -> str:
    """Read a file in whichever encoding it was saved, with plain line ends."""
    return str(match_encoding(data)).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def match_encoding(data: bytes) -> "CharsetMatch":
    """Return the reading of the bytes with the largest share of ASCII, as code and tables have.

    The library's own ranking is made for prose, and takes some valid UTF-8 code for UTF-16.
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
    """Spell out every character that a terminal would obey or an encoder would refuse."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def read_number(text: str) -> Decimal | None:
    """Read a number of points, with either decimal mark."""
    text = text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    # A comma before three digits could as well mark thousands, so that one is not guessed at.
    if re.fullmatch(r"[-+]?([0-9]{1,6}(\.[0-9]{0,20}|,[0-9]{1,2})?|\.[0-9]{1,20})", text):
        return Decimal(text.replace(",", "."))
    if re.fullmatch(r"[-+]?[0-9]([.,][0-9]{1,20})?[eE][-+]?0?[0-5]", text):
        return Decimal(f"{Decimal(text.replace(',', '.')):f}")
    return None


def shared_start(texts: Collection[str]) -> str:
    columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*texts, strict=False))
    return "".join(letters[0] for letters in columns)
