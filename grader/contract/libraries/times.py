"""Takes the time zones and the frequencies of pandas' values apart, and rebuilds them."""

import re
from contextlib import suppress
from datetime import timedelta, timezone
from typing import Any

from grader.contract.copying import CannotCross
from grader.contract.libraries.parts import Reader, library

_ZONE_NAME = re.compile(r"[\w+-]+(/[\w+-]+)*", re.ASCII)
# A larger multiple of a business day or hour would take long to step through.
_FREQUENCY = re.compile(r"-?(\d{0,12}(ns|us|ms|s|min|[NULST])|\d{0,4}[A-Za-z]+(-\w+)?)", re.ASCII)


def write_zone(zone: Any) -> list[Any]:
    """Each library's zone stays its own, since pandas tells them apart."""
    if zone is None:
        return ["none"]
    source = type(zone).__module__.partition(".")[0]
    file = getattr(zone, "_filename", "").rpartition("zoneinfo/")[2]
    name = getattr(zone, "key", None) or getattr(zone, "zone", None) or file
    if source in ("zoneinfo", "pytz", "dateutil") and _ZONE_NAME.fullmatch(name):
        return [source, name]
    offset = zone.utcoffset(None)
    if offset is None:
        raise CannotCross(f"the time zone {zone!r} cannot pass between a check and student code")
    return ["offset", offset.total_seconds()]


def read_zone(reader: Reader) -> Any:
    source = reader.take(str)
    if source == "none":
        return None
    if source == "offset":
        return timezone(timedelta(seconds=reader.take(float)))
    # pandas would take some names for paths, so it is never given one.
    name = reader.take(str)
    if not _ZONE_NAME.fullmatch(name):
        raise ValueError("this is no time zone")
    if source == "pytz":
        return library("pytz").timezone(name)
    zone = library("zoneinfo").ZoneInfo(name)
    return library("dateutil.tz").gettz(name) if source == "dateutil" else zone


def frequency_name(frequency: Any) -> str:
    """Return the name that rebuilds a frequency. It is empty if there is none."""
    if frequency is not None:
        with suppress(ValueError):
            if frequency_named(frequency.freqstr) == frequency:
                return str(frequency.freqstr)
    return ""


def frequency_named(name: str) -> Any:
    if name and not _FREQUENCY.fullmatch(name):
        raise ValueError("this is no frequency")
    return library("pandas.tseries.frequencies").to_offset(name or None)
