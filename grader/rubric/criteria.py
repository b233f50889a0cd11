"""Reads the settings of one criterion in a rubric."""

from decimal import Decimal
from typing import Literal, NamedTuple

from grader.files.text import read_number
from grader.rubric.entries import Entry

CHECKED_SETTINGS = ("points", "hidden", "bonus", "credit", "rule", "tests")
MANUAL_SETTINGS = ("points", "hidden", "bonus", "rule")
_OFF = ("off", "false", "no")


class Criterion(NamedTuple):
    points: Decimal | None
    hidden: bool = False
    rule: str = ""
    bonus: bool = False
    credit: str = "all"
    tests: tuple[str, ...] = ()


def read_criterion(entry: Entry, settings: tuple[str, ...]) -> Criterion:
    """Read `7`, `off` or `{points: 7, hidden: true}`."""
    if not entry.is_mapping:
        return Criterion(_points(entry))
    if "credit" not in settings and (credit := entry.entries(None, "setting").get("credit")):
        credit.refuse(f"a person marks {entry.name}, so it has no checks to share credit among.")
    fields = entry.entries(settings, "setting of a criterion")
    if "points" not in fields:
        entry.refuse(f"{entry.name} needs its points.")
    return Criterion(
        _points(fields["points"]),
        "hidden" in fields and fields["hidden"].value(bool),
        fields["rule"].text() if "rule" in fields else "",
        "bonus" in fields and fields["bonus"].value(bool),
        fields["credit"].value(Literal["all", "share"]) if "credit" in fields else "all",
        read_patterns(fields["tests"]) if "tests" in fields else (),
    )


def read_patterns(entry: Entry) -> tuple[str, ...]:
    """Read the name of a test, a pattern such as "test_push*", or a list of those."""
    if entry.is_empty:
        return ()
    return tuple(item.text() for item in (entry.items() if entry.is_list else [entry]))


def _points(entry: Entry) -> Decimal | None:
    text = entry.text()
    if text.lower() in _OFF:
        return None
    points = read_number(text)
    if points is None:
        entry.refuse(f"{entry.name} cannot be {text!r}. Give points, such as 2.5, or `off`.")
    if points < 0:
        entry.refuse(f"{entry.name} has negative points ({text}). Give 0 or more, or `off`.")
    # This turns -0 into 0.
    return abs(points)
