"""Finds when each attempt came, and each student's extensions."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.course.claims import Claim
from grader.course.hand_ins import Attempt
from grader.course.own_files import EXTENSIONS, tables_called
from grader.course.penalties import Lateness, Timing, instant, lateness
from grader.course.roster import Student
from grader.course.student_index import StudentIndex
from grader.course.teams import Team
from grader.errors import ErrorList
from grader.files.tables import is_blank, read_columns
from grader.files.times import BadTime, read_deadline, time_in, written, zones_called
from grader.rubric.model import LatePolicy

# A time whose zone is not known has surely passed once it has passed here.
_LAST_ZONE = timezone(timedelta(hours=-12))


class Deadlines:
    def __init__(
        self,
        policy: LatePolicy,
        folder: Path,
        index: StudentIndex,
        by_markers: Mapping[Student, datetime],
    ) -> None:
        self.policy = policy
        self._extensions = _read_extensions(folder, policy, index)
        self.by_markers = by_markers

    def extensions_of(self, student: Student) -> list[datetime]:
        """Return a student's extensions: that in the instructor's file, and the LMS's own."""
        granted = [self._extensions.get(student), *map(time_in, student.lms.extensions)]
        return [self._in_zone(time) for time in granted if time]

    def running_extension(self, student: Student) -> str:
        """Return the end of a student's extension, unless it is known to have passed."""
        granted = {text: time_in(text) for text in student.lms.extensions}
        for own in filter(None, (self._extensions.get(student), self.by_markers.get(student))):
            granted[written(own)] = own
        now = datetime.now(timezone.utc)
        running = []
        for text, end in granted.items():
            known = end and self._in_zone(end)
            if not known or known.replace(tzinfo=known.tzinfo or _LAST_ZONE) > now:
                running.append(text)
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
        return any(due and instant(end) < instant(due) for end in self._from_file(team))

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
        """Return how late an attempt is, allowing for all of a team's extensions."""
        ends = [end for student in team.students for end in self.extensions_of(student)]
        ends += filter(None, map(self.by_markers.get, team.students))
        return lateness(self.policy, self.timing(team, attempt), ends)

    def timing(self, team: Team, attempt: Attempt) -> Timing:
        policy = self.policy
        time = self.time_of(team.claim, attempt)
        if not (policy.due and time):
            return Timing(account=f"Handed in {written(time)}." if time else "")
        if instant(time) <= instant(policy.due):
            return Timing(time=time)
        times = (self.time_of(*upload) for upload in _uploads_of_same_code(team, attempt))
        first = min([time, *filter(None, times)], key=instant)
        readings = []
        if not policy.download_zone and attempt.zone_name not in ("", first.tzname()):
            zones = zones_called(attempt.zone_name, first)
            readings = [instant(first.replace(tzinfo=zone)) for zone in zones]
        return Timing("", time, first, attempt.zone_name, min(readings, default=None))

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
