"""The `grader audit` command."""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("solution", type=options.PATH)
@options.assignment
@options.rubric
@options.seed
@options.jobs
@options.output_format("json")
@click.option("--files", metavar="PATTERN", help="Mutate only these files, such as 'array*'.")
@click.option(
    "--pairs",
    type=click.IntRange(min=0),
    default=40,
    show_default=True,
    metavar="N",
    help="Try at most so many pairs of faults.",
)
def audit(
    solution: Path,
    assignment: str | None,
    rubric: Path | None,
    seed: int | None,
    jobs: int | None,
    output_format: str,
    files: str | None,
    pairs: int,
) -> int:
    """Test the checks, with faulty mutants and harmless rewrites of a right solution.

    The exit status is 0 if the checks got everything right, 1 if not, and 2 if there was no audit.
    """
    from dataclasses import replace

    from rich.console import Console

    from grader import catalog
    from grader.audit.accepted import read_accepted
    from grader.audit.reach import unreached_in
    from grader.audit.report import render_audit
    from grader.audit.run import Auditor
    from grader.batch.pool import JudgePool, default_jobs
    from grader.cli.progress import progress_bar
    from grader.intake.submission import read_submission
    from grader.judge.assignment import provided_for
    from grader.judge.grading import Options
    from grader.reports.as_json import to_json

    submission = read_submission(solution)
    chosen = catalog.find(assignment) if assignment else catalog.recognise([submission], solution)
    submission = replace(submission, files=provided_for(chosen).without_copies(submission.files))
    in_force = catalog.rubric_in_force(chosen, rubric, seed)
    catalog.refuse_incomplete_copy(chosen, in_force)
    own = in_force.assignments[chosen.name]
    # Leave out the criteria that are marked by hand, since nobody marks a mutant.
    by_checks = replace(own, manual={}, points={name: own.points[name] for name in own.checked})
    in_force = replace(in_force, assignments={chosen.name: by_checks})
    accepted = read_accepted(solution)
    with JudgePool(chosen, in_force, jobs or default_jobs(), Options(shrinks=False)) as pool:
        auditor = Auditor(submission, pool, files, pairs)
        with progress_bar(f"Auditing {chosen.name}", auditor.size) as advance:
            found = auditor.run(accepted, unreached_in(submission, chosen, in_force), advance)
    if output_format == "json":
        click.echo(to_json(found), nl=False)
    else:
        Console().print(render_audit(found), soft_wrap=True)
    return 0 if found.is_clean else 1
