"""Formats a result as Gradescope's results.json."""

from pathlib import Path
from typing import Any

from grader.reports.as_json import to_json
from grader.reports.feedback import causes_first, notes_and_flags, plain_feedback
from grader.result.model import CriterionResult, Result
from grader.result.pastes import paste_flags_of

# The default for the top-level output renders HTML, and students' text goes into it.
_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def to_gradescope(result: Result) -> str:
    if result.reason:
        # With neither a score nor tests, Gradescope reports a failed autograder, and no zero.
        return to_json({"output": f"Not graded: {result.reason}", **_AS_TEXT})
    waiting = ["Some criteria wait for a person to mark them."] if result.status == "review" else []
    pastes = paste_flags_of(result)
    flags = [flag for flag in result.flags if flag not in pastes]
    output = "\n".join([*waiting, *notes_and_flags(result.notes, flags)])
    tests = [_test(criterion) for criterion in causes_first(result.criteria)]
    if pastes:
        # Students read the top-level output. A hidden test is shown to staff alone.
        tests.append({"name": "For staff", "output": "\n".join(pastes), "visibility": "hidden"})
    return to_json({"score": result.score, "output": output, **_AS_TEXT, "tests": tests})


def _test(criterion: CriterionResult) -> dict[str, Any]:
    test = {
        "name": criterion.id,
        "output": plain_feedback(criterion),
        "visibility": "after_published" if criterion.hidden else "visible",
    }
    if criterion.bonus:
        return {**test, **_as_bonus(criterion)}
    if criterion.score is None:
        return {
            **test,
            "name": f"{criterion.id} (to be marked by hand, out of {criterion.max_score})",
        }
    status = "passed" if criterion.status == "passed" else "failed"
    return {**test, "score": criterion.score, "max_score": criterion.max_score, "status": status}


def _as_bonus(criterion: CriterionResult) -> dict[str, Any]:
    """Return a bonus as a test that is out of 0. Without a score, it neither passes nor fails."""
    worth = criterion.max_score
    if criterion.status == "review":
        return {"name": f"{criterion.id} (a bonus of up to {worth}, to be marked by hand)"}
    name = f"{criterion.id} (bonus: {criterion.score} of {worth})"
    if not criterion.score:
        return {"name": name}
    return {"name": name, "score": criterion.score, "max_score": 0, "status": "passed"}


def render(result: Result, submission: Path) -> str:
    return to_gradescope(result)
