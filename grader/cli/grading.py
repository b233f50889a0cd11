"""Grading one path for `check` and `pack`, and what a self-check says beside its result."""

import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from grader import catalog
from grader.errors import GraderError, NotGradable
from grader.intake.provided import NOTHING_PROVIDED
from grader.intake.submission import Submission, read_submission, submission_name
from grader.judge.assignment import Assignment, provided_for
from grader.judge.grading import Options, with_judge
from grader.languages.detection import require_source
from grader.packaging.starter import Starter, read_starter
from grader.result.findings import ungraded
from grader.result.model import Result
from grader.result.scoring import narrowed, total
from grader.rubric.model import Rubric


@dataclass(frozen=True)
class Graded:
    result: Result
    rubric: Rubric
    settings: Path | None
    submission: Submission | None
    assignment: Assignment | None


def grade_path(
    path: Path,
    assignment: str | None,
    rubric_file: Path | None,
    seed: int | None = None,
    is_self_check: bool = True,
    coverage: bool = False,
) -> Graded:
    """Grade the submission at a path.

    Only a self-check reads the starter's settings, since the student is free to edit them.
    """
    # Raise OSError now if the path does not exist.
    path.stat()
    if is_self_check and not (rubric_file and assignment):
        starter = read_starter(path, assignment)
    else:
        starter = Starter(assignment=catalog.find(assignment) if assignment else None)
    chosen = starter.assignment
    settings = None if rubric_file else starter.rubric
    rubric = catalog.rubric_in_force(chosen, rubric_file or settings, seed)
    provided = provided_for(chosen) if chosen else NOTHING_PROVIDED
    try:
        submission = read_submission(path, provided=provided)
        require_source(submission)
    except NotGradable as error:
        known = chosen.name if chosen else None
        result = ungraded(submission_name(path), known, rubric.seed, str(error), error.log)
        return Graded(result, rubric, settings, None, chosen)
    chosen = chosen or catalog.recognise([submission], path)
    options = Options(
        coverage=coverage, flags_pastes=not is_self_check, is_official=not is_self_check
    )
    result = with_judge(chosen, rubric, lambda judge: judge.grade(submission), options)
    return Graded(result, rubric, settings, submission, chosen)


def shown_part(result: Result, only: tuple[str, ...] = (), hides: bool = True) -> Result:
    """Return the result without the hidden criteria, or any that --only does not ask for."""
    names = [criterion.id for criterion in result.criteria if not (hides and criterion.hidden)]
    words = [word for text in only for word in text.replace(",", " ").split()]
    if not (words and result.criteria):
        return narrowed(result, names)
    known = [criterion.id for criterion in result.criteria]
    wanted = {name for word in words for name in catalog.criteria_called(word, known)}
    if not wanted.intersection(names):
        raise GraderError(f"Your instructor has hidden {', '.join(words)} from the self-check.")
    return narrowed(result, wanted.intersection(names))


def unseen_in(graded: Graded) -> list[str]:
    """Return sentences that say how much of the official grade a self-check cannot see."""
    criteria, remarks = graded.result.criteria, []
    hidden = [criterion for criterion in criteria if criterion.hidden]
    if more := total(criterion.max_score for criterion in hidden if not criterion.bonus):
        remarks.append(f"The official grade has {more} more points, hidden or marked by hand.")
    if more := total(criterion.max_score for criterion in hidden if criterion.bonus):
        remarks.append(f"A further bonus of up to {more} is hidden or marked by hand.")
    copy = graded.assignment and graded.assignment.starter_copy
    names = copy.partly_private if copy else ()
    if in_part := [found for found in criteria if found.id in names and not found.hidden]:
        points = total(criterion.max_score for criterion in in_part)
        listed = ", ".join(criterion.id for criterion in in_part)
        remarks.append(f"Of the points here, {points} also depend on private checks: {listed}.")
    return remarks


def remarks_on(graded: Graded) -> list[str]:
    """Return the remarks that a self-check prints under its result."""
    remarks = ["This is a self-check, not your official grade.", *unseen_in(graded)]
    if graded.settings:
        remarks.append(f"The points and policies are those in {graded.settings}.")
    if graded.result.language == "python" and sys.version_info[:2] > graded.rubric.python:
        mine, theirs = sysconfig.get_python_version(), graded.rubric.python_name
        remarks.append(
            f"You have Python {mine}, but it is graded with {theirs}: use nothing newer."
        )
    return remarks
