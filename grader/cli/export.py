"""grader export"""

from decimal import Decimal
from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option(
    "--to",
    "system",
    metavar="LMS",
    required=True,
    help="canvas, blackboard, moodle or brightspace.",
)
@click.option(
    "--gradebook", type=options.PATH, metavar="FILE", required=True, help="As the LMS gave it out."
)
@click.option("--out", type=options.PATH, metavar="FILE", required=True, help="The file to upload.")
@click.option("--column", metavar="TITLE", help="The assignment's, if the gradebook has several.")
@click.option(
    "--points",
    type=click.FloatRange(min=0, min_open=True, max=10**6),
    metavar="N",
    help="What the column is out of, if the gradebook does not say.",
)
@click.option("--overwrite", is_flag=True, help="Change grades that the gradebook already has.")
@click.option("--zero-missing", is_flag=True, help="Give 0 to those who handed in nothing.")
def export(
    folder: Path,
    system: str,
    gradebook: Path,
    out: Path,
    column: str | None,
    points: float | None,
    overwrite: bool,
    zero_missing: bool,
) -> int:
    """Turn the output folder of `batch` into a gradebook file to upload.

    Feedback files, and sources for a similarity checker, are written into DIR.
    """
    from grader.export.run import export_class
    from grader.export.upload import Wishes
    from grader.text import printable

    wishes = Wishes(column, Decimal(str(points)) if points else None, overwrite, zero_missing)
    click.echo(printable("\n".join(export_class(folder, system.lower(), gradebook, out, wishes))))
    return 0
