"""The `grader pack` command."""

import getpass
import sys
from pathlib import Path

import click

from grader.cli import options
from grader.errors import GraderError, NotGradable


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.assignment
@click.option("--name", help="Your name, used to name the zip. Asked for if it is left out.")
@click.option("--partner", help="Your partner's name, if the assignment has partners.")
def pack(path: Path, assignment: str | None, name: str | None, partner: str | None) -> int:
    """Check the work in a folder, and write the zip to hand in there."""
    from grader.cli.grading import grade_path
    from grader.cli.selection import shown_part
    from grader.files.storage import write_whole
    from grader.files.text import printable
    from grader.packaging.packing import archive_name, has_partners, packed

    if not path.is_dir():
        advice = ' Put a name of several words in quotes: --name "Sam Sample".' if name else ""
        raise GraderError(f"{path}: this is not a folder.{advice}")
    graded = grade_path(path, assignment, None)
    result = shown_part(graded.result)
    if graded.submission is None or graded.assignment is None:
        raise NotGradable(f"Nothing was packed: {result.reason}", result.log)
    chosen = graded.assignment
    wants_partner = has_partners(chosen) and partner is None
    if name is None and sys.stdin.isatty():
        name = click.prompt("Your name")
        if wants_partner:
            partner = click.prompt("Your partner's name, if you have one", "", show_default=False)
    archive = path / archive_name(chosen, name or getpass.getuser(), partner)
    write_whole(archive, packed(graded.submission, chosen))

    lines = [f"Self-check: {result.score} / {result.max_score}. This is not your official grade."]
    if result.reason:
        lines = [f"The work could not be checked: {result.reason}"]
    elif not result.has_full_marks:
        lines.append("`grader check` shows what is still to fix. You can pack again at any time.")
    lines += result.flags
    if name is None:
        lines.append("It is named after your login. For another name, use --name.")
    if wants_partner and not partner:
        lines.append("It names no partner. If you have one, use --partner.")
    click.echo(printable("\n".join([*lines, f"Hand in {archive}"])))
    return 0
