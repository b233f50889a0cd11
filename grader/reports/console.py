"""Printing a report to the terminal."""

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments


def show(report: RenderableType) -> None:
    """Print without the blanks that pad a table's lines, which would spoil a copied example."""
    console = Console()
    segments = []
    for line in Segment.split_lines(console.render(report)):
        while line and not line[-1].text.strip():
            line.pop()
        last = [each._replace(text=each.text.rstrip()) for each in line[-1:]]
        segments += [*line[:-1], *last, Segment.line()]
    console.print(Segments(segments), end="", crop=False)
