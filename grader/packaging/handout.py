"""Fills in a handout's points and policies from the rubric."""

import re

from grader.files.text import decode
from grader.judge.assignment import Assignment
from grader.judge.rules import stated_rules
from grader.languages.wording import speaking
from grader.result.scoring import total
from grader.rubric.model import Rubric

_HIDDEN = " (Not in the self-check.)"
_BONUS = " (Bonus.)"
_BY_SHARE = " (Earns the share of its checks that pass.)"


def with_rubric(handout: bytes, assignment: Assignment, rubric: Rubric, language: str) -> bytes:
    """Return the handout with each passage between <!-- name --> and <!-- end --> rewritten."""
    own = rubric.assignments[assignment.name]
    with speaking(language):
        rules = stated_rules(assignment, own)
        own_passages = assignment.passages(own.policies)
    rows = []
    for name, points in own.points.items():
        if points is not None:
            remarks = {_BONUS: own.bonus, _BY_SHARE: own.by_share, _HIDDEN: own.hidden}
            remark = "".join(text for text, names in remarks.items() if name in names)
            worth = f"{'+' if name in own.bonus else ''}{total([points])}"
            rows.append(f"| `{name}` | {worth} | {rules[name].text}{remark} |")
    rows.append(f"| In all | {own.max_score} | |")
    if own.bonus:
        rows.append(f"| Bonus, on top | +{total(own.points[name] for name in own.bonus)} | |")
    table = ["", "| Criterion | Points | Holds when |", "|---|--:|---|", *rows, "", ""]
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
