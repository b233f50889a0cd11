"""The function that fills in a handout's points and policies from the rubric."""

import re

from grader.files.text import decode
from grader.judge.assignment import Assignment
from grader.judge.rules import stated_rules
from grader.languages.wording import speaking
from grader.result.scoring import total
from grader.rubric.model import Rubric

_HIDDEN = " (Not in the self-check.)"


def with_rubric(handout: bytes, assignment: Assignment, rubric: Rubric, language: str) -> bytes:
    """Return the handout with each passage between <!-- name --> and <!-- end --> rewritten."""
    own = rubric.assignments[assignment.name]
    with speaking(language):
        rules = stated_rules(assignment, own)
        own_passages = assignment.passages(own.policies)
    rows = []
    for name, points in own.points.items():
        if points is not None:
            remark = _HIDDEN if name in own.hidden else ""
            rows.append(f"| `{name}` | {total([points])} | {rules[name].text}{remark} |")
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
