"""Builds source listings in which each line is annotated with what the checks found."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath, dirname
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.contract.notebooks import cells_in, is_notebook
from grader.files.text import printable
from grader.intake.sources import is_source, source_text
from grader.result.model import CriterionResult, Location, Result, Unreached

# Syntax colouring is slow on large files, and no handwritten file is this long.
_LONGEST_COLOURED = 100_000


class Line(NamedTuple):
    number: str
    html: Markup
    faults: list[CriterionResult]
    # "never" for a line that never ran, "partly" for a branch that was never taken.
    reach: str


class Listing(NamedTuple):
    path: str
    lines: list[Line]

    @property
    def is_marked(self) -> bool:
        return any(line.faults or line.reach for line in self.lines)


def work_files(files: dict[str, bytes], result: Result) -> dict[str, str]:
    """Return the source files in the folder where the work was found.

    A hand-in may be a whole home folder, whose other sources are left out.
    """
    located = [criterion.location.file for criterion in result.criteria if criterion.location]
    used = [*(result.files or {}).values(), *located]
    top = commonpath([dirname(path) for path in used]) if used else ""
    inside = f"{top}/" if top else ""
    return {
        name: source_text(name, data)
        for name, data in files.items()
        if is_source(name) and name.startswith(inside)
    }


def listings(
    sources: dict[str, str], faults: list[CriterionResult], unreached: tuple[Unreached, ...]
) -> Iterator[Listing]:
    at = defaultdict(list)
    for fault in faults:
        if fault.location:
            at[fault.location].append(fault)
    reach = {(gap.file, line): "partly" for gap in unreached for line in gap.branches}
    reach |= {(gap.file, line): "never" for gap in unreached for line in gap.lines}
    marked_files = {place.file for place in at} | {file for file, _ in reach}
    for path, text in sources.items():
        if text := printable(text).rstrip():
            # Colouring is slow, so only the files that the page shows expanded are coloured.
            is_open = path in marked_files and len(text) < _LONGEST_COLOURED
            shown = _coloured(path, text) if is_open else map(escape, text.split("\n"))
            lines = []
            for number, (html, place) in enumerate(
                zip(shown, _places(path, text), strict=False), 1
            ):
                label = str(place.line or "")
                lines.append(Line(label, html, at.get(place, []), reach.get((path, number), "")))
            yield Listing(path, lines)


def anchor_of(place: Location) -> str:
    return f"{place.cell}-{place.line}" if place.cell else str(place.line)


def _places(path: str, text: str) -> list[Location]:
    """Return the location of each line. The heading of a cell is its line 0."""
    if not is_notebook(path):
        return [Location(path, line) for line in range(1, text.count("\n") + 2)]
    cells = cells_in(text)
    return [
        Location(path, line, cell.number) for cell in cells for line in range(len(cell.lines) + 1)
    ]


def _coloured(path: str, text: str) -> list[Markup]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name("py" if is_notebook(path) else path.rpartition(".")[2], stripnl=False)
    html = highlight(text, lexer, HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[: text.count("\n") + 1]]
