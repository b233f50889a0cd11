"""grader check"""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.assignment
@options.rubric
@options.seed
@options.output_format
def check(
    path: Path, assignment: str | None, rubric: Path | None, seed: int | None, output_format: str
) -> int:
    """Grade one submission: a folder or an archive.

    The exit status is 0 for full marks, 1 if points were lost or wait for review, and 2 if the
    submission was not graded.
    """
    from grader import catalog
    from grader.errors import NotGradable
    from grader.intake.submission import read_submission, submission_name
    from grader.judge.grading import require_python, ungraded, with_judge
    from grader.reports.as_json import to_json

    chosen = catalog.assignment_named(assignment) if assignment else None
    in_force = catalog.rubric_in_force(rubric, seed)
    path.stat()
    try:
        submission = read_submission(path)
        require_python(submission)
        chosen = chosen or catalog.recognise([submission], path)
        result = with_judge(chosen, in_force, lambda judge: judge.grade(submission))
    except NotGradable as error:
        result = ungraded(
            submission_name(path), chosen.name if chosen else None, in_force.seed, str(error)
        )

    if output_format == "json":
        click.echo(to_json(result), nl=False)
    elif result.status != "ungraded":
        from grader.reports.console import show
        from grader.reports.terminal import render

        show(render(result))
    if result.status == "ungraded":
        raise NotGradable(f"{result.log or ''}Not graded: {result.reason}")
    return 0 if result.has_full_marks else 1
