"""The `grader batch` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options

if TYPE_CHECKING:
    from grader.course.attempts import Choice


@click.command()
@click.argument("source", type=options.PATH)
@click.option(
    "--out", type=options.PATH, metavar="DIR", required=True, help="Where to write the results."
)
@click.option(
    "--roster", metavar="FILE", help="The class, as CSV or .xlsx. An LMS's gradebook will do."
)
@options.assignment
@options.rubric
@options.seed
@click.option(
    "--due",
    metavar="TIME",
    help='In place of the rubric\'s deadline: "2026-03-10 13:00 America/Chicago".',
)
@click.option(
    "--attempt",
    type=click.Choice(["latest", "on-time", "merged"]),
    help="Which of several attempts counts. By default the latest.",
)
@options.jobs
@options.coverage
@click.option(
    "--unconfined", is_flag=True, help="Go on even if this machine cannot confine student code."
)
@click.option("--reset", is_flag=True, help="Forget the options of the last run into this folder.")
def batch(
    source: Path,
    out: Path,
    roster: str | None,
    assignment: str | None,
    rubric: Path | None,
    seed: int | None,
    due: str | None,
    attempt: "Choice | None",
    jobs: int | None,
    coverage: bool,
    unconfined: bool,
    reset: bool,
) -> int:
    """Grade a class: an LMS's download, zipped or not, or a folder of submissions.

    Run it again after any change. It keeps its options, and grades only what has changed.

    The exit status is 0 if all were graded, 1 if some need you, and 2 if grading could not start.
    """
    from grader.batch.output import OutputFolder
    from grader.batch.pool import default_jobs
    from grader.batch.run_file import Settings
    from grader.batch.saved_options import SavedOptions
    from grader.batch.start import start_batch
    from grader.cli.progress import progress_bar
    from grader.files.text import command, printable
    from grader.intake.entries import opened
    from grader.reports.console import show
    from grader.reports.summary import render_summary
    from grader.sandbox.sandbox import available_layers, missing_protection

    accepted = tuple(missing_protection(available_layers())) if unconfined else None
    rubric_file = str(rubric) if rubric else None
    given = Settings(rubric_file, roster, seed, due, attempt, coverage or None, accepted)
    with OutputFolder(out) as output:
        saved = SavedOptions(output, given, reset)
        with opened(source) as top:
            work = start_batch(top, source, assignment, output, saved)
            if work.assignment.suite != "junit":
                options.say_if_python_is_old(work.rubric)
            with progress_bar(f"Grading {work.assignment.name}", len(work.course.teams)) as advance:
                overview = work.run(jobs or default_jobs(), advance)

    show(render_summary(overview))
    lines = list(saved.remarks)
    if kept := saved.kept():
        lines.insert(0, f"Kept from the last run: {' '.join(kept)}")
    if overview.edited_copy:
        lines.append(
            f"grades.csv had been edited, and that copy is now {overview.edited_copy}. "
            "Marks count only in adjustments.csv."
        )
    lines += [f"Grades: {output.grades}", f"Report: {output.report}"]
    if overview.needs_instructor:
        lines.append(f"To mark and settle in the browser: {command('mark', out)}")
    click.echo(printable("\n".join(["", *lines])))
    return 1 if overview.needs_instructor else 0
