"""Reads the fields of a submitted form, and refuses a bad one by name."""

from dataclasses import dataclass
from decimal import Decimal

from werkzeug.datastructures import MultiDict

from grader.course.facts import Terms
from grader.errors import GraderError
from grader.files.text import printable, read_number
from grader.result.scoring import total
from grader.rubric.model import TOTAL

_SIGNS = ("+", "-", "\N{MINUS SIGN}", "\N{EN DASH}")
_LONGEST_TEXT = 20_000


class BadField(GraderError):
    """A value that cannot be used. The page shows the message beside its field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Form:
    _values: "MultiDict[str, str]"

    def __getitem__(self, field: str) -> str:
        text = printable(self._values.get(field, "").replace("\r\n", "\n")).strip()
        if len(text) > _LONGEST_TEXT:
            raise BadField(field, f"This is longer than {_LONGEST_TEXT:,} characters.")
        return text

    def all(self, field: str) -> list[str]:
        """Return the values of a field that the form has several times, without blank ones."""
        return [text for value in self._values.getlist(field) if (text := value.strip())]

    @property
    def revision(self) -> int:
        """The journal's revision when the page was made."""
        return self._values.get("revision", 0, type=int)

    def criterion(self, terms: Terms) -> str:
        if terms.highest(self["criterion"]) is None:
            raise BadField("criterion", f"The rubric has no criterion {self['criterion']!r}.")
        return self["criterion"]

    def mark(self, criterion: str, terms: Terms) -> Decimal | None:
        """Return the points typed for a criterion, or None if the field is empty."""
        text = self["points"]
        if not text:
            return None
        points = self._points(criterion, terms)
        highest = terms.highest(criterion) or Decimal(0)
        if criterion == TOTAL and abs(points) > highest:
            raise BadField("points", f"{text} is more than the assignment's {highest} points.")
        if criterion != TOTAL and not 0 <= points <= highest:
            raise BadField("points", f"This takes 0 to {highest} points, not {text}.")
        return points

    def change(self, criterion: str, terms: Terms) -> Decimal | None:
        """Return the points that a remark adds or takes away, or None if the field is empty."""
        text = self["points"]
        if not text:
            return None
        points = self._points(criterion, terms)
        if points and not text.startswith(_SIGNS):
            raise BadField("points", f"Write -{text} to take points away, or +{text} to add them.")
        if abs(points) > (highest := terms.highest(criterion) or 0):
            raise BadField("points", f"{text} is more than the {highest} points that there are.")
        return points

    def _points(self, criterion: str, terms: Terms) -> Decimal:
        text = self["points"]
        number = read_number(text.removesuffix("%").strip())
        if number is None:
            raise BadField("points", "Write a number of points, such as 2.5, or 80%.")
        if text.endswith("%"):
            number = (terms.maximum(criterion) or 0) * number / 100
        return total([number])
