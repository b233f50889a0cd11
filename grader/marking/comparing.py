"""Lines up the files of two submissions, to show them side by side."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from posixpath import basename
from typing import NamedTuple

from grader.reports.listing import Line, Listing, listings


class Row(NamedTuple):
    left: Line | None
    right: Line | None
    is_same: bool


class FilePair(NamedTuple):
    left: str
    right: str
    rows: list[Row]


def side_by_side(left: dict[str, str], right: dict[str, str]) -> Iterator[FilePair]:
    """Pair the files by name, and the rest by length, since a copy may have renamed them."""
    ours, theirs = (list(listings(sources, colours_all=True)) for sources in (left, right))
    unpaired = []
    for one in ours:
        other = next((file for file in theirs if basename(file.path) == basename(one.path)), None)
        if other:
            theirs.remove(other)
            yield _pair(one, other)
        else:
            unpaired.append(one)
    longest = (sorted(files, key=lambda file: -len(file.lines)) for files in (unpaired, theirs))
    for one, other in zip_longest(*longest, fillvalue=Listing("", [])):
        yield _pair(one, other)


def _pair(left: Listing, right: Listing) -> FilePair:
    ours, theirs = ([line.text.strip() for line in file.lines] for file in (left, right))
    rows = []
    for kind, start, end, other_start, other_end in SequenceMatcher(
        None, ours, theirs
    ).get_opcodes():
        pairs = zip_longest(left.lines[start:end], right.lines[other_start:other_end])
        rows += [Row(one, other, kind == "equal") for one, other in pairs]
    return FilePair(left.path, right.path, rows)
