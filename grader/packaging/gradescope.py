"""The autograder zip for Gradescope."""

from grader.intake.zipping import zipped
from grader.judge.assignment import Assignment
from grader.packaging.scripts import filled_in
from grader.packaging.wheel import repacked, wheel_name
from grader.rubric.model import Rubric
from grader.rubric.writing import to_yaml


def gradescope_bundle(assignment: Assignment, rubric: Rubric, with_java: bool) -> bytes:
    files = filled_in("gradescope", assignment, rubric, java=with_java)
    files["rubric.yaml"] = to_yaml(rubric).encode()
    files[wheel_name(assignment)] = repacked(assignment, rubric)
    return zipped(files)
