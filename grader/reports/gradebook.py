"""grades.csv: a row for each student."""

import csv
import io
from dataclasses import dataclass
from decimal import Decimal

from grader.result.model import Result

_COLUMNS = ("student", "submission", "status", "score", "max_score", "late_penalty", "final")
_FORMULA_STARTS = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True)
class Row:
    """What the class's reports need of a result. A large class need not keep the rest in memory."""

    submission: str
    status: str
    score: Decimal | None
    max_score: Decimal | None
    scores: dict[str, Decimal | None]
    lost: tuple[str, ...]
    attention: tuple[str, ...]

    @classmethod
    def of(cls, result: Result) -> "Row":
        waiting = [each.id for each in result.criteria if each.status == "review"]
        attention = [f"Not graded: {result.reason}"] if result.reason else []
        attention += [f"To mark by hand: {', '.join(waiting)}."] if waiting else []
        return cls(
            submission=result.submission,
            status=result.status,
            score=result.score,
            max_score=result.max_score,
            scores={each.id: each.score for each in result.criteria},
            lost=tuple(
                each.id for each in result.criteria if each.status not in ("passed", "review")
            ),
            attention=(*attention, *result.flags),
        )


def to_csv(rows: list[Row], criteria: list[str]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_COLUMNS, *criteria])
    for row in rows:
        name = _as_text(row.submission)
        penalty, final = (0, row.score) if row.status == "graded" else (None, None)
        scores = map(row.scores.get, criteria)
        writer.writerow([name, name, row.status, row.score, row.max_score, penalty, final, *scores])
    # Excel needs the byte order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a student's name as a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell
