"""Builds source listings in which each line is annotated with what the checks found."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath, dirname
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.files.text import decode, printable
from grader.intake.collector import is_source
from grader.result.model import CriterionResult, Result, Unreached

# Syntax colouring is slow on large files, and no handwritten file is this long.
_LONGEST_COLOURED = 100_000


class Line(NamedTuple):
    number: int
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
        name: decode(data)
        for name, data in files.items()
        if is_source(name) and name.startswith(inside)
    }


def listings(
    sources: dict[str, str], faults: list[CriterionResult], unreached: tuple[Unreached, ...]
) -> Iterator[Listing]:
    at = defaultdict(list)
    for fault in faults:
        if fault.location:
            at[fault.location.file, fault.location.line].append(fault)
    reach = {(gap.file, line): "partly" for gap in unreached for line in gap.branches}
    reach |= {(gap.file, line): "never" for gap in unreached for line in gap.lines}
    for path, text in sources.items():
        if text := printable(text).rstrip():
            # Colouring is slow, so only the files that the page shows expanded are coloured.
            is_open = (
                any(file == path for file, _ in (*at, *reach)) and len(text) < _LONGEST_COLOURED
            )
            shown = _coloured(path, text) if is_open else map(escape, text.split("\n"))
            lines = [
                Line(number, html, at.get((path, number), []), reach.get((path, number), ""))
                for number, html in enumerate(shown, start=1)
            ]
            yield Listing(path, lines)


def _coloured(path: str, text: str) -> list[Markup]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(path.rpartition(".")[2], stripnl=False)
    html = highlight(text, lexer, HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[: text.count("\n") + 1]]
