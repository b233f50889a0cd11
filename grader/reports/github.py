"""Formats a result for GitHub Actions: annotations on the student's lines, and a job summary."""

import os
import re
from pathlib import Path

from grader.intake.names import as_text
from grader.reports.feedback import (
    BONUS_HEADING,
    bonus_remark,
    is_unwritten,
    losses,
    missed_bonuses,
    notes_and_flags,
    plain_feedback,
    status_word,
    title_of,
)
from grader.result.model import CriterionResult, Result

# GitHub shows ten of each kind for a step, cuts a message at 4,096 characters,
# and drops a summary of over 1 MiB whole.
_MOST_OF_A_KIND = 10
_LONGEST_MESSAGE = 4000
_LONGEST_EXPLANATION = 8000


def to_annotations(result: Result, folder: str) -> str:
    """Return the result as workflow commands only, so that student text never starts a line.

    `folder` is the submission's path in the repository. It is empty or ends with a slash.
    """
    if result.reason:
        return _command("error", f"Not graded: {result.reason}", title="grader")
    commands: dict[str, list[str]] = {"error": [], "warning": []}
    for group in losses(result):
        first = group[0]
        kind = "warning" if first.status == "review" or is_unwritten(first) else "error"
        commands[kind].append(_annotation(kind, first, folder, title_of(group)))
    notices = [
        _annotation("notice", group[0], folder, f"Bonus not earned - {title_of(group)}")
        for group in missed_bonuses(result)
    ]
    score = _command("notice", _score(result), title="Self-check")
    shown = [*commands["error"][:_MOST_OF_A_KIND], *commands["warning"][:_MOST_OF_A_KIND]]
    return "".join([*shown, *notices[: _MOST_OF_A_KIND - 1], score])


def _annotation(kind: str, criterion: CriterionResult, folder: str, title: str) -> str:
    place = {}
    if criterion.location:
        place["file"] = folder + criterion.location.file
        # GitHub would count the lines of a notebook's JSON. The message names the cell.
        if not criterion.location.cell:
            place["line"] = str(criterion.location.line)
    return _command(kind, plain_feedback(criterion), **place, title=title)


def to_summary(result: Result) -> str:
    if result.reason:
        return f"## Not graded\n\n{_fenced(result.reason)}"
    rows = []
    for criterion in result.criteria:
        score = "?" if criterion.score is None else criterion.score
        name = f"`{criterion.id}`{' (bonus)' if criterion.bonus else ''}"
        rows.append(f"| {name} | {status_word(criterion)} | {score} / {criterion.max_score} |")
    parts = [
        f"## {_score(result)}\n",
        "| Criterion | Status | Points |",
        "|---|---|--:|",
        *rows,
        "",
    ]
    for group in losses(result):
        parts += [f"### {title_of(group)}\n", _fenced(plain_feedback(group[0]))]
    if missed := missed_bonuses(result):
        parts.append(f"### {BONUS_HEADING}\n")
        for group in missed:
            parts += [f"#### {title_of(group)}\n", _fenced(plain_feedback(group[0]))]
    if remarks := notes_and_flags(result.notes, result.flags):
        parts += ["### Notes\n", _fenced("\n".join(remarks))]
    return "\n".join(parts)


def _score(result: Result) -> str:
    points = f"{result.score} of {result.max_score} points{bonus_remark(result)}"
    return f"{points}. This is not your official grade."


def _command(kind: str, message: str, **properties: str) -> str:
    listed = ",".join(
        f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    return f"::{kind} {listed}::{_escaped(message[:_LONGEST_MESSAGE])}\n"


def _escaped(text: str) -> str:
    # The runner also obeys its older form, ##[command], anywhere in a line.
    text = text.replace("##[", "## [")
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _fenced(text: str) -> str:
    """Wrap text in a Markdown code fence that is longer than any fence inside it."""
    text = text[:_LONGEST_EXPLANATION]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}\n"


def render(result: Result, submission: Path) -> str:
    """Return the annotations, and append the summary to the job's summary file."""
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write(to_summary(result))
    top = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    folder = submission.resolve()
    is_inside = folder.is_dir() and top in folder.parents
    place = f"{folder.relative_to(top).as_posix()}/" if is_inside else ""
    return to_annotations(result, as_text(place))
