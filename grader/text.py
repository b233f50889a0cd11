"""Reading text as people save it, and writing it so that it stays text."""

import codecs
import re
from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from itertools import takewhile

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]
_CODING_LINE = re.compile(rb"\A(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
# Control codes, halves of surrogate pairs, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)


def decode(data: bytes) -> str:
    """Read a file in whichever encoding it was saved, with plain line ends."""
    text = data.decode(encoding_of(data))
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def encoding_of(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        with suppress(UnicodeError, LookupError):
            data.decode(encoding)
            return encoding
    return "latin-1"


def _likely_encodings(data: bytes) -> list[str]:
    encodings = [name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)]
    # UTF-16 without its mark shows in the zero half of each Latin letter.
    for zeros, name in ((data[1:200:2], "utf-16-le"), (data[0:200:2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            encodings.append(name)
    encodings.append("utf-8")
    if declared := _CODING_LINE.match(data):
        encodings.append(declared[1].decode())
    return [*encodings, "cp1252"]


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
