"""Builds source listings in which each line is annotated with what the checks found."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from posixpath import basename, commonpath, dirname
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.contract.notebooks import cells_in, is_notebook
from grader.course.grades import MarkerComment
from grader.intake.sources import is_source, source_text
from grader.result.model import CriterionResult, Location, Result, Unreached

# Syntax colouring is slow on large files, and no handwritten file is this long.
_LONGEST_COLOURED = 100_000


class Line(NamedTuple):
    place: Location
    text: str
    html: Markup
    faults: list[CriterionResult]
    comments: list[MarkerComment]
    # "never" for a line that never ran, "partly" for a branch that was never taken.
    reach: str


class Listing(NamedTuple):
    path: str
    lines: list[Line]

    @property
    def is_marked(self) -> bool:
        return any(line.faults or line.comments or line.reach for line in self.lines)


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
    sources: dict[str, str],
    faults: Sequence[CriterionResult] = (),
    comments: Sequence[MarkerComment] = (),
    unreached: Sequence[Unreached] = (),
    colours_all: bool = False,
) -> Iterator[Listing]:
    """Yield a listing of each file that is not blank.

    Colouring is slow, so by default only the files with something to show are coloured.
    """
    faults_at = defaultdict(list)
    for fault in faults:
        if fault.location:
            faults_at[fault.location].append(fault)
    comments_at = defaultdict(list)
    for comment in comments:
        if place := place_of(comment, sources):
            comments_at[place].append(comment)
    reach = {(gap.file, line): "partly" for gap in unreached for line in gap.branches}
    reach |= {(gap.file, line): "never" for gap in unreached for line in gap.lines}
    marked_files = {place.file for place in (*faults_at, *comments_at)}
    marked_files |= {file for file, _ in reach}
    for path, text in sources.items():
        if text := text.rstrip():
            plain = lines_of(path, text)
            is_coloured = (colours_all or path in marked_files) and len(text) < _LONGEST_COLOURED
            shown = _coloured(path, text) if is_coloured else map(escape, plain.values())
            lines = []
            for number, (html, at) in enumerate(zip(shown, plain, strict=False), 1):
                gap = reach.get((path, number), "")
                lines.append(Line(at, plain[at], html, faults_at[at], comments_at[at], gap))
            yield Listing(path, lines)


def lines_of(path: str, text: str) -> dict[Location, str]:
    """Return a file's lines by their locations."""
    text = text.rstrip()
    return dict(zip(_places(path, text), text.split("\n"), strict=False))


def place_of(comment: MarkerComment, sources: dict[str, str]) -> Location | None:
    """Return where a comment's line is now, or None if the work no longer has that line."""
    old = comment.place
    if old is None:
        return None
    paths = [path for path in sources if basename(path) == basename(old.file)]
    same = [
        place
        for path in ([old.file] if old.file in sources else paths)
        for place, line in lines_of(path, sources[path]).items()
        if line.strip() == comment.code
    ]
    return min(
        same, key=lambda place: (place.cell != old.cell, abs(place.line - old.line)), default=None
    )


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


# The marking page shows the same files again after each change.
@lru_cache(maxsize=32)
def _coloured(path: str, text: str) -> list[Markup]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(
        "py" if is_notebook(path) else path.rpartition(".")[2].lower(), stripnl=False
    )
    html = highlight(text, lexer, HtmlFormatter(nowrap=True))
    return [Markup(line) for line in html.split("\n")[: text.count("\n") + 1]]
