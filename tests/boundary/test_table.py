"""Every worker passes the same table of values, calls, exceptions and changed arguments."""

import pytest

from tests.boundary.table import DECLARED, IMPORTS, ROWS, SOLUTIONS
from tests.own import as_checks, by_id, grade_all, write_assignment


@pytest.fixture(scope="module", params=SOLUTIONS)
def criteria(request, tmp_path_factory):
    if request.param == "java":
        request.getfixturevalue("jdk")
    folder = tmp_path_factory.mktemp("table")
    checks = as_checks({name: row.check for name, row in ROWS.items()})
    write_assignment(folder, DECLARED, IMPORTS + checks)
    return by_id(*grade_all(folder, SOLUTIONS[request.param]))


@pytest.mark.parametrize("name", ROWS)
def test_row(criteria, name):
    assert criteria[name].status == "passed", criteria[name].message
