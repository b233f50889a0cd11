"""Options that several commands share."""

import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.known_languages import LANGUAGES

if TYPE_CHECKING:
    from grader.rubric.model import Rubric

PATH = click.Path(path_type=Path, readable=False)
LANGUAGE = click.Choice(list(LANGUAGES), case_sensitive=False)

assignment = click.option(
    "--assignment",
    metavar="NAME|DIR",
    help="A built-in assignment, or the folder of your own. By default it is detected.",
)
rubric = click.option(
    "--rubric", type=PATH, metavar="FILE", help="Overrides parts of the assignment's own rubric."
)
seed = click.option("--seed", type=int, metavar="N", help="In place of the rubric's seed.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to grade at once. By default the cores available, at most 8.",
)
coverage = click.option(
    "--coverage", is_flag=True, help="Also find the lines that no check reached. No score changes."
)


def say_what_is_off(rubric: "Rubric", assignment: str) -> None:
    """Print a notice on standard error if the rubric switches any criteria off."""
    if notice := rubric.assignments[assignment].switched_off_notice:
        click.echo(f"grader: {notice}", err=True)


def say_if_python_is_old(rubric: "Rubric") -> None:
    """Print a warning on standard error if this Python is older than the rubric's."""
    if sys.version_info[:2] < rubric.python:
        mine, theirs = sysconfig.get_python_version(), rubric.python_name
        click.echo(
            f"grader: This is Python {mine}, but the rubric names {theirs}. Right Python code that "
            f"needs {theirs} loses points here, so install the grader under that version.",
            err=True,
        )


def output_format(*more: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    formats = click.Choice(["text", *more])
    return click.option(
        "--format", "output_format", type=formats, default="text", help="How to report."
    )
