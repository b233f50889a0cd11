"""Runs one case of a suite's test in the judge, and says why it failed."""

import inspect
import random
import re
import time
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any

import pytest

from grader.contract.problems import Location
from grader.contract.suites import SKIPS
from grader.errors import CheckError, GraderFault, NotGradable
from grader.judge import pytest_adapter
from grader.judge.blame import failure_for, is_raised_in_grader
from grader.judge.evidence import with_evidence
from grader.judge.mistakes import authors_error, place_of_item
from grader.judge.runs import CheckRun, SubmissionRun, record_comparison
from grader.judge.specs import CheckSpec
from grader.judge.suite.guard import take_refusal
from grader.languages.suites import CaseResult, with_own_score
from grader.remote.failures import Failure
from grader.remote.forecast import Forecast
from grader.remote.lending import Lender, SuiteData
from grader.remote.processes import ConfinedProcess
from grader.result import model
from grader.workers.python.suite.asserts import without_addresses
from grader.workers.python.suite.gradescope import take_credit

_NO_SPEC = CheckSpec("", frozenset(), ())


def run_in_judge(
    test: str,
    item: pytest.Function,
    data: SuiteData,
    submission: SubmissionRun,
    forecast: Forecast | None = None,
) -> CaseResult:
    """Run one case. Raise CheckError if it does what cannot be done across the boundary."""
    run = CheckRun(
        submission, item.nodeid, _NO_SPEC, frozenset(), may_shrink=False, forecast=forecast
    )
    if data.files:
        run.session.files.lender = Lender(data, submission.project.workers.scratch.path)
    # A test may draw its own examples, which must be the same for everyone.
    random.seed(sha256(f"{submission.settings.seed} {test}".encode()).digest())
    checks, started = submission.assignment.checks, time.monotonic()
    try:
        if inspect.iscoroutinefunction(item.function):
            raise CheckError("the test is async, so it must be listed under `in_worker`")
        with pytest_adapter.comparisons_sent_to(record_comparison), run.entered():
            result = _run_case(test, item, run)
    except CheckError as error:
        raise authors_error(error, checks, place_of_item(item)) from None
    finally:
        refusal, credit = take_refusal(), take_credit(item.function)
    if refusal:
        raise authors_error(refusal, checks, place_of_item(item))
    result = replace(result, seconds=time.monotonic() - started)
    message = getattr(item.function, "__hide_errors__", None)
    return with_own_score(result, credit, message)


def _run_case(test: str, item: pytest.Function, run: CheckRun) -> CaseResult:
    explain = partial(_result_for, test, run=run)
    result = pytest_adapter.run_item(item, run.session.complete, explain, may_return=True)
    return result or CaseResult(test, "passed")


def _result_for(test: str, error: BaseException, run: CheckRun) -> CaseResult:
    if isinstance(error, pytest.FixtureLookupError):
        raise CheckError(f"no fixture is called {error.argname!r}")
    if type(error).__name__ in SKIPS and not run.session.errors.failure_behind(error):
        return CaseResult(test, "skipped", model.Evidence(str(error)))
    outcome = with_evidence(_failure_for(error, run), run.session).outcome
    place = outcome.location
    location = Location(place.file, place.line) if place else None
    return CaseResult(
        test, "blocked" if outcome.status == "blocked" else "failed", outcome.evidence, location
    )


def _failure_for(error: BaseException, run: CheckRun) -> Failure:
    """The suite passes on its own solution, so whatever stops it here is the student's doing."""
    session = run.session
    known = session.errors.fatal or session.errors.failure_behind(error)
    if not known and isinstance(error, KeyboardInterrupt | NotGradable | GraderFault | MemoryError):
        raise error
    program: Any = session.program
    is_process = isinstance(program, ConfinedProcess)
    failure = known or (is_process and program.crash) or failure_for(error, run)
    if not failure:
        is_ours = is_raised_in_grader(error, run.submission.assignment.checks)
        if is_ours and not type(error).__module__.startswith("pexpect"):
            raise error
        failure = _unexpected(error, is_process)
    if is_process and not failure.at:
        crashed_at = getattr(failure, "problem", None)
        failure.at = (crashed_at and crashed_at.location) or program.place
    return failure


def _unexpected(error: BaseException, is_process: bool) -> Failure:
    if waited_for := re.search(r"(?m)^\s+\d+: (?:re.compile\()?(.*?)\)?$", str(error)):
        ending = "ended" if type(error).__name__ == "EOF" else "waited for input"
        return Failure(
            f"The program {ending}, and had not printed what it should.", expected=waited_for[1]
        )
    subject = "the program's output" if is_process else "your code"
    text = without_addresses(str(error))
    return Failure(f"With {subject}, the test raised {type(error).__name__}: {text}")
