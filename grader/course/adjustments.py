"""Reads the marks that people enter: `adjustments*.csv`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.course.roster import Student
from grader.course.teams import Team
from grader.course.who import Who
from grader.errors import GraderError, suggest
from grader.result.scoring import total
from grader.rubric.model import TOTAL, AssignmentRubric
from grader.tables import Row, Table, is_blank, read_columns
from grader.text import printable, read_number

_COLUMNS = {"criterion": ("criteria",), "score": ("points", "mark", "grade")}


@dataclass(frozen=True)
class Adjustment:
    row: Row
    student: Student
    # Empty for a comment on the whole.
    criterion: str
    score: Decimal | None
    comment: str

    @property
    def place(self) -> str:
        return f"{self.row.path.name}, line {self.row.line}"


def adjustment_files(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    named = [each for each in paths if each.name.lower().startswith("adjustments")]
    for path in named:
        if (
            path.suffix.lower() in (".xlsx", ".xls", ".ods")
            and not path.with_suffix(".csv").exists()
        ):
            raise GraderError(f"{path}: a workbook is not read. Save the sheet as CSV beside it.")
    return [each for each in named if each.suffix.lower() == ".csv"]


def read_adjustments(
    folder: Path, rubric: AssignmentRubric, who: Who, teams: list[Team]
) -> dict[Student, list[Adjustment]]:
    """Give each student's adjustments. One that is entered for a partner holds for both."""
    partners = {student: team.students for team in teams for student in team.students}
    found: dict[Student, list[Adjustment]] = defaultdict(list)
    for path in adjustment_files(folder):
        for adjustment in _read(path, rubric, who):
            for student in partners.get(adjustment.student, [adjustment.student]):
                _refuse_disagreement(adjustment, found[student])
                found[student].append(adjustment)
    return found


def _read(path: Path, rubric: AssignmentRubric, who: Who) -> Iterator[Adjustment]:
    if is_blank(path):
        return
    optional = {"comment": ("comments", "note", "notes", "feedback", "reason")}
    table, column = read_columns(path, {"student": who.COLUMNS, **_COLUMNS}, optional)
    for row in table.rows:
        _refuse_split_number(table, row, column["score"] or 0, column["comment"])
        student = who.named_in(row, row[column["student"]])[0]
        criterion = _criterion(row, row[column["criterion"]].lower(), rubric)
        score = _score(row, row[column["score"]], criterion, rubric)
        comment = printable(_comment(table, row, column["comment"]))
        if score is not None or comment:
            yield Adjustment(row, student, criterion, score, comment)


def _refuse_split_number(table: Table, row: Row, score: int, comment: int | None) -> None:
    """Between commas, a decimal comma without quotes makes two cells of one number."""
    after = "".join(row.cells[score + 1 : score + 2])
    is_suspect = comment == score + 1 or len(row.cells) > len(table.header.cells)
    if table.style.separator == "," and is_suspect and after.isdigit() and "." not in row[score]:
        row.refuse(
            f"{row[score]},{after} could be one number or two cells. "
            f"Write {row[score]}.{after}, or put words in the comment."
        )


def _comment(table: Table, row: Row, column: int | None) -> str:
    """In the last column, a comment that was typed without quotes may hold separators."""
    separator = table.style.separator
    if column == len(table.header.cells) - 1 and any(row.cells[column + 1 :]):
        return f"{separator} ".join(each.strip() for each in row.cells[column:] if each.strip())
    table.refuse_overflow(row)
    return row[column]


def _criterion(row: Row, text: str, rubric: AssignmentRubric) -> str:
    known = [*rubric.points, TOTAL]
    if text in known:
        return text
    if text in ("", "comment"):
        return ""
    fitting = [name for name in known if name.endswith(f".{text}")]
    if len(fitting) != 1:
        likely = fitting or [name for name in known if text.endswith(f".{name}")]
        advice = f"Is it {' or '.join(likely)}?" if likely else suggest(text, known)
        row.refuse(f"no one criterion is called {text!r}. {advice}")
    return fitting[0]


def _score(row: Row, text: str, criterion: str, rubric: AssignmentRubric) -> Decimal | None:
    if not text:
        return None
    score = read_number(text)
    if score is None:
        row.refuse(f"the score {text!r} is not a plain number of points, such as 2.5.")
    if not criterion:
        row.refuse(f"a score needs its criterion. To add to the sum, write {TOTAL}.")
    most = total(rubric.points.values()) if criterion == TOTAL else rubric.points[criterion]
    if criterion == TOTAL and most is not None and abs(score) > most:
        row.refuse(f"{text} is more than the whole assignment's {most} points.")
    if criterion != TOTAL and most is not None and not 0 <= score <= most:
        row.refuse(f"{criterion} takes 0 to {total([most])} points, and this is {text}.")
    return total([score])


def _refuse_disagreement(new: Adjustment, earlier: list[Adjustment]) -> None:
    for old in earlier:
        if (
            old.criterion == new.criterion
            and None not in (old.score, new.score)
            and old.score != new.score
        ):
            advice = "Put their sum on one line." if new.criterion == TOTAL else "Keep one."
            new.row.refuse(
                f"{new.student.title} gets {new.score} for {new.criterion}, but {old.score} in "
                f"{old.row.place}. {advice}"
            )
