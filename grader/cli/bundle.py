"""grader bundle"""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("platform", type=click.Choice(["gradescope"]), expose_value=False)
@click.option("--assignment", metavar="NAME", required=True, help="Which assignment.")
@click.option("--out", type=options.PATH, metavar="FILE", required=True, help="The zip to write.")
@options.rubric
def bundle(assignment: str, out: Path, rubric: Path | None) -> int:
    """Write an autograder zip, ready to upload. It holds your seed, so keep it from students."""
    from grader import catalog
    from grader.handing.gradescope import gradescope_bundle
    from grader.storage import write_whole

    chosen = catalog.assignment_named(assignment)
    write_whole(out, gradescope_bundle(chosen, catalog.rubric_in_force(rubric)))
    click.echo(f"Wrote {out}. Upload it as the autograder of a programming assignment.")
    return 0
