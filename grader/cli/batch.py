"""grader batch"""

from itertools import islice
from pathlib import Path

import click

from grader.cli import options
from grader.errors import GraderError

# Enough of a class to tell its assignment from, even if some handed in the wrong one.
_SAMPLE = 25


@click.command()
@click.argument("source", type=options.PATH)
@click.option(
    "--out", type=options.PATH, metavar="DIR", required=True, help="Where to write the results."
)
@options.assignment
@options.rubric
@options.seed
@options.jobs
@options.coverage
@click.option(
    "--unconfined", is_flag=True, help="Go on even if this machine cannot confine student code."
)
def batch(
    source: Path,
    out: Path,
    assignment: str | None,
    rubric: Path | None,
    seed: int | None,
    jobs: int | None,
    coverage: bool,
    unconfined: bool,
) -> int:
    """Grade a class: a folder with a sub-folder or an archive for each submission.

    The exit status is 0 if all were graded, 1 if some need you, and 2 if grading could not start.
    """
    from grader import catalog
    from grader.batch.output import OutputFolder
    from grader.batch.pool import default_jobs
    from grader.batch.run import Batch, readable
    from grader.cli.progress import progress_bar
    from grader.intake.class_folder import read_class_folder
    from grader.reports.console import show
    from grader.reports.summary import render_summary
    from grader.sandbox.sandbox import available_layers, missing_protection

    chosen = catalog.assignment_named(assignment) if assignment else None
    in_force = catalog.rubric_in_force(rubric, seed)
    folder = read_class_folder(source, out)
    chosen = chosen or catalog.recognise(islice(readable(folder.hand_ins), _SAMPLE), source)
    layers = available_layers()
    if (missing := missing_protection(layers)) and not unconfined:
        raise GraderError(
            f"This machine lacks {' and '.join(missing)}, so student code could reach your files "
            "or the network. Grade on a recent Linux (see `grader doctor`), or accept the risk "
            "with --unconfined."
        )
    output = OutputFolder(out, chosen.name)
    work = Batch(chosen, in_force, output, tuple(layers), jobs or default_jobs(), coverage)

    with progress_bar(f"Grading {chosen.name}", len(folder.hand_ins)) as advance:
        rows = work.run(folder.hand_ins, advance)

    show(render_summary(rows, folder.strays))
    if output.last_run and output.last_run.hashes.rubric != in_force.digest(chosen.name):
        used = rubric or "the built-in one"
        click.echo(
            f"\nThe rubric or seed differs from the last run's. All were regraded with {used}."
        )
    click.echo(f"\nGrades:   {output.grades}\nFeedback: {output.results}")
    return 0 if all(row.status == "graded" for row in rows) else 1
