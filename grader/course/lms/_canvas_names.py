"""Splits the names in a Canvas download: <name>_[LATE_]<user id>_<file id>_<file name>."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

_REST = r"(?:(?P<number>\d+)_(?P<name>.+)|(?P<page>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?s)(?P<late>LATE_)?anon_(?P<user>[A-Za-z0-9]+)_{_REST}")
_AFTER_NAME = re.compile(rf"(?s)_(?P<late>(?:LATE|late)_)?(?P<user>\d+)_{_REST}")
# Canvas keeps combining marks in a name, and Python's \w leaves them out.
_NAME_LETTERS = re.compile(r"[\w\x80-\U0010ffff]*")


class CanvasFile(NamedTuple):
    owner: str
    user: str
    is_late: bool
    # The file's id, or 0 for a text or a link.
    number: int
    name: str
    stored: str


def parse_names(names: Iterable[str]) -> list[CanvasFile]:
    """Parse the file names that follow Canvas's pattern, and skip the rest.

    A group's name may end with a number and a file's may start with one, so some names split in two
    ways. The likelier split has a file id that is unique, and near the others in the download.
    """
    readings = [found for stored in names if (found := list(readings_of(stored)))]
    uses = Counter(number for found in readings for number in {file.number for file in found})
    sure = [found[0].number for found in readings if len(found) == 1 and found[0].number]
    usual = median(sure) if sure else None

    def likelihood(file: CanvasFile) -> tuple[bool, bool, int]:
        if not file.number:
            return True, True, len(file.user)
        is_near = usual is None or usual / 2 < file.number < usual * 2
        return uses[file.number] == 1, is_near, min(len(file.user), len(str(file.number)))

    return [max(found, key=likelihood) for found in readings]


def readings_of(stored: str) -> Iterator[CanvasFile]:
    """Yield every way in which a file name can be split."""
    if found := _ANONYMOUS.fullmatch(stored):
        yield _file("", found, stored)
        return
    for underscore in re.finditer("_", stored):
        owner = stored[: underscore.start()]
        found = _AFTER_NAME.fullmatch(stored, underscore.start())
        if found and _NAME_LETTERS.fullmatch(owner):
            yield _file(owner, found, stored)
            # Canvas collapses _1_ inside a name, so at most one number belongs to the name.
            if found["late"] or re.search(r"_\d+$", owner):
                return


def _file(owner: str, found: re.Match[str], stored: str) -> CanvasFile:
    name = found["name"] or found["page"]
    number = int(found["number"] or 0)
    return CanvasFile(owner, found["user"], bool(found["late"]), number, name, stored)
