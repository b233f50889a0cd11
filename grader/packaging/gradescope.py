"""The autograder zip for Gradescope."""

from grader.intake.zipping import zipped
from grader.judge.assignment import Assignment
from grader.packaging.scripts import filled_in
from grader.packaging.wheel import platforms_wheel, wheel_name
from grader.rubric.model import Rubric
from grader.rubric.writing import to_yaml


def gradescope_bundle(assignment: Assignment, rubric: Rubric, with_java: bool) -> bytes:
    only_java = assignment.suite == "junit"
    files = filled_in("gradescope", assignment, rubric, java=with_java, only_java=only_java)
    files["rubric.yaml"] = to_yaml(rubric.only(assignment.name)).encode()
    files[wheel_name(assignment)] = platforms_wheel(assignment, rubric)
    return zipped(files)
