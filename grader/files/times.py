"""Parses and formats dates, times and time zones. The machine's own zone is never used."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from grader.errors import suggest

_EXAMPLE = "2026-03-10 13:00"
_ZONE_NAME = re.compile(r"\s+\(?([A-Za-z_]+(?:/[\w+-]+)+)\)?$")
_OFFSET = re.compile(r"(?i)(?<=[\d\sm])\s*(?:(?:UTC|GMT)?([-+])(\d\d?):?(\d\d)?|UTC|GMT|Z)$")
_CLOCK = re.compile(r"(?i)\d:\d\d|\d\s*[ap]\.?m")
_NUMBERS_FIRST = re.compile(r"\W*(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{2,4}\b")


class BadTime(ValueError):
    """Raised for an unreadable time. The caller puts the setting's name before the message."""


def read_deadline(text: str, usual_zone: tzinfo | None = None) -> datetime:
    """Parse a time that must have a zone: its own, or else `usual_zone`."""
    moment = read_time(text)
    if not (moment.tzinfo or usual_zone):
        raise BadTime(f"{text!r} needs its time zone, as in {_EXAMPLE} America/Chicago.")
    return moment if moment.tzinfo else moment.replace(tzinfo=usual_zone)


def read_time(text: str) -> datetime:
    """Parse a time, with its zone if it names one. A date alone means that day's last second."""
    from dateutil import parser

    local, zone = _split_zone(" ".join(text.split()))
    if abbreviation := re.search(r"\s(?![AP]M$)([A-Z]{2,5})$", local):
        raise BadTime(
            f"{text!r} names the zone {abbreviation[1]}, which is not the same everywhere. "
            "Name it by its city, as in America/Chicago."
        )
    numbers = _NUMBERS_FIRST.match(local)
    day_first = bool(numbers and numbers[2] == ".")
    if numbers and not day_first:
        first = int(numbers[1])
        second = int(numbers[3])
        if first != second and max(first, second) <= 12:
            raise BadTime(f"{text!r} could have the day or the month first. Write {_EXAMPLE}.")
    clock = (0, 0, 0) if _CLOCK.search(local) else (23, 59, 59)
    with suppress(ValueError, OverflowError):
        # Parse with two different default dates. If the results differ, the date is incomplete.
        one, other = (
            parser.parse(local, default=datetime(*date, *clock), dayfirst=day_first, ignoretz=True)
            for date in ((2000, 1, 1), (2004, 3, 3))
        )
        if one == other and 1970 < one.year < 9000:
            return one.replace(tzinfo=zone)
    raise BadTime(f"{text!r} is not a whole date. Write it as in {_EXAMPLE}.")


def time_in(text: str) -> datetime | None:
    """Parse a time, or return None if it cannot be read."""
    with suppress(BadTime):
        return read_time(text)
    return None


def read_zone(name: str) -> tzinfo:
    known = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() not in known:
        advice = suggest(name, known.values(), otherwise="Name one such as America/Chicago.")
        raise BadTime(f"names no time zone that is known: {name!r}. {advice}")
    return ZoneInfo(known[name.lower()])


def zones_called(abbreviation: str, moment: datetime) -> list[tzinfo]:
    """Return the zones that use an abbreviation, such as CST, at a given local time."""
    return [zone for zone in _all_zones() if zone.tzname(moment) == abbreviation]


@cache
def _all_zones() -> list[tzinfo]:
    return [ZoneInfo(name) for name in available_timezones()]


def written(moment: datetime) -> str:
    """Format a time for display."""
    seconds = f":{moment.second:02}" if moment.second else ""
    return f"{moment:%Y-%m-%d %H:%M}{seconds} {moment.tzname() or ''}".strip()


def _split_zone(text: str) -> tuple[str, tzinfo | None]:
    """Split a text into its local time and its zone, which is None if it names none."""
    if named := _ZONE_NAME.search(text):
        return text[: named.start()], read_zone(named[1])
    offset = _OFFSET.search(text)
    # The end of a bare date looks like an offset.
    if not offset or (offset[1] and not _CLOCK.search(text[: offset.start()])):
        return text, None
    ahead = timedelta(hours=int(offset[2] or 0) % 24, minutes=int(offset[3] or 0) % 60)
    return text[: offset.start()], timezone(-ahead if offset[1] == "-" else ahead)
