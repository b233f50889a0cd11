"""Lists a suite's tests as checks, each with its criterion and the place where it runs."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING

from grader.contract.suites import name_of_file
from grader.errors import CheckError
from grader.judge.assignment import Assignment, provided_for, suite_of
from grader.judge.suite.criteria import SuiteCheck, criteria_of, matches, refuse_unmatched
from grader.languages.suites import SuiteTest
from grader.rubric.model import AssignmentRubric
from grader.sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from grader.judge.suite.loading import PythonSuite
    from grader.remote.forecast import Plan


def junit_tests(assignment: Assignment, sandbox: Sandbox | None) -> list[SuiteTest]:
    # It is imported here, so that a Python suite does not wait for it.
    from grader.languages.java.suite import list_tests

    suite = suite_of(assignment)
    assert suite
    with nullcontext(sandbox) if sandbox else Sandbox(seed=0) as started:
        return list_tests(suite, provided_for(assignment), started)


def junit_checks(
    assignment: Assignment, rubric: AssignmentRubric, sandbox: Sandbox | None
) -> list[SuiteCheck]:
    return _as_checks(junit_tests(assignment, sandbox), assignment, rubric, checked=())


def python_checks(
    suite: "PythonSuite", assignment: Assignment, rubric: AssignmentRubric, checked: Collection[str]
) -> list[SuiteCheck]:
    """`checked` are the criteria that have ordinary checks."""
    for file, cause in suite.unloaded.items():
        if not any(name.startswith(f"{name_of_file(file)}.") for name in rubric.in_worker):
            raise CheckError(cause)
    tests = [*suite.tests.values(), *suite.tests_of_unloaded(rubric.in_worker)]
    state = suite.saved_state()

    def placed(check: SuiteCheck) -> SuiteCheck:
        name = check.test.name
        if any(matches(pattern, name) for pattern in rubric.in_worker):
            return check
        cases = tuple(suite.cases[name])
        plans: dict[str, Plan] | None = None if suite.uses_a_clock else {}
        return replace(check, cases=cases, data=suite.data, state=state, plans=plans)

    return list(map(placed, _as_checks(tests, assignment, rubric, checked)))


def _as_checks(
    tests: Sequence[SuiteTest],
    assignment: Assignment,
    rubric: AssignmentRubric,
    checked: Collection[str],
) -> list[SuiteCheck]:
    criteria = criteria_of(tests, rubric, assignment.checks)
    used = {*criteria.values(), *checked}
    for name in rubric.checked:
        if name not in used:
            refuse_unmatched(name, rubric, tests)
    return [SuiteCheck(test, criteria[test.name], assignment.checks / test.file) for test in tests]
