"""Reads the `late` section of a rubric."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta

from grader.files.text import read_number
from grader.files.times import BadTime, read_deadline, read_zone
from grader.rubric.entries import Entry
from grader.rubric.model import LatePolicy


def read_late_policy(layers: list[Entry]) -> LatePolicy:
    """Return the late policy. A setting in a later layer replaces one in an earlier layer."""
    values = {}
    for layer in layers:
        for name, entry in layer.entries(_READERS, "setting of the late policy").items():
            try:
                values[name] = _READERS[name](entry)
            except BadTime as error:
                entry.refuse(f"{name} {error}")
    return LatePolicy(**values)


def _per_cent(entry: Entry) -> Decimal:
    text = entry.text()
    amount = read_number(text.removesuffix("%").strip())
    # A bare 0.1 or 1 may be meant as a share of the whole.
    if amount is None or not 0 <= amount <= 100 or (0 < amount <= 1 and "%" not in text):
        entry.refuse(f"{entry.name} cannot be {text!r}. Give 0% to 100%, with the % sign.")
    return amount


_READERS: dict[str, Callable[[Entry], Any]] = {
    "due": lambda entry: read_deadline(entry.text()),
    "grace_minutes": lambda entry: entry.value(Annotated[int, Meta(ge=0, le=10**6)]),
    "per_day": _per_cent,
    "cap": _per_cent,
    "of": lambda entry: entry.value(Literal["max_score", "score"]),
    "download_zone": lambda entry: read_zone(entry.text()),
}
