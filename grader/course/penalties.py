"""Works out how late work is, and what that costs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import ROUND_DOWN, Decimal
from functools import cached_property
from typing import Literal

from msgspec import Struct

from grader.files.text import counted
from grader.files.times import read_deadline, written
from grader.rubric.model import LatePolicy


class Timing(Struct, frozen=True, omit_defaults=True):
    """When an attempt came. The times are there only if the policy has a deadline."""

    account: str = ""
    time: datetime | None = None
    # The first upload of the same code, by any partner.
    first: datetime | None = None
    # The receipt's time zone abbreviation, and the earliest that `first` can be in such a zone.
    zone_name: str = ""
    earliest_reading: datetime | None = None


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    per_cent: Decimal = Decimal(0)
    # For the student: when the work came, and against which deadline.
    account: str = ""
    # The receipt's time zone abbreviation, if the work is less late in a zone of that name.
    less_late_zone: str = ""


class StoredPolicy(Struct, frozen=True, dict=True):
    """A late policy that JSON can hold. A plain time would lose its zone's name."""

    due: str
    grace_minutes: int
    per_day: Decimal
    cap: Decimal
    of: Literal["max_score", "score"]

    @classmethod
    def of_policy(cls, policy: LatePolicy) -> "StoredPolicy":
        due = f"{policy.due:%Y-%m-%d %H:%M:%S} {policy.due.tzinfo}" if policy.due else ""
        return cls(due, policy.grace_minutes, policy.per_day, policy.cap, policy.of)

    @cached_property
    def policy(self) -> LatePolicy:
        due = read_deadline(self.due) if self.due else None
        return LatePolicy(due, self.grace_minutes, self.per_day, self.cap, self.of)


def lateness(policy: LatePolicy, timing: Timing, extensions: Iterable[datetime]) -> Lateness:
    """Return how late an attempt is, allowing for extensions and the grace period."""
    time = timing.time
    if not (policy.due and time):
        return Lateness(account=timing.account)
    # Partners share one grade, so the longest of their extensions applies to all.
    due = max([policy.due, *extensions], key=instant).astimezone(policy.due.tzinfo)
    grace = timedelta(minutes=policy.grace_minutes)
    if days_late(time, due, grace):
        time = timing.first or time
    days = days_late(time, due, grace)
    reading = timing.earliest_reading
    less_late_zone = timing.zone_name if reading and days_late(reading, due, grace) < days else ""
    verdict = f"{counted(days, 'day')} late for" if days else "in time for"
    account = f"Handed in {written(time.astimezone(due.tzinfo))}, {verdict} {written(due)}."
    return Lateness(days, min(policy.cap, policy.per_day * days), account, less_late_zone)


def penalty(
    policy: LatePolicy, late: Lateness, score: Decimal, max_score: Decimal, bonus: Decimal
) -> Decimal:
    """Return the points to deduct, which never exceed the score.

    `bonus` is how much of the score is bonus. A penalty of 100% takes that too.
    """
    most = max_score + bonus if late.per_cent == 100 else max_score
    base = score if policy.of == "score" else most
    amount = (base * late.per_cent / 100).quantize(Decimal("0.0001"), ROUND_DOWN)
    return min(amount, score)


def days_late(time: datetime, due: datetime, grace: timedelta) -> int:
    """Return the number of days late, rounded up.

    Days follow the local clock, so one has 23 or 25 hours when daylight saving starts or ends.
    """
    if instant(time) <= instant(due) + grace:
        return 0
    by_local_clock = time.astimezone(due.tzinfo).replace(tzinfo=None) - due.replace(tzinfo=None)
    return max(1, math.ceil(by_local_clock / timedelta(days=1)))


def instant(time: datetime) -> datetime:
    """Convert a time to UTC for comparison.

    Python compares two times in one zone by the local clock, which is wrong when clocks change.
    """
    return time.astimezone(timezone.utc)
