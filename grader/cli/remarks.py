"""The remarks that a self-check makes beside its result."""

import sys
import sysconfig

from grader.cli.grading import Graded
from grader.result.scoring import total


def unseen_in(graded: Graded) -> list[str]:
    """Return sentences that say how much of the official grade a self-check cannot see."""
    criteria = graded.result.criteria
    remarks = []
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
            f"You have Python {mine}, but the rubric is for {theirs}: use nothing newer."
        )
    return remarks
