"""The autograder zip for Gradescope."""

from grader.handing.starter import filled_in
from grader.handing.wheel import WHEEL_NAME, repacked
from grader.intake.packing import zipped
from grader.judge.declarations import Assignment
from grader.rubric.model import Rubric
from grader.rubric.writing import to_yaml


def gradescope_bundle(assignment: Assignment, rubric: Rubric) -> bytes:
    scripts = filled_in("gradescope", assignment, rubric)
    return zipped(
        {**scripts, "rubric.yaml": to_yaml(rubric).encode(), WHEEL_NAME: repacked(rubric)}
    )
