"""One result, for a person at a terminal. Students' text is never read as markup."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from grader.result.model import CriterionResult, Result

STATUS_STYLES = {
    "passed": "green",
    "partial": "yellow",
    "failed": "red",
    "blocked": "magenta",
    "review": "cyan",
}


def render(result: Result) -> RenderableType:
    return Group(*_parts(result))


def _parts(result: Result) -> Iterator[RenderableType]:
    yield Text.assemble((result.submission, "bold"), f"  {result.assignment}, seed {result.seed}\n")
    yield _scores(result)
    lost = [each for each in result.criteria if each.evidence]
    # Criteria that are lost for one cause, such as a missing file, are explained once.
    for _, alike in groupby(lost, key=lambda each: (each.status, each.evidence, each.location)):
        yield Text()
        yield from _explanation(list(alike))
    stood_in = sorted({name for each in result.criteria for name in each.stand_ins})
    notes = [*result.notes, *result.flags]
    if stood_in:
        notes.append(
            f"So that one fault costs once, a stand-in was used for {', '.join(stood_in)}."
        )
    if notes:
        yield Text("\nNotes", style="bold")
        yield from (Padding(Text(each), (0, 0, 0, 2), expand=False) for each in notes)
    waiting = " so far; some criteria wait for a person" if result.status == "review" else ""
    style = "bold green" if result.has_full_marks else "bold"
    yield Text(f"\nScore: {result.score} / {result.max_score}{waiting}", style=style)


def _scores(result: Result) -> Table:
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right"):
        table.add_column(justify=justify)
    for each in result.criteria:
        score = "?" if each.score is None else each.score
        status = Text(f"  {each.status}", style=STATUS_STYLES[each.status])
        table.add_row(status, Text(each.id), Text(f"{score} / {each.max_score}"))
    return table


def _explanation(criteria: list[CriterionResult]) -> Iterator[RenderableType]:
    first = criteria[0]
    assert first.evidence is not None
    heading = Text(
        ", ".join(each.id for each in criteria), style=f"bold {STATUS_STYLES[first.status]}"
    )
    if first.location:
        heading.append(f"  {first.location.file}:{first.location.line}", style="not bold default")
    yield heading
    yield Padding(Text(first.evidence.summary), (0, 0, 0, 2), expand=False)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in first.evidence.parts():
        table.add_row(f"  {label}", Text(text))
    if table.row_count:
        yield table
