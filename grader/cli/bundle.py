"""The `grader bundle` command."""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("platform", type=click.Choice(["gradescope"]), expose_value=False)
@click.option("--assignment", metavar="NAME|DIR", required=True, help="Which assignment.")
@click.option("--out", type=options.PATH, metavar="FILE", required=True, help="The zip to write.")
@options.rubric
@click.option(
    "--language",
    type=options.LANGUAGE,
    help="java installs a JDK, and python none. By default a Java template decides.",
)
def bundle(assignment: str, out: Path, rubric: Path | None, language: str | None) -> int:
    """Write an autograder zip, ready to upload. It holds your seed, so keep it from students."""
    from grader import catalog
    from grader.files.storage import write_whole
    from grader.packaging.gradescope import gradescope_bundle

    chosen = catalog.find(assignment)
    with_java = language == "java" if language else catalog.template_of(chosen, "java").is_dir()
    if chosen.suite == "junit" and not with_java:
        raise click.UsageError(f"The tests of {chosen.name} are JUnit's, and so need a JDK.")
    in_force = catalog.rubric_in_force(chosen, rubric).with_default_python()
    catalog.refuse_incomplete_copy(chosen, in_force)
    options.say_what_is_off(in_force, chosen.name)
    write_whole(out, gradescope_bundle(chosen, in_force, with_java))
    click.echo(f"Wrote {out}. Upload it as the autograder of a programming assignment.")
    if chosen.suite != "junit":
        click.echo(f"It installs Python {in_force.python_name}, or its build says that it cannot.")
    if not (with_java or language):
        click.echo("It installs no JDK. For Java submissions, add --language java.")
    return 0
