"""Formats a result as Classroom 50's result.json."""

import os
from collections.abc import Mapping
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.reports.as_json import to_json
from grader.reports.feedback import causes_first, plain_feedback
from grader.result.model import CriterionResult, Result
from grader.result.pastes import paste_flags_of
from grader.result.scoring import total

_VARIABLES = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
}


def heading_from(environment: Mapping[str, str]) -> dict[str, str]:
    if unset := [name for name in _VARIABLES.values() if not environment.get(name)]:
        raise GraderError(f"--format classroom50 needs its runner's variables: {', '.join(unset)}.")
    return {
        "schema": "classroom50/result/v1",
        **{key: environment[name] for key, name in _VARIABLES.items()},
        "review": environment.get("REVIEW_URL") or environment["COMMIT_URL"],
        "datetime": f"{datetime.now(timezone.utc):%Y-%m-%dT%H:%M:%SZ}",
    }


def to_classroom50(result: Result, heading: dict[str, str]) -> str:
    """Return the JSON. It allows only whole numbers, so points are scaled by a power of ten."""
    places = max(-int(criterion.max_score.as_tuple().exponent) for criterion in result.criteria)
    scale = 10**places
    tests = [_test(criterion, scale) for criterion in causes_first(result.criteria)]
    if pastes := paste_flags_of(result):
        # The schema allows extra keys only in a test.
        tests[0]["flags"] = pastes
    sums = {key: sum(test[key] for test in tests) for key in ("score", "max-score")}
    # It refuses a score above the maximum, so a bonus can only make up for points that were lost.
    bonus = total(criterion.score for criterion in result.criteria if criterion.bonus)
    sums["score"] = min(sums["score"] + int(bonus * scale), sums["max-score"])
    return to_json({**heading, **sums, "tests": tests})


def _test(criterion: CriterionResult, scale: int) -> dict[str, Any]:
    # A criterion that waits for a manual mark counts in neither the score nor the maximum.
    worth = 0 if criterion.score is None else criterion.max_score
    test = {
        "test-name": criterion.id,
        "passed": criterion.status == "passed",
        "score": int((criterion.score or 0) * scale),
        "max-score": int(worth * scale),
        "status": criterion.status,
        "output": "" if criterion.hidden else plain_feedback(criterion),
    }
    if not criterion.bonus:
        return test
    earned = f"{criterion.score or 0} of {criterion.max_score}"
    name = f"{criterion.id} (bonus: {earned}, counted up to the maximum)"
    # One test that has not passed would mark the student's commit as failed.
    return {**test, "test-name": name, "passed": True, "score": 0, "max-score": 0}


def render(result: Result, submission: Path) -> str:
    heading = heading_from(os.environ)
    return "" if result.reason else to_classroom50(result, heading)
