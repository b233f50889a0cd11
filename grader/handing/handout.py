"""Brings a handout into line with the rubric in force."""

import re

from grader.judge.declarations import Assignment
from grader.result.scoring import total
from grader.rubric.model import Rubric

_HIDDEN = " (Not in the self-check.)"


def with_rubric(handout: str, assignment: Assignment, rubric: Rubric) -> str:
    """Rewrite each passage that stands between <!-- name --> and <!-- end -->."""
    own = rubric.assignments[assignment.name]
    rules = assignment.stated_rules(own)
    rows = [
        f"| `{name}` | {total([points])} | {rules[name].text}{_HIDDEN * (name in own.hidden)} |"
        for name, points in own.points.items()
        if points is not None
    ]
    table = ["", "| Criterion | Points | Holds when |", "|---|--:|---|", *rows]
    table += [f"| In all | {total(own.points.values())} | |", "", ""]
    passages = {
        **assignment.rulings(own.policies),
        "python": rubric.python_name,
        "points": "\n" + "\n".join(table),
    }
    return re.sub(
        r"(?s)<!-- (\w+) -->.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->{passages[found[1]]}<!-- end -->",
        handout,
    )
