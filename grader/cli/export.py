"""The `grader export` command."""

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
    help="canvas, blackboard, moodle or brightspace.",
)
@click.option(
    "--gradebook", type=options.PATH, metavar="FILE", help="The gradebook downloaded from the LMS."
)
@click.option("--out", type=options.PATH, metavar="FILE", help="The file to upload.")
@click.option("--column", metavar="TITLE", help="The column to fill, if the gradebook has several.")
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
    system: str | None,
    gradebook: Path | None,
    out: Path | None,
    column: str | None,
    points: float | None,
    overwrite: bool,
    zero_missing: bool,
) -> int:
    """Turn the output folder of `batch` into a gradebook file to upload.

    Feedback files, and sources for a similarity checker, are written into DIR. With no
    gradebook, only those are written.
    """
    from grader.batch.export.run import Gradebook, export_class
    from grader.course.upload import UploadOptions
    from grader.files.text import printable

    chosen = UploadOptions(
        column, Decimal(str(points)) if points else None, overwrite, zero_missing
    )
    target = None
    if gradebook or out or column or points or overwrite or zero_missing:
        if not (system and gradebook and out):
            raise click.UsageError("An upload needs all of --to, --gradebook and --out.")
        target = Gradebook(gradebook, out, chosen)
    click.echo(printable("\n".join(export_class(folder, system and system.lower(), target))))
    return 0
