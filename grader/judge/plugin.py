"""Runs an assignment's checks under pytest itself, against one solution: the author's loop."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path
from types import TracebackType
from typing import Any

import pytest

from grader.intake.submission import read_submission
from grader.judge import pytest_adapter
from grader.judge.assignment import Assignment
from grader.judge.checks import Check, checks_among, namespaces_under
from grader.judge.evidence import belongs_elsewhere, explain
from grader.judge.grading import opened_project
from grader.judge.runner import lasting_node
from grader.judge.runs import CheckRun, SubmissionRun, current_run, record_comparison
from grader.languages.wording import speaking
from grader.remote.failures import Inconclusive
from grader.result.scoring import message_of
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox


class SolutionPlugin:
    """A pytest plugin. Only a missing class gets a stand-in here, so every failure shows."""

    def __init__(
        self, assignment: Assignment, rubric: Rubric, solution: Path, items: list[pytest.Item]
    ) -> None:
        own = rubric.assignments[assignment.name]
        self.checks: dict[pytest.Item, Check] = {
            check.item: check for check in checks_among(items, assignment, own)
        }
        with ExitStack() as stack:
            sandbox = stack.enter_context(Sandbox(rubric.seed, own.packages))
            sandbox.require_packages()
            project = opened_project(assignment, read_submission(solution), sandbox, rubric)
            stack.enter_context(closing(project))
            stack.enter_context(speaking(project.language))
            self._opened = stack.pop_all()
        names = namespaces_under(assignment.checks)
        self._submission = SubmissionRun(assignment, project, rubric, names, shrinks=True)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        record_comparison(op, left, right)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        """Keep the objects alive to the end, so that they can be called from the debugger."""
        if item not in self.checks:
            return (yield)
        check, submission = self.checks[item], self._submission
        submission.settings.times.restart_clock()
        absent = check.spec.leans_on & submission.project.unavailable_classes()
        vars(item)["runtest"] = pytest_adapter.call_strictly(check.item)
        with CheckRun(submission, item.nodeid, check.spec, absent, may_shrink=True).entered():
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Generator[None, Any, Any]:
        """End the wider fixtures too, as grading does: the next check loads the code afresh."""
        yield
        if item in self.checks:
            pytest_adapter.tear_down_to(item, lasting_node(item, self._submission.assignment))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, Any, Any]:
        if item not in self.checks:
            return (yield)
        criterion, run = self.checks[item].criterion, current_run()
        outcomes = self._submission.outcomes
        try:
            yield
            run.session.complete()
        except Inconclusive as reason:
            outcomes.record_passing_over(criterion, str(reason))
            pytest.skip(str(reason))
        except BaseException as error:
            failure = explain(error, run)
            if failure is None or failure.outcome.evidence is None:
                raise
            if belongs_elsewhere(failure, run):
                pytest.skip(failure.summary)
            outcomes.record_failure(criterion, failure)
            # pytest then shows what the student would be told.
            shown = AssertionError(message_of(failure.outcome.evidence))
            trace = _ending_in(self._submission.assignment.checks, error.__traceback__)
            raise shown.with_traceback(trace) from None
        outcomes.record_pass(criterion, set())
        return None

    def pytest_sessionfinish(self) -> None:
        self._opened.close()


def _ending_in(checks: Path, trace: TracebackType | None) -> TracebackType | None:
    """Cut off the grader's own frames, so that the debugger stops in the check."""
    step, last = trace, None
    while step:
        if Path(step.tb_frame.f_code.co_filename).is_relative_to(checks):
            last = step
        step = step.tb_next
    if last:
        last.tb_next = None
    return trace
