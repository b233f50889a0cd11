"""Options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

assignment = click.option(
    "--assignment", metavar="NAME", help="Which assignment. By default the files tell."
)
rubric = click.option(
    "--rubric", type=PATH, metavar="FILE", help="In place of the built-in rubric."
)
seed = click.option("--seed", type=int, metavar="N", help="In place of the rubric's seed.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to grade at once. By default the cores available, at most 8.",
)
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="How to report.",
)
