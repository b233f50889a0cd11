"""A student's source, line by line, with what the checks found at each."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import commonpath, dirname
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.files.text import decode, printable
from grader.intake.collector import is_source
from grader.result.model import CriterionResult, Result, Unreached

# Colouring a file takes time in step with its size, and no written work is this long.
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
    """Give the sources in the folder that the work was found in, and not a home's other ones."""
    located = [each.location.file for each in result.criteria if each.location]
    used = [*(result.files or {}).values(), *located]
    top = commonpath([dirname(each) for each in used]) if used else ""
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
    for each in faults:
        if each.location:
            at[each.location.file, each.location.line].append(each)
    reach = {(each.file, line): "partly" for each in unreached for line in each.branches}
    reach |= {(each.file, line): "never" for each in unreached for line in each.lines}
    for path, text in sources.items():
        if text := printable(text).rstrip():
            # Colouring is slow, so it is kept for the files that the page opens.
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
