"""What a download says of who handed in what, and when."""

from dataclasses import dataclass, field
from datetime import datetime

from grader.course.people import Person
from grader.intake.entries import Entry
from grader.intake.submission import Submission, gather


@dataclass(frozen=True)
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


@dataclass
class HandIn:
    # Stays the same from one download to the next, and is fit to be a file's name.
    name: str
    people: list[Person]
    # Oldest first.
    attempts: list[Attempt]
    # The names under which the LMS would take feedback back.
    addresses: list[str] = field(default_factory=list)

    def read(self, attempt: Attempt) -> Submission:
        place = attempt.parts[0][0] if len(attempt.parts) == 1 else self.name
        return gather(self.name, attempt.parts, place)


@dataclass
class Download:
    system: str
    hand_ins: list[HandIn]
    # The names at the top that are accounted for. Any other belongs to nobody.
    claimed: set[str]
    strays: list[str] = field(default_factory=list)
