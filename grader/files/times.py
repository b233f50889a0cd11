"""Dates and times as people and programs write them. The machine's own zone is never used."""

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
    """Its message goes on from the name of the setting or column."""


def read_deadline(text: str, usual_zone: tzinfo | None = None) -> datetime:
    moment = read_time(text)
    if not (moment.tzinfo or usual_zone):
        raise BadTime(f"{text!r} needs its time zone, as in {_EXAMPLE} America/Chicago.")
    return moment if moment.tzinfo else moment.replace(tzinfo=usual_zone)


def read_time(text: str) -> datetime:
    """Read a time with its zone, if it names one. A date alone stands for its last second."""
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
        first, second = int(numbers[1]), int(numbers[3])
        if first != second and max(first, second) <= 12:
            raise BadTime(f"{text!r} could have the day or the month first. Write {_EXAMPLE}.")
    clock = (0, 0, 0) if _CLOCK.search(local) else (23, 59, 59)
    with suppress(ValueError, OverflowError):
        # Whatever the text leaves out comes from the default, and so differs between the two.
        one, other = (
            parser.parse(local, default=datetime(*date, *clock), dayfirst=day_first, ignoretz=True)
            for date in ((2000, 1, 1), (2004, 3, 3))
        )
        if one == other and 1970 < one.year < 9000:
            return one.replace(tzinfo=zone)
    raise BadTime(f"{text!r} is not a whole date. Write it as in {_EXAMPLE}.")


def time_in(text: str) -> datetime | None:
    """Read a time that a program wrote, in case it is in a form that can be read."""
    with suppress(BadTime):
        return read_time(text)
    return None


def read_zone(name: str) -> tzinfo:
    known = {each.lower(): each for each in available_timezones()}
    if name.lower() not in known:
        advice = suggest(name, known.values())
        advice = advice if advice.startswith("Did") else "Name one such as America/Chicago."
        raise BadTime(f"names no time zone that is known: {name!r}. {advice}")
    return ZoneInfo(known[name.lower()])


def zones_called(abbreviation: str, moment: datetime) -> list[tzinfo]:
    """Return the zones that go by an abbreviation, such as CST, at a time on the clock."""
    return [zone for zone in _all_zones() if zone.tzname(moment) == abbreviation]


@cache
def _all_zones() -> list[tzinfo]:
    return [ZoneInfo(name) for name in available_timezones()]


def written(moment: datetime) -> str:
    seconds = f":{moment.second:02}" if moment.second else ""
    return f"{moment:%Y-%m-%d %H:%M}{seconds} {moment.tzname() or ''}".strip()


def _split_zone(text: str) -> tuple[str, tzinfo | None]:
    if named := _ZONE_NAME.search(text):
        return text[: named.start()], read_zone(named[1])
    offset = _OFFSET.search(text)
    # The end of a bare date looks like an offset.
    if not offset or (offset[1] and not _CLOCK.search(text[: offset.start()])):
        return text, None
    ahead = timedelta(hours=int(offset[2] or 0) % 24, minutes=int(offset[3] or 0) % 60)
    return text[: offset.start()], timezone(-ahead if offset[1] == "-" else ahead)
