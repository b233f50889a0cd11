"""Deadlines, extensions and late penalties."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import ROUND_DOWN, Decimal
from pathlib import Path

from grader.course.claims import Claim
from grader.course.hand_ins import Attempt
from grader.course.own_files import EXTENSIONS, tables_called
from grader.course.roster import Student
from grader.course.student_index import StudentIndex
from grader.course.teams import Team
from grader.errors import ErrorList
from grader.files.tables import is_blank, read_columns
from grader.files.text import counted
from grader.files.times import BadTime, read_deadline, time_in, written, zones_called
from grader.rubric.model import LatePolicy


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    per_cent: Decimal = Decimal(0)
    # For the student: when the work came, and against which deadline.
    account: str = ""
    # The receipt's time zone abbreviation, if the work is less late in a zone of that name.
    less_late_zone: str = ""


class Deadlines:
    def __init__(self, policy: LatePolicy, folder: Path, index: StudentIndex) -> None:
        self.policy = policy
        self._extensions = _read_extensions(folder, policy, index)

    def extensions_of(self, team: Team) -> list[datetime]:
        """Return the team's extensions: those in the instructor's file, and the LMS's own."""
        granted = [time_in(text) for student in team.students for text in student.lms.extensions]
        return self._from_file(team) + [self._in_zone(time) for time in granted if time]

    def running_extension(self, student: Student) -> str:
        """Return the end of a student's extension, unless it is known to have passed."""
        granted = {text: time_in(text) for text in student.lms.extensions}
        if end := self._extensions.get(student):
            granted[written(end)] = end
        now = datetime.now(timezone.utc)
        running = [
            text for text, end in granted.items() if not end or _instant(self._in_zone(end)) > now
        ]
        return running[-1] if running else ""

    def unread_extensions(self, team: Team) -> list[str]:
        """Return the LMS's extensions whose dates cannot be read, unless the file replaces them."""
        if self._from_file(team):
            return []
        granted = [text for student in team.students for text in student.lms.extensions]
        return [text for text in granted if not time_in(text)]

    def has_useless_extension(self, team: Team) -> bool:
        """Return whether the instructor's file gives the team a date before the deadline."""
        due = self.policy.due
        return any(due and _instant(end) < _instant(due) for end in self._from_file(team))

    def time_of(self, claim: Claim, attempt: Attempt) -> datetime | None:
        time = claim.time_of(attempt)
        return time and self._in_zone(time)

    def is_marked_late(self, team: Team, attempt: Attempt) -> bool:
        """Return whether the LMS calls every upload of this code late."""
        return attempt.is_marked_late and all(
            same.is_marked_late
            for claim, same in _uploads_of_same_code(team, attempt)
            if not claim.hand_in.came_another_way
        )

    def lateness(self, team: Team, attempt: Attempt) -> Lateness:
        """Return how late an attempt is, allowing for extensions and the grace period."""
        policy = self.policy
        time = self.time_of(team.claim, attempt)
        if not (policy.due and time):
            return Lateness(account=f"Handed in {written(time)}." if time else "")
        # Partners share one grade, so the longest of their extensions applies to all.
        due = max([policy.due, *self.extensions_of(team)], key=_instant)
        due = due.astimezone(policy.due.tzinfo)
        grace = timedelta(minutes=policy.grace_minutes)
        if days_late(time, due, grace):
            # Use the first upload of the same code, whichever partner made it.
            times = (self.time_of(*upload) for upload in _uploads_of_same_code(team, attempt))
            time = min([time, *filter(None, times)], key=_instant)
        days = days_late(time, due, grace)
        less_late_zone = ""
        if days and not policy.download_zone and attempt.zone_name not in ("", time.tzname()):
            readings = (time.replace(tzinfo=zone) for zone in zones_called(attempt.zone_name, time))
            if any(days_late(reading, due, grace) < days for reading in readings):
                less_late_zone = attempt.zone_name
        verdict = f"{counted(days, 'day')} late for" if days else "in time for"
        account = f"Handed in {written(time.astimezone(due.tzinfo))}, {verdict} {written(due)}."
        return Lateness(days, min(policy.cap, policy.per_day * days), account, less_late_zone)

    def penalty(
        self, lateness: Lateness, score: Decimal, max_score: Decimal, bonus: Decimal = Decimal(0)
    ) -> Decimal:
        """Return the points to deduct, which never exceed the score.

        `bonus` is how much of the score is bonus. A penalty of 100% takes that too.
        """
        most = max_score + bonus if lateness.per_cent == 100 else max_score
        base = score if self.policy.of == "score" else most
        amount = (base * lateness.per_cent / 100).quantize(Decimal("0.0001"), ROUND_DOWN)
        return min(amount, score)

    def _from_file(self, team: Team) -> list[datetime]:
        extensions = self._extensions
        return [extensions[student] for student in team.students if student in extensions]

    def _in_zone(self, time: datetime) -> datetime:
        """Return a time with the download's time zone added, unless it already has a zone."""
        if time.tzinfo or not self.policy.due:
            return time
        return time.replace(tzinfo=self.policy.download_zone or self.policy.due.tzinfo)


def _uploads_of_same_code(team: Team, attempt: Attempt) -> Iterator[tuple[Claim, Attempt]]:
    """Yield the uploads with the same code as an attempt: those just before it, and partners'."""
    own = team.claim.hand_in
    earlier = own.attempts[: own.attempts.index(attempt)]
    code = own.code_hash(attempt) if earlier or team.related else None
    if code is None:
        return
    for before in reversed(earlier):
        if own.code_hash(before) != code:
            break
        yield team.claim, before
    for claim in team.related:
        for theirs in claim.hand_in.attempts:
            if claim.hand_in.code_hash(theirs) == code:
                yield claim, theirs


def days_late(time: datetime, due: datetime, grace: timedelta) -> int:
    """Return the number of days late, rounded up.

    Days follow the local clock, so one has 23 or 25 hours when daylight saving starts or ends.
    """
    if _instant(time) <= _instant(due) + grace:
        return 0
    by_local_clock = time.astimezone(due.tzinfo).replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(1, math.ceil(by_local_clock / timedelta(days=1)))


def _instant(time: datetime) -> datetime:
    """Convert a time to UTC for comparison.

    Python compares two times in one zone by the local clock, which is wrong when clocks change.
    """
    return time.astimezone(timezone.utc)


def _read_extensions(
    folder: Path, policy: LatePolicy, index: StudentIndex
) -> dict[Student, datetime]:
    required = {"student": index.COLUMNS, "due": ("due date", "deadline", "new due date", "until")}
    zone = policy.due.tzinfo if policy.due else timezone.utc
    found: dict[Student, tuple[int, datetime]] = {}
    with ErrorList() as errors:
        for path in tables_called(folder, EXTENSIONS):
            if is_blank(path):
                continue
            table, column = read_columns(path, required, {})
            for row in table.rows:
                with errors.collecting():
                    table.refuse_overflow(row)
                    try:
                        due = read_deadline(row[column["due"]], zone)
                    except BadTime as error:
                        row.refuse(f"due {error}")
                    for student in index.named_in(row, row[column["student"]]):
                        line, earlier = found.setdefault(student, (row.line, due))
                        if earlier != due:
                            row.refuse(f"line {line} gives {student.title} another date. Keep one.")
    return {student: due for student, (_, due) in found.items()}
