"""The `grader check` command."""

from pathlib import Path

import click

from grader.cli import options
from grader.errors import NotGradable
from grader.reports.formats import FORMATS


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.assignment
@options.rubric
@options.seed
@options.coverage
@options.output_format(*FORMATS)
@click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help="Show only these criteria, such as array or game.win.",
)
@click.option("--fail-under", type=float, metavar="POINTS", help="Exit with 0 from this score up.")
@click.option(
    "--official",
    is_flag=True,
    help="Grade as `batch` does: hidden criteria count, and a starter's settings do not.",
)
def check(
    path: Path,
    assignment: str | None,
    rubric: Path | None,
    seed: int | None,
    coverage: bool,
    output_format: str,
    only: tuple[str, ...],
    fail_under: float | None,
    official: bool,
) -> int:
    """Grade one submission: a folder (by default this one) or an archive.

    The exit status is 0 for full marks, 1 if points were lost or wait for review, and 2 if the
    submission was not graded.
    """
    from msgspec import structs

    from grader.cli.grading import grade_path
    from grader.cli.remarks import remarks_on, unseen_in
    from grader.cli.selection import shown_part

    form = FORMATS.get(output_format)
    is_platform = bool(form and form.is_platform)
    if is_platform and only:
        raise click.UsageError(
            f"--format {output_format} reports every criterion, so it takes no --only."
        )
    is_self_check = not (official or is_platform)
    graded = grade_path(path, assignment, rubric, seed, is_self_check, coverage)
    if rubric and graded.assignment:
        options.say_what_is_off(graded.rubric, graded.assignment.name)
    if graded.result.language == "python":
        options.say_if_python_is_old(graded.rubric)
    # A starter's grader cannot give the official grade, if anything was kept from it.
    hides = is_self_check or bool(graded.assignment and graded.assignment.starter_copy)
    result = shown_part(graded.result, only, hides)
    if form:
        if hides:
            result = structs.replace(result, notes=(*result.notes, *unseen_in(graded)))
        click.echo(form.render(result, path), nl=False)
    elif result.status != "ungraded":
        from grader.reports.console import show
        from grader.reports.terminal import SelfCheck

        show(SelfCheck(result, remarks_on(graded) if hides else []))

    if result.status == "ungraded":
        reason = f"Not graded: {result.reason}"
        raise NotGradable("Not graded." if form and form.runs_commands else reason, result.log)
    if fail_under is not None:
        return 0 if float(result.score or 0) >= fail_under else 1
    return 0 if is_platform or result.has_full_marks else 1
