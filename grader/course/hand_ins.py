"""The contents of a download: its hand-ins and their attempts."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from grader.course.people import Person
from grader.errors import NotGradable
from grader.intake.entries import Entry
from grader.intake.provided import NOTHING_PROVIDED, Provided
from grader.intake.sources import is_source, source_text
from grader.intake.submission import Submission, gather
from grader.languages.outline import Block, blocks_of


@dataclass(frozen=True, eq=False)
class Attempt:
    """One upload by a student or a group."""

    # Each file or folder, under the name that the student gave it.
    parts: list[tuple[str, Entry]]
    # Without a zone, if the download names none.
    time: datetime | None = None
    # The zone's abbreviation, if the download shows one somewhere.
    zone_name: str = ""
    # For downloads without times: the LMS's late flag, and a number that grows with time.
    is_marked_late: bool = False
    serial: int = 0
    # The date as the download has it, if it cannot be read.
    unread_date: str = ""
    # What the student typed into the LMS with it.
    comment: str = ""


@dataclass
class HandIn:
    """All the attempts that one student or group uploaded."""

    # The same in every download, and safe to use as a file name.
    name: str
    people: list[Person]
    # Oldest first.
    attempts: list[Attempt]
    # The file or folder names under which the LMS accepts feedback.
    addresses: list[str] = field(default_factory=list)
    # The hand-ins that were joined into this one because their names look like a group's.
    joined_from: list["HandIn"] = field(default_factory=list)
    # It was found next to an LMS's files, so the LMS's upload times do not apply to it.
    came_another_way: bool = False
    # The course's own files. The sources in a copy of one of its jars are not the student's.
    provided: Provided = NOTHING_PROVIDED

    def read(self, attempt: Attempt) -> Submission:
        place = attempt.parts[0][0] if len(attempt.parts) == 1 else self.name
        return gather(self.name, attempt.parts, place, self.provided)

    def files_of(self, attempt: Attempt) -> dict[str, bytes]:
        """Return an attempt's files, or none if it cannot be read."""
        with suppress(NotGradable):
            return self.read(attempt).files
        return {}

    def code_hash(self, attempt: Attempt) -> str | None:
        """Return a hash of an attempt's source files, ignoring folders, or None if it has none."""
        sources = self._sources(attempt)
        return sha256(ascii(sources).encode()).hexdigest() if sources else None

    def outline(self, attempt: Attempt) -> list[Block]:
        """Return an attempt's code without its names, comments and layout."""
        return sorted(block for source in self._sources(attempt) for block in blocks_of(*source))

    def _sources(self, attempt: Attempt) -> list[tuple[str, str]]:
        return sorted(
            (path.rpartition("/")[2], source_text(path, data))
            for path, data in self.files_of(attempt).items()
            if is_source(path) and data.strip()
        )


@dataclass
class Download:
    system: str
    hand_ins: list[HandIn]
    # The top-level names that belong to a hand-in or to the LMS.
    claimed: set[str]
    # The files that belong to nobody.
    strays: list[Entry] = field(default_factory=list)
    # Text about the whole class, such as an index of the comments.
    index: str = ""
    # The assignment's title in the LMS, if the download has it.
    title: str = ""
