"""Brings a handout into line with the rubric in force."""

import re

from grader.files.text import decode
from grader.judge.assignment import Assignment, stated_rules
from grader.judge.wording import speaking
from grader.result.scoring import total
from grader.rubric.model import Rubric

_HIDDEN = " (Not in the self-check.)"


def with_rubric(handout: bytes, assignment: Assignment, rubric: Rubric, language: str) -> bytes:
    """Rewrite each passage that stands between <!-- name --> and <!-- end -->."""
    own = rubric.assignments[assignment.name]
    with speaking(language):
        rules, own_passages = stated_rules(assignment, own), assignment.passages(own.policies)
    rows = [
        f"| `{name}` | {total([points])} | {rules[name].text}{_HIDDEN * (name in own.hidden)} |"
        for name, points in own.points.items()
        if points is not None
    ]
    table = ["", "| Criterion | Points | Holds when |", "|---|--:|---|", *rows]
    table += [f"| In all | {total(own.points.values())} | |", "", ""]
    passages = {
        **own_passages,
        "python": rubric.python_name,
        "points": "\n" + "\n".join(table),
    }
    return re.sub(
        rf"(?s)<!-- ({'|'.join(map(re.escape, passages))}) -->.*?<!-- end -->",
        lambda found: f"<!-- {found[1]} -->{passages[found[1]]}<!-- end -->",
        decode(handout),
    ).encode()
