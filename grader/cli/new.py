"""The `grader new` command."""

from pathlib import Path

import click

from grader.cli import options
from grader.files.text import as_typed


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option(
    "--tests", type=options.PATH, metavar="PATH", help="Your pytest, unittest or JUnit suite."
)
@click.option("--solution", type=options.PATH, metavar="PATH", help="A solution that passes it.")
@click.option(
    "--provided", type=options.PATH, metavar="PATH", help="Files that every student gets."
)
@click.option("--run-skipped", is_flag=True, help="Use the tests that the suite skips or disables.")
@click.option("--from", "original", metavar="NAME", help="Copy this built-in assignment.")
def new(
    folder: Path,
    tests: Path | None,
    solution: Path | None,
    provided: Path | None,
    run_skipped: bool,
    original: str | None,
) -> int:
    """Write an assignment of your own: from the tests that you have, or a small one to edit."""
    from grader import catalog
    from grader.files.text import printable
    from grader.packaging.new_assignment import write_assignment

    if original and (tests or solution):
        raise click.UsageError("Give either --from, or --tests and --solution.")
    if tests and solution:
        from grader.packaging.adopting.folder import adopt
        from grader.packaging.adopting.report import lines_about

        adopted = adopt(folder, tests, solution, provided, run_skipped)
        click.echo(printable("\n".join(lines_about(adopted))) + "\n")
    elif tests or solution or provided or run_skipped:
        raise click.UsageError("An assignment from a suite needs both --tests and --solution.")
    else:
        write_assignment(folder, catalog.find(original) if original else None)
    address = str(folder)
    if address.lower() in catalog.installed():
        # The bare name would mean the built-in assignment.
        address = f"./{address}"
    click.echo(f"Wrote {folder}, with a new seed. Keep it from students.")
    click.echo("\n".join(_next_steps(folder, as_typed(address), is_suite=tests is not None)))
    return 0


def _next_steps(folder: Path, address: str, is_suite: bool) -> list[str]:
    is_java = is_suite and (folder / "reference-java").is_dir()
    solution = folder / ("reference-java" if is_java else "reference")
    reference = as_typed(solution)
    lines = [] if solution.is_dir() else [f"Put a right solution in {reference}."]
    if is_suite:
        lines += [f"The points are in {folder / 'rubric.yaml'}.", ""]
    else:
        lines += ["", f"  pytest {as_typed(folder / 'checks')}"]
    lines.append(f"  grader check {reference} --assignment {address}")
    if not is_java:
        lines.append(f"  grader audit {reference} --assignment {address}")
    lines.append(f"  grader init {address} starter")
    if is_suite:
        lines.append(f"  grader batch submissions.zip --assignment {address} --out results")
    return lines
