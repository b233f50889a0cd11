"""Renders a short summary of a graded class for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from grader.course.grades import Grade
from grader.files.text import counted, printable
from grader.reports.overview import TOPICS, Overview

_MOST_ROWS = 40
_MOST_NAMED = 3
_MOST_LOST = 5
# The HTML report shows the full comment.
_LONGEST_COMMENT = 200


def render_summary(overview: Overview) -> RenderableType:
    return Group(*_parts(overview))


def _parts(overview: Overview) -> Iterator[RenderableType]:
    grades = overview.grades
    if len(grades) <= _MOST_ROWS:
        yield _table(overview)
        yield Text()
    yield Text(_headline(overview), style="bold")
    if overview.terms.switched_off:
        yield Text(overview.terms.switched_off, style="yellow")
    losses = Counter(name for grade in grades for name in overview.lost_by(grade))
    common = [f"{name} ({times})" for name, times in losses.most_common(_MOST_LOST) if times > 1]
    if common:
        yield Text(f"Lost most often: {', '.join(common)}.")
    for title, missing in overview.without_work.items():
        yield Text(printable(f"{title}: {'; '.join(map(_with_exemption, missing))}."))
    for topic, title in TOPICS.items():
        # Group equal texts, so that a whole class waiting for the same mark takes one line.
        alike: dict[str, list[str]] = {}
        for notice in overview.about(topic):
            text = shorten(notice.text, _LONGEST_COMMENT) if topic == "comment" else notice.in_full
            alike.setdefault(text, []).append(notice.about)
        rows = []
        for text, names in alike.items():
            if topic == "review" and len(names) > _MOST_NAMED:
                rows.append((counted(len(names), "submission"), text))
            else:
                rows += [(name, text) for name in names]
        yield from _section(title, "bold yellow", rows)
    changes = [
        (change.student, f"{change.before} -> {change.after}", change.cause)
        for change in overview.grade_changes
    ]
    yield from _section("Changed since the last run", "bold", changes)


def _with_exemption(grade: Grade) -> str:
    name = grade.person.name or grade.person.key
    return f"{name} ({grade.exemption})" if grade.exemption else name


def _headline(overview: Overview) -> str:
    students = counted(len(overview.grades), "student")
    origin = f" from {overview.terms.system}" if overview.terms.system else ""
    line = f"{len(overview.scores_so_far)} of {students} graded{origin}"
    if not overview.spread:
        return f"{line}."
    spread = "{median}, mean {mean}, from {lowest} to {highest}.".format(**overview.spread)
    if overview.waiting:
        return f"{line}, {overview.waiting:,} of them only in part. Scores so far: median {spread}"
    return f"{line}. Median {spread}"


def _section(title: str, style: str, rows: Sequence[Sequence[str]]) -> Iterator[RenderableType]:
    if rows:
        yield Text(f"\n{title}", style=style)
        table = Table.grid(padding=(0, 2))
        for _ in rows[0]:
            table.add_column(overflow="fold")
        for name, *rest in rows:
            table.add_row(*(Text(printable(cell)) for cell in (f"  {name or 'All'}", *rest)))
        yield table


def _table(overview: Overview) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("Student", overflow="fold")
    has_names = any(grade.person.name and grade.person.ids for grade in overview.grades)
    if has_names:
        table.add_column("Name", overflow="fold")
    table.add_column("Final", justify="right", no_wrap=True)
    if overview.terms.bonus:
        table.add_column("Bonus", justify="right", no_wrap=True)
    table.add_column("Lost", overflow="fold")
    for grade in overview.grades:
        names = [overview.terms.short(name) for name in overview.lost_by(grade)]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        late = [f"{grade.late_penalty} for lateness"] if grade.late_penalty else []
        shown = f"{grade.score} so far" if grade.status == "review" else grade.shown
        if grade.holds:
            shown += ", held"
        if grade.final is None or grade.holds:
            style = "yellow"
        elif names or late:
            style = ""
        else:
            style = "green"
        cells = [Text(printable(grade.person.key))]
        if has_names:
            cells.append(Text(printable(grade.person.name)))
        lost = ", ".join(late + names[:_MOST_NAMED]) + more
        cells.append(Text(shown, style=style))
        if overview.terms.bonus:
            cells.append(Text(str(grade.bonus_points or "")))
        table.add_row(*cells, Text(lost))
    return table
