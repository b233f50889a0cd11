"""Reading text as people save it, and writing it so that it stays text."""

import codecs
import re
from contextlib import suppress

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CODING_LINE = re.compile(rb"\A(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
# Control codes, halves of surrogate pairs, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)


def decode(data: bytes) -> str:
    """Read a file in whichever encoding it was saved, with plain line ends."""
    for encoding in _likely_encodings(data):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding)
            break
    else:
        text = data.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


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
