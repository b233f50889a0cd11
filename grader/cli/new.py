"""The `grader new` command."""

import shlex
from pathlib import Path

import click

from grader.cli import options


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option("--from", "original", metavar="NAME", help="Copy this built-in assignment.")
def new(folder: Path, original: str | None) -> int:
    """Write a small, working assignment of your own, to edit."""
    from grader import catalog
    from grader.packaging.new_assignment import write_assignment

    write_assignment(folder, catalog.find(original) if original else None)
    address = str(folder)
    if address.lower() in catalog.installed():
        # The bare name would mean the built-in assignment.
        address = f"./{address}"
    address = shlex.quote(address)
    reference = shlex.quote(str(folder / "reference"))
    checks = shlex.quote(str(folder / "checks"))
    click.echo(f"Wrote {folder}, with a new seed. Keep it from students.")
    if not (folder / "reference").is_dir():
        click.echo(f"Put a right solution in {reference}.")
    click.echo(
        f"\n  pytest {checks}\n"
        f"  grader check {reference} --assignment {address}\n"
        f"  grader audit {reference} --assignment {address}\n"
        f"  grader init {address} starter"
    )
    return 0
