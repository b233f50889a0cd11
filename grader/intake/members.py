"""What the readers of all archives share: the type of a member, and the reasons for failing."""

from collections.abc import Callable
from typing import IO, Literal, NamedTuple

from grader.errors import NotGradable

DAMAGED = "the archive is damaged or cut short, or is no archive."
ENCRYPTED = "the archive is encrypted with a password."
NOT_A_FILE = "it is a link or a device, not an ordinary file"


class Member(NamedTuple):
    # With forward slashes.
    name: str
    kind: Literal["file", "folder", "other"]
    size: int
    open: Callable[[], IO[bytes]]
    # Bytes that must be unpacked just to get past this member, as in a tar.
    skip_cost: int = 0


class TooBig(NotGradable):
    """A hand-in is past a limit."""
