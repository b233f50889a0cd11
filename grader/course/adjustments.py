"""Reads the marks that people enter: `adjustments*.csv`."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.course.own_files import ADJUSTMENTS, tables_called
from grader.course.roster import Student
from grader.course.student_index import StudentIndex
from grader.course.teams import Team
from grader.errors import ErrorList, suggest
from grader.files.tables import Row, Table, is_blank, read_columns
from grader.files.text import printable, read_number
from grader.result.scoring import total
from grader.rubric.model import TOTAL, AssignmentRubric

# The criterion name used for a `final` row. It cannot clash with a rubric's own "final".
FINAL = "the final grade"
_COLUMNS = {"criterion": ("criteria",), "score": ("points", "mark", "grade")}
_OPTIONAL = {"comment": ("comments", "note", "notes", "feedback", "reason")}


@dataclass(frozen=True)
class Adjustment:
    """One manual mark or comment, read from one row."""

    row: Row
    student: Student
    # Empty for a comment on the whole submission.
    criterion: str
    score: Decimal | None
    comment: str
    # Set if the score was given as a percentage of the maximum.
    per_cent: Decimal | None = None

    @property
    def place(self) -> str:
        return f"{self.row.path.name}, line {self.row.line}"

    @property
    def identity(self) -> tuple[object, ...]:
        """The values that were entered. They identify the mark until its row is edited."""
        score = self.score if self.per_cent is None else f"{self.per_cent}%"
        return self.student.key, self.criterion, score, self.comment


def maximum_for(
    criterion: str, points: Mapping[str, Decimal | None], bonus: Collection[str]
) -> Decimal | None:
    """Return what a mark is out of, or None if the rubric leaves its criterion out."""
    if criterion in (TOTAL, FINAL):
        return total(points[name] for name in points if name not in bonus) if points else None
    most = points.get(criterion)
    return None if most is None else total([most])


def read_adjustments(
    folder: Path,
    rubric: AssignmentRubric,
    earlier_points: Mapping[str, Decimal],
    index: StudentIndex,
    teams: list[Team],
) -> dict[Student, list[Adjustment]]:
    """Return each student's adjustments. One entered for a student also applies to partners."""
    partners = {student: team.students for team in teams for student in team.students}
    found: dict[Student, list[Adjustment]] = defaultdict(list)

    def add(table: Table, column: dict[str, int | None], row: Row) -> None:
        _refuse_split_number(table, row, column["score"] or 0, column["comment"])
        student = index.named_in(row, row[column["student"]])[0]
        criterion = _criterion(row, row[column["criterion"]].lower(), rubric)
        score, per_cent = _score(row, row[column["score"]], criterion, rubric, earlier_points)
        comment = printable(_comment(table, row, column["comment"]))
        if score is not None or comment:
            adjustment = Adjustment(row, student, criterion, score, comment, per_cent)
            for member in partners.get(student, [student]):
                _refuse_disagreement(adjustment, found[member])
                found[member].append(adjustment)

    with ErrorList() as errors:
        for path in tables_called(folder, ADJUSTMENTS):
            with errors.collecting():
                if is_blank(path):
                    continue
                table, column = read_columns(
                    path, {"student": index.COLUMNS, **_COLUMNS}, _OPTIONAL
                )
                for row in table.rows:
                    with errors.collecting():
                        add(table, column, row)
    return found


def _refuse_split_number(table: Table, row: Row, score: int, comment: int | None) -> None:
    """Refuse a row in which an unquoted decimal comma may have split the score into two cells."""
    after = "".join(row.cells[score + 1 : score + 2])
    is_suspect = comment == score + 1 or len(row.cells) > len(table.header.cells)
    has_commas = table.style.separator == "," and not table.is_workbook
    if has_commas and is_suspect and after.rstrip("%").isdigit() and "." not in row[score]:
        row.refuse(
            f"{row[score]},{after} could be one number or two cells. "
            f"Write {row[score]}.{after}, or put words in the comment."
        )


def _comment(table: Table, row: Row, column: int | None) -> str:
    """Return a row's comment. In the last column it may contain unquoted separators."""
    separator = table.style.separator
    if column == len(table.header.cells) - 1 and any(row.cells[column + 1 :]):
        return f"{separator} ".join(cell.strip() for cell in row.cells[column:] if cell.strip())
    table.refuse_overflow(row)
    return row[column]


def _criterion(row: Row, text: str, rubric: AssignmentRubric) -> str:
    """Return the full name of the criterion that a cell names, or "" for a general comment."""
    known = [*rubric.points, TOTAL]
    if text in known:
        return text
    if text in ("", "comment"):
        return ""
    fitting = [name for name in known if name.endswith(f".{text}")]
    if text == "final" and len(fitting) != 1:
        return FINAL
    if len(fitting) != 1:
        likely = fitting or [name for name in known if text.endswith(f".{name}")]
        advice = f"Is it {' or '.join(likely)}?" if likely else suggest(text, [*known, "final"])
        row.refuse(f"no one criterion is called {text!r}. {advice}")
    return fitting[0]


def _score(
    row: Row,
    text: str,
    criterion: str,
    rubric: AssignmentRubric,
    earlier_points: Mapping[str, Decimal],
) -> tuple[Decimal | None, Decimal | None]:
    """Return a row's points, and its per cent if it gives one."""
    if not text:
        return None, None
    number = read_number(text.removesuffix("%").strip())
    if number is None:
        row.refuse(f"the score {text!r} is not a plain number of points, such as 2.5, or 80%.")
    if not criterion:
        row.refuse(
            f"a score needs its criterion. To add to the sum, write {TOTAL}. "
            "To set the whole grade, write final."
        )
    most = maximum_for(criterion, rubric.points, rubric.bonus)
    # A per cent leaves the bonus out, but a whole grade may reach as far as the bonus does.
    highest = maximum_for(criterion, rubric.points, bonus=())
    per_cent = total([number]) if text.endswith("%") else None
    score = total([number if per_cent is None else (most or 0) * per_cent / 100])
    limit = f"{highest} points{'' if highest == most else ' with the bonus'}"
    if criterion == TOTAL and highest is not None and abs(score) > highest:
        row.refuse(f"{text} is more than the whole assignment's {limit}.")
    if criterion != TOTAL and highest is not None and not 0 <= score <= highest:
        cause = f"{criterion} takes 0 to {limit}, and this is {text}."
        before = maximum_for(criterion, earlier_points, rubric.bonus)
        if before not in (None, most):
            cause += f" At the last run it was out of {before}. A per cent follows the weight."
        row.refuse(cause)
    return score, per_cent


def _refuse_disagreement(new: Adjustment, earlier: list[Adjustment]) -> None:
    """Refuse a mark if an earlier one gives the same criterion a different score."""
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
