"""Reads what was expected and what was seen from the message of a failed assertion."""

import re
from typing import NamedTuple


class Comparison(NamedTuple):
    # What the test or the library says besides.
    remark: str
    expected: str | None
    seen: str | None


_REMARK = r"(?s)(?P<remark>.*?)"
_FORMS = [
    # assertThrows, in JUnit 5 and JUnit 4.
    r"[Ee]xpected (?P<expected>\S+) to be thrown, but (?P<seen>nothing) was thrown\.?",
    r"Expected exception: (?P<expected>\S+)",
    r"Expecting code to raise a throwable\.",
    # JUnit 5, then JUnit 4.
    r"expected: <(?P<expected>.*?)> but was: <(?P<seen>.*?)>",
    r"expected: (?P<expected>.*?) but was: (?P<seen>.*)",
    r"expected(?: same)?:?<(?P<expected>.*?)> (?:but was|was not):?<(?P<seen>.*?)>",
    # Hamcrest.
    r"\nExpected: (?P<expected>.*?)\n +but: (?:was )?(?P<seen>.*?)",
    # AssertJ, before and after its version 3.19.
    r"\nExpecting:\n <(?P<seen>.*?)>\nto be equal to:\n <(?P<expected>.*?)>\nbut was not\.",
    (
        r"\nExpecting message to be:\n  <?(?P<expected>.*?)>?"
        r"\nbut was:\n  <?(?P<seen>.*?)>?(?:\n\n.*)?"
    ),
    r"\nexpected: (?P<expected>.*?)\n ?but was ?: (?P<seen>.*)",
    r"\nExpecting(?: actual)?:\n +<?(?P<seen>.*?)>?\n(?P<expected>(?:not )?to .*)",
]
_PATTERNS = [re.compile(rf"{_REMARK}{form}\s*") for form in _FORMS]
# A class's name, and then the hash that Object.toString or AssertJ adds.
_IDENTITY = re.compile(r"([A-Z][\w$]*;?|\))@([0-9a-f]{5,8})\b(?!\.\w)")
_LAMBDA = re.compile(r"\$\$Lambda[$\d]*/0x[0-9a-f]+")
_TEMPORARY = re.compile(r"\bjunit-?\d{6,}")
_STACK_LINE = re.compile(r"\n\s*(?:at [\w$./<>]+\(.*\)|\.\.\. ?\(?\d+ (?:more|remaining).*)")


def read_comparison(message: str, expected: str | None, seen: str | None) -> Comparison:
    """`expected` and `seen` are the sides that the exception itself holds, if it has them."""
    message = _STACK_LINE.sub("", message)
    # Of the failures that assertAll or soft assertions gather, the first is shown.
    if found := re.search(r"(?s)failures?\)\n\t(?:[\w.]+: )?(.*?)(?:\n\t|$)", message):
        message = found[1]
    for pattern in _PATTERNS:
        if found := pattern.fullmatch(message):
            sides = found.groupdict()
            remark = " ".join(found["remark"].split()).removesuffix("==>").strip(" ,;:")
            # JUnit 4 shortens long texts in the message, and marks where they differ.
            is_marked = all("[" in (sides.get(side) or "") for side in ("expected", "seen"))
            if is_marked and expected is not None and seen is not None and expected != seen:
                return Comparison(remark, expected, seen)
            wanted, got = sides.get("expected", "an exception"), sides.get("seen", "nothing")
            if "seen" not in sides or "to be thrown" in message:
                got = "no exception"
            return Comparison(remark, wanted.strip("\n") or '""', got or '""')
    if expected is not None and seen is not None:
        return Comparison(" ".join(message.split()), expected, seen)
    return Comparison(" ".join(message.split()), None, None)


class Steadier:
    """Rewrites the texts of one failure, so that they are the same in every run."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._hashes: dict[str, int] = {}

    def __call__(self, text: str) -> str:
        text = text.replace(self._folder, "").replace(self._folder.rstrip("/"), ".")
        text = _TEMPORARY.sub("junit", _LAMBDA.sub("$$Lambda", text))
        return _IDENTITY.sub(self._numbered, text)

    def _numbered(self, found: re.Match[str]) -> str:
        return f"{found[1]}@{self._hashes.setdefault(found[2], len(self._hashes) + 1)}"
