"""grader check"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.errors import NotGradable

if TYPE_CHECKING:
    from grader.result.model import Result

# These give the official grade: hidden criteria count, and a starter's settings are not read.
_PLATFORMS = ("gradescope", "classroom50")


@click.command()
@click.argument("path", type=options.PATH, default=".")
@options.assignment
@options.rubric
@options.seed
@options.coverage
@options.output_format("junit", "github", *_PLATFORMS)
@click.option(
    "--only",
    metavar="NAME",
    multiple=True,
    help="Show only these criteria, such as array or game.win.",
)
@click.option("--fail-under", type=float, metavar="POINTS", help="Exit with 0 from this score up.")
def check(
    path: Path,
    assignment: str | None,
    rubric: Path | None,
    seed: int | None,
    coverage: bool,
    output_format: str,
    only: tuple[str, ...],
    fail_under: float | None,
) -> int:
    """Grade one submission: a folder (by default this one) or an archive.

    The exit status is 0 for full marks, 1 if points were lost or wait for review, and 2 if the
    submission was not graded.
    """
    from grader.cli.grading import grade_path, remarks_on, shown_part

    is_official = output_format in _PLATFORMS
    if is_official and only:
        raise click.UsageError(
            f"--format {output_format} reports every criterion, so it takes no --only."
        )
    graded = grade_path(path, assignment, rubric, seed, not is_official, coverage)
    result = graded.result if is_official else shown_part(graded.result, only)
    if output_format != "text":
        click.echo(_report(result, output_format, path), nl=False)
    elif result.status != "ungraded":
        from grader.reports.console import show
        from grader.reports.terminal import SelfCheck

        show(SelfCheck(result, remarks_on(graded)))

    if result.status == "ungraded":
        # A runner reads this stream too, and the reason may hold a student's file name.
        told = output_format == "github"
        raise NotGradable(
            "Not graded." if told else f"{result.log or ''}Not graded: {result.reason}"
        )
    if fail_under is not None:
        return 0 if float(result.score or 0) >= fail_under else 1
    # A platform takes any other status for a failure of the grader.
    return 0 if is_official or result.has_full_marks else 1


def _report(result: "Result", output_format: str, path: Path) -> str:
    from grader.reports import as_json, classroom50, github, gradescope, junit

    match output_format:
        case "junit":
            return junit.to_junit(result)
        case "gradescope":
            return gradescope.to_gradescope(result)
        case "classroom50":
            heading = classroom50.heading_from(os.environ)
            return "" if result.reason else classroom50.to_classroom50(result, heading)
        case "github":
            if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
                with Path(summary).open("a", encoding="utf-8") as file:
                    file.write(github.to_summary(result))
            return github.to_annotations(result, _folder_in_repository(path))
    return as_json.to_json(result)


def _folder_in_repository(path: Path) -> str:
    top = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    is_inside = path.is_dir() and top in path.resolve().parents
    return f"{path.resolve().relative_to(top).as_posix()}/" if is_inside else ""
