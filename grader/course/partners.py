"""Reads who worked together from a name such as JigsawPuzzle_name_partner."""

import re
import unicodedata
from collections.abc import Iterator

from grader.course.hand_ins import HandIn
from grader.course.people import Person
from grader.course.roster import Roster
from grader.intake.archives import archive_stem, is_packed
from grader.intake.entries import is_archive_file

# Suffixes that a browser, an LMS or a student adds, and words that are not a partner's name.
_ADDED = re.compile(r"\s*\(\d+\)$|-(\d{1,2}|main|master)$")
_NOBODY = re.compile(
    r"(?i)\d{1,2}|v\d+|final|fixed|late|copy|backup|old|new|test|none|solo|alone|nopartner|"
    r"yourname|(partners?|their)(name)?"
)


def short(name: str) -> Person:
    """Return a person known only by a short name, such as a surname in an archive's name."""
    return Person(ids={"short": name})


def stated_names(hand_in: HandIn, pattern: str, roster: Roster) -> list[str]:
    """Return the one or two names on the work, using the assignment's archive name pattern."""
    if "{partner}" not in pattern:
        return []
    start = pattern.partition("{")[0].casefold()
    for title in archive_and_folder_names(hand_in):
        if title.casefold().startswith(start):
            rest = _ADDED.sub("", unicodedata.normalize("NFC", title)[len(start) :])
            return _split([word for word in rest.split("_") if _is_name(word, roster)], roster)
    return []


def _is_name(word: str, roster: Roster) -> bool:
    if _NOBODY.fullmatch(word):
        return word.isalpha() and roster.identify(short(word)) is not None
    return bool(word)


def archive_and_folder_names(hand_in: HandIn) -> Iterator[str]:
    """Yield the names of a hand-in's archives and folders, latest attempt first."""
    for attempt in reversed(hand_in.attempts):
        for name, entry in attempt.parts:
            if entry.is_folder:
                yield name
            elif is_packed(name) or (len(attempt.parts) == 1 and is_archive_file(entry)):
                yield archive_stem(name)
        folders = (path.split("/")[:-1] for path in hand_in.files_of(attempt))
        yield from dict.fromkeys(name for names in folders for name in names)


def _split(words: list[str], roster: Roster) -> list[str]:
    """Split words into one or two names. A name may itself contain underscores."""
    if not words:
        return []
    whole = "_".join(words)
    if len(words) == 1 or roster.identify(short(whole)):
        return [whole]

    def count_known(names: list[str]) -> int:
        return sum(1 for name in names if roster.identify(short(name)))

    splits = [["_".join(words[:cut]), "_".join(words[cut:])] for cut in range(1, len(words))]
    # The split in the middle comes first, so that it wins a tie.
    middle = splits[len(words) // 2 - 1]
    return max([middle, *splits], key=count_known)
