"""A graded class, in a screenful."""

from collections import Counter
from collections.abc import Iterator
from statistics import mean, median

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from grader.reports.gradebook import Row
from grader.text import counted, printable

_MOST_ROWS = 40
_MOST_NAMED = 3
_MOST_LOST = 5


def render_summary(rows: list[Row], strays: list[str]) -> RenderableType:
    return Group(*_parts(rows, strays))


def _parts(rows: list[Row], strays: list[str]) -> Iterator[RenderableType]:
    if len(rows) <= _MOST_ROWS:
        yield _table(rows)
        yield Text()
    scores = [row.score for row in rows if row.status == "graded" and row.score is not None]
    line = f"{len(scores)} of {counted(len(rows), 'submission')} graded."
    if scores:
        line += f" Median {median(scores):.4g}, mean {mean(scores):.1f},"
        line += f" from {min(scores)} to {max(scores)}."
    yield Text(line, style="bold")
    losses = Counter(name for row in rows for name in row.lost).most_common(_MOST_LOST)
    if common := [f"{name} ({times})" for name, times in losses if times > 1]:
        yield Text(f"Lost most often: {', '.join(common)}.")
    needs = [(row.submission, text) for row in rows for text in row.attention]
    needs += [
        (printable(name), "Not graded: a loose file, not a folder or an archive.")
        for name in strays
    ]
    if needs:
        yield Text("\nFor you to look at", style="bold yellow")
        table = Table.grid(padding=(0, 2))
        table.add_column(overflow="fold")
        table.add_column(overflow="fold")
        for name, text in needs:
            table.add_row(Text(f"  {name}"), Text(text))
        yield table


def _table(rows: list[Row]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("Submission", overflow="fold")
    table.add_column("Score", justify="right", no_wrap=True)
    table.add_column("Lost", overflow="fold")
    for row in rows:
        names = [name.partition(".")[2] for name in row.lost]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        score = Text(str(row.score), style="green" if not row.lost else "")
        if row.status != "graded":
            score = Text(row.status, style="yellow")
        table.add_row(Text(row.submission), score, Text(", ".join(names[:_MOST_NAMED]) + more))
    return table
