"""How late work is, and what that costs."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import ROUND_DOWN, Decimal
from pathlib import Path

from grader.course.hand_ins import Attempt
from grader.course.roster import Student
from grader.course.teams import Team
from grader.course.who import Who
from grader.rubric.model import LatePolicy
from grader.tables import is_blank, read_columns
from grader.text import counted
from grader.times import BadTime, read_deadline, written

EXTENSIONS = "extensions.csv"


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    per_cent: Decimal = Decimal(0)
    # For the student: when the work came, and against which deadline.
    account: str = ""


class Deadlines:
    def __init__(self, policy: LatePolicy, folder: Path, who: Who) -> None:
        self.policy = policy
        self._extensions = _read_extensions(folder / EXTENSIONS, policy, who)

    def extensions_of(self, team: Team) -> list[datetime]:
        return [self._extensions[each] for each in team.students if each in self._extensions]

    def has_useless_extension(self, team: Team) -> bool:
        due = self.policy.due
        return any(due and _instant(each) < _instant(due) for each in self.extensions_of(team))

    def time_of(self, team: Team, attempt: Attempt) -> datetime | None:
        time = attempt.time or team.claim.authors[0].handed_in
        if time and not time.tzinfo and self.policy.due:
            time = time.replace(tzinfo=self.policy.download_zone or self.policy.due.tzinfo)
        return time

    def lateness(self, team: Team, attempt: Attempt) -> Lateness:
        policy, time = self.policy, self.time_of(team, attempt)
        if not (policy.due and time):
            return Lateness(account=f"Handed in {written(time)}." if time else "")
        # Partners earn one grade, so the longer of their extensions holds for both.
        due = max([policy.due, *self.extensions_of(team)], key=_instant).astimezone(
            policy.due.tzinfo
        )
        time = time.astimezone(due.tzinfo)
        days = days_late(time, due, timedelta(minutes=policy.grace_minutes))
        verdict = f"{counted(days, 'day')} late for" if days else "in time for"
        account = f"Handed in {written(time)}, {verdict} {written(due)}."
        return Lateness(days, min(policy.cap, policy.per_day * days), account)

    def penalty(self, lateness: Lateness, score: Decimal, max_score: Decimal) -> Decimal:
        base = score if self.policy.of == "score" else max_score
        amount = (base * lateness.per_cent / 100).quantize(Decimal("0.0001"), ROUND_DOWN)
        return min(amount, score)


def days_late(time: datetime, due: datetime, grace: timedelta) -> int:
    """Count days by the clock on the wall, so one has 23 or 25 hours when the clocks change."""
    if _instant(time) <= _instant(due) + grace:
        return 0
    on_the_wall = time.astimezone(due.tzinfo).replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(1, math.ceil(on_the_wall / timedelta(days=1)))


def _instant(time: datetime) -> datetime:
    """Python compares two times of one zone by the wall clock, which is wrong as it changes."""
    return time.astimezone(timezone.utc)


def _read_extensions(path: Path, policy: LatePolicy, who: Who) -> dict[Student, datetime]:
    if is_blank(path):
        return {}
    required = {"student": who.COLUMNS, "due": ("due date", "deadline", "new due date", "until")}
    table, column = read_columns(path, required, {})
    zone = policy.due.tzinfo if policy.due else timezone.utc
    found: dict[Student, tuple[int, datetime]] = {}
    for row in table.rows:
        table.refuse_overflow(row)
        try:
            due = read_deadline(row[column["due"]], zone)
        except BadTime as error:
            row.refuse(f"due {error}")
        for student in who.named_in(row, row[column["student"]]):
            line, earlier = found.setdefault(student, (row.line, due))
            if earlier != due:
                row.refuse(f"line {line} gives {student.title} another date. Keep one.")
    return {student: due for student, (_, due) in found.items()}
