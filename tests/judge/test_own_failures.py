"""The grader's own failure is never a student's zero."""

from dataclasses import replace

import msgspec

from grader import catalog
from grader.batch.pool import JudgePool
from tests.corpus import jigsaw


def test_a_submission_that_takes_too_long_in_all_is_not_graded():
    rubric = catalog.rubric_in_force()
    hasty = replace(rubric, limits=msgspec.structs.replace(rubric.limits, submission_seconds=0))
    with JudgePool(catalog.find("jigsaw"), hasty, jobs=1) as pool:
        (result,) = pool.grade([jigsaw.RIGHT[0].submission()])
    assert (result.status, result.score) == ("ungraded", None)
    assert "submission_seconds" in result.reason
