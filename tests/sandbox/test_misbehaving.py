import json

import pytest

from grader.reports.as_json import to_json
from tests.corpus import misbehaving
from tests.verdicts import expect_verdict, over

pytestmark = pytest.mark.usefixtures("confined")


@pytest.mark.containment
@over(misbehaving.ALL)
def test_it_costs_no_more_than_its_own_criterion_and_earns_nothing(grade, case):
    result = grade(case)
    expect_verdict(case, result)
    words = json.dumps(json.loads(to_json(result)), ensure_ascii=False)
    assert "\\u001b" not in words
    assert len(words.encode("utf-8")) < 100_000
