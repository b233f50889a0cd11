"""Prints a report to the terminal."""

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments


def show(report: RenderableType) -> None:
    """Print a report without trailing spaces, which would spoil a copied example."""
    console = Console()
    segments = []
    for line in Segment.split_lines(console.render(report)):
        while line and not line[-1].text.strip():
            line.pop()
        if line:
            line[-1] = line[-1]._replace(text=line[-1].text.rstrip())
        segments += [*line, Segment.line()]
    console.print(Segments(segments), end="", crop=False)
