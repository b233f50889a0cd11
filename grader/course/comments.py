"""Extracts plain text from the comments that students type into an LMS."""

import html
import re
from contextlib import suppress

from grader.errors import NotGradable
from grader.files.storage import MB
from grader.files.text import decode
from grader.intake.entries import Entry

_MARKUP = re.compile(
    r"(?is)<(head|style|script)\b.*?(?:</\1>|\Z)|</?[a-z!][a-z0-9]*(?:[\s/][^<>]*)?>"
)
_LINK = re.compile(r"""(?i)<a\s[^<>]*?href=["'](https?:[^"'<>]*)["'][^<>]*>""")
# The text may come after a pasted image.
_LARGEST_PAGE = 20 * MB


def plain_text(markup: str) -> str:
    """Return the words of some HTML and the addresses of its links, on one line."""
    with_addresses = _LINK.sub(r" \1 ", markup)
    return " ".join(html.unescape(_MARKUP.sub(" ", with_addresses)).split())


def text_of(page: Entry) -> str:
    """Return the plain text of an HTML file, or "" if it cannot be read."""
    with suppress(NotGradable, OSError):
        return plain_text(decode(page.read(_LARGEST_PAGE)))
    return ""
