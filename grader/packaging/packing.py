"""The archive that a student hands in."""

import re
import unicodedata

from grader.errors import GraderError
from grader.intake.archives import PACKED_MARK
from grader.intake.submission import Submission
from grader.intake.zipping import zipped
from grader.judge.assignment import Assignment, provided_for


def has_partners(assignment: Assignment) -> bool:
    return "{partner}" in assignment.archive


def archive_name(assignment: Assignment, name: str, partner: str | None) -> str:
    if partner and not has_partners(assignment):
        raise GraderError(f"{assignment.name} is not done with a partner.")
    stem = assignment.archive.format(
        name=_one_word(name), partner=_one_word(partner) if partner else ""
    )
    return f"{stem.rstrip('_')}.zip"


def packed(submission: Submission, assignment: Assignment) -> bytes:
    """Zip the work. The course's jars are large, and whoever grades it has them."""
    return zipped(provided_for(assignment).without_jars(submission.files), PACKED_MARK)


def _one_word(name: str) -> str:
    """Return the name as one word with no underscore, since those separate the partners' names."""
    words: list[str] = re.findall(r"(?:[^\W_]|-)+", unicodedata.normalize("NFC", name))
    if not words:
        raise GraderError(f"{name!r} has no letters to name the archive with.")
    if len(words) == 1:
        return words[0]
    return "".join(word[0].upper() + word[1:] for word in words)
