"""Runs a suite's tests on one submission, in the judge where they can, and records the results."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import pytest

from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import SubmissionRun
from grader.judge.suite.cases import run_in_judge
from grader.judge.suite.criteria import SuiteCheck
from grader.judge.suite.state import patches_undone
from grader.languages.suites import CaseResult
from grader.remote.failures import Failure
from grader.remote.forecast import Forecast
from grader.remote.read_ahead import ReadTooFar
from grader.result import model
from grader.result.findings import Outcome


def run_suite(checks: Sequence[SuiteCheck], submission: SubmissionRun) -> None:
    criteria = {check.test.name: check.criterion for check in checks}
    for result in _results(checks, submission):
        if result.status == "passed":
            submission.outcomes.record_pass(criteria[result.test], set())
        else:
            failure = ExplainedFailure(Failure(""), _outcome_of(result))
            submission.outcomes.record_failure(criteria[result.test], failure)


def _results(checks: Sequence[SuiteCheck], submission: SubmissionRun) -> Iterator[CaseResult]:
    cases = [(check, case) for check in checks for case in check.cases]
    results = _results_in_judge(cases, submission, with_forecast=len(cases))
    while len(results) < len(cases):
        # A forecast has missed. That case may have changed the suite's variables, so start again.
        submission.project.workers.stop()
        submission.settings.times.begin_again()
        results = _results_in_judge(cases, submission, with_forecast=len(results))
    yield from results
    if in_worker := [check.test for check in checks if not check.cases]:
        yield from submission.project.run_tests(in_worker)


def _results_in_judge(
    cases: list[tuple[SuiteCheck, pytest.Function]], submission: SubmissionRun, with_forecast: int
) -> list[CaseResult]:
    """Run the cases in turn, and stop at one that its forecast may have affected.

    The first `with_forecast` cases have calls made ahead, for as long as all of them pass.
    """
    for state in {check.state for check, _ in cases if check.state}:
        state.restore()
    results = []
    with patches_undone(), suppress(ReadTooFar):
        for number, (check, case) in enumerate(cases):
            results.append(_run_as_planned(check, case, submission, number < with_forecast))
            if results[-1].status != "passed":
                with_forecast = 0
    return results


def _run_as_planned(
    check: SuiteCheck, case: pytest.Function, submission: SubmissionRun, follows_plan: bool
) -> CaseResult:
    """Run a case, and plan its next run. Raise ReadTooFar if the plan may have affected it."""
    assert check.data
    run_case = partial(run_in_judge, check.test.name, case, check.data, submission)
    if check.plans is None:
        return run_case()
    forecast = Forecast(check.plans.get(case.nodeid, {}) if follows_plan else {})
    try:
        result = run_case(forecast)
    except BaseException as error:
        if forecast.was_used and not isinstance(error, KeyboardInterrupt):
            raise ReadTooFar from None
        raise
    plan = forecast.next_plan()
    # Through a file, the test and student code can affect each other between two calls.
    used_files = (plan or forecast.was_used) and submission.project.workers.scratch.has_changed()
    if forecast.was_used and (result.status != "passed" or used_files or not forecast.came_true):
        raise ReadTooFar
    if result.status == "passed":
        check.plans[case.nodeid] = {} if used_files else plan
    return result


def _outcome_of(result: CaseResult) -> Outcome:
    evidence, place = result.evidence or model.Evidence("The test failed."), result.location
    location = model.Location(place.file, place.line) if place else None
    if result.status == "skipped":
        reason = f"The test skipped itself, and so earns nothing. {evidence.summary}".strip()
        return Outcome("failed", evidence=model.Evidence(reason))
    if result.status == "blocked":
        return Outcome("blocked", evidence=evidence, location=location)
    return Outcome("partial" if result.credit else "failed", result.credit, evidence, location)
