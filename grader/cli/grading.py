"""Grades one path, for `check` and `pack`."""

from dataclasses import dataclass
from pathlib import Path

from grader import catalog
from grader.errors import NotGradable
from grader.intake.provided import NOTHING_PROVIDED
from grader.intake.submission import Submission, read_submission, submission_name
from grader.judge.assignment import Assignment, provided_for
from grader.judge.grading import Options, with_judge
from grader.languages.detection import require_source
from grader.packaging.starter_settings import Starter, read_starter
from grader.result.findings import ungraded
from grader.result.model import Result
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
