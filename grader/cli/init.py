"""The `grader init` command."""

from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("assignment")
@click.argument("folder", type=options.PATH, metavar="DIR")
@options.rubric
@click.option(
    "--language", type=options.LANGUAGE, help="The template's language, if there are several."
)
def init(assignment: str, folder: Path, rubric: Path | None, language: str | None) -> int:
    """Write a starter repository for students: template, handout, self-check and CI files.

    ASSIGNMENT is a built-in one, or the folder of your own.
    """
    from grader import catalog
    from grader.judge.assignment import SUITE_LANGUAGES
    from grader.packaging.starter import write_starter

    chosen = catalog.find(assignment)
    in_force = catalog.rubric_in_force(chosen, rubric).with_default_python()
    catalog.refuse_incomplete_copy(chosen, in_force)
    options.say_what_is_off(in_force, chosen.name)
    usual = SUITE_LANGUAGES[chosen.suite] if chosen.suite else catalog.usual_language(chosen)
    write_starter(folder, chosen, in_force, language or usual)
    click.echo(f"Wrote the {chosen.name} starter to {folder}. Students begin with its README.md.")
    if (language or usual) == "python":
        click.echo(f"It tells them that their work is graded with Python {in_force.python_name}.")
    return 0
