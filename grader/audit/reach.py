"""The search for lines of a solution that no check reaches."""

from grader.batch.pool import JudgePool
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment
from grader.judge.grading import Options
from grader.result.model import Unreached
from grader.rubric.model import Rubric


def unreached_in(
    solution: Submission, assignment: Assignment, rubric: Rubric
) -> tuple[Unreached, ...]:
    """Grade the solution with coverage on, and return the lines that never ran."""
    with JudgePool(assignment, rubric, 1, Options(shrinks=False, coverage=True)) as pool:
        (result,) = pool.grade([solution])
    return result.unreached or ()
