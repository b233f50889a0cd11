"""The format of a marker's file, `marks-<name>.jsonl`. Each line is a `Step`.

Lines are only ever added. A step names the entries that it replaces, so two files merge without a
clock: entries that were made unaware of each other both stay, and can be shown as a disagreement.
"""

from datetime import datetime
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct

from grader.result.model import Location

FORMAT = 1
Moment = Annotated[datetime, Meta(tz=True)]
_MOST_POINTS = 10**9


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower):
    pass


class OnWork(Entry, frozen=True, kw_only=True):
    """An entry about one team. It follows the submission or, if that is gone, the student."""

    submission: str = ""
    student: str
    # A hash of the work that the marker saw.
    work: str = ""


class Score(OnWork, frozen=True, kw_only=True):
    """A mark for one criterion. With no points and no remarks, it only clears an earlier one."""

    criterion: str
    # What was typed. Without it, remarks start from the automatic score, or from full marks.
    points: Decimal | None = None
    out_of: Decimal
    # The keys of the remarks whose points are added.
    remarks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _refuse_odd_numbers(self.points, self.out_of)


class Comment(OnWork, frozen=True, kw_only=True):
    """A comment on a line, a criterion or the whole. It has its own text, or a remark's key."""

    text: str = ""
    remark: str = ""
    criterion: str = ""
    place: Location | None = None
    # The line itself, by which it is found again in changed work.
    code: str = ""


class Extension(OnWork, frozen=True, kw_only=True):
    due: Moment


class Remark(Entry, frozen=True, kw_only=True):
    """One version of a reusable remark. All its versions have the same key."""

    key: str
    letter: str = ""
    text: str
    criterion: str
    # Without points it is only a text. With 0 it gives a mark, and takes nothing from it.
    points: Decimal | None = None
    out_of: Decimal

    def __post_init__(self) -> None:
        _refuse_odd_numbers(self.points, self.out_of)


class Match(Entry, frozen=True, kw_only=True):
    submission: str
    # Empty if the work belongs to nobody in the class.
    students: tuple[str, ...]


class Dismissal(Entry, frozen=True, kw_only=True):
    notice: str


class Share(Entry, frozen=True, kw_only=True):
    """The students whom the step's marker takes: a section, a part of the class, or both."""

    section: str = ""
    part: Annotated[int, Meta(ge=1)] = 1
    parts: Annotated[int, Meta(ge=1)] = 1


AnyEntry = Score | Comment | Extension | Remark | Match | Dismissal | Share


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One action of a marker, which is saved and undone as a whole."""

    format: int
    id: str
    marker: str
    time: Moment
    summary: str
    # The id of an entry is that of its step, a dot, and its index here.
    entries: tuple[AnyEntry, ...] = ()
    # The ids of earlier entries, or of rows in the instructor's adjustments.
    replaces: tuple[str, ...] = ()
    undoes: str = ""


def _refuse_odd_numbers(*numbers: Decimal | None) -> None:
    for number in numbers:
        if number is not None and not (number.is_finite() and abs(number) < _MOST_POINTS):
            raise ValueError(f"{number} is not a number of points")
