"""What a download says of who handed in what, and when."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from grader.course.people import Person
from grader.errors import NotGradable
from grader.files.text import decode
from grader.intake.collector import is_source
from grader.intake.entries import Entry
from grader.intake.submission import Submission, gather
from grader.languages.outline import Block, blocks_of


@dataclass(frozen=True, eq=False)
class Attempt:
    # Each file or folder, under the name that the student gave it.
    parts: list[tuple[str, Entry]]
    # Without a zone, if the download names none.
    time: datetime | None = None
    # The zone's abbreviation, if the download shows one somewhere.
    zone_name: str = ""
    # Where there are no times: whether the LMS calls it late, and a number that grows with time.
    is_marked_late: bool = False
    serial: int = 0
    # The date as the download has it, if it cannot be read.
    unread_date: str = ""
    # What the student typed into the LMS with it.
    comment: str = ""


@dataclass
class HandIn:
    # Stays the same from one download to the next, and is fit to be a file's name.
    name: str
    people: list[Person]
    # Oldest first.
    attempts: list[Attempt]
    # The names under which the LMS would take feedback back.
    addresses: list[str] = field(default_factory=list)
    # The hand-ins that were joined into this one because their names look like a group's.
    joined_from: list["HandIn"] = field(default_factory=list)
    # It lay beside an LMS's files, so what the LMS says of times is not about it.
    came_another_way: bool = False

    def read(self, attempt: Attempt) -> Submission:
        place = attempt.parts[0][0] if len(attempt.parts) == 1 else self.name
        return gather(self.name, attempt.parts, place)

    def files_of(self, attempt: Attempt) -> dict[str, bytes]:
        """Return an attempt's files, or none if it cannot be read."""
        with suppress(NotGradable):
            return self.read(attempt).files
        return {}

    def code_hash(self, attempt: Attempt) -> str | None:
        """Hash an attempt's source files, whatever folders they are in. None if it has none."""
        sources = self._sources(attempt)
        return sha256(ascii(sources).encode()).hexdigest() if sources else None

    def outline(self, attempt: Attempt) -> list[Block]:
        """Return an attempt's code without its names, comments and layout."""
        return sorted(block for source in self._sources(attempt) for block in blocks_of(*source))

    def _sources(self, attempt: Attempt) -> list[tuple[str, str]]:
        return sorted(
            (path.rpartition("/")[2], decode(data))
            for path, data in self.files_of(attempt).items()
            if is_source(path) and data.strip()
        )


@dataclass
class Download:
    system: str
    hand_ins: list[HandIn]
    # The names at the top that are accounted for. Any other belongs to nobody.
    claimed: set[str]
    strays: list[Entry] = field(default_factory=list)
    # Text about the whole class, such as an index of the comments.
    index: str = ""
