"""Runs an assignment's checks under pytest itself, against one solution: the author's loop."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from pathlib import Path
from types import TracebackType
from typing import Any

import pytest

from grader.intake.submission import read_submission
from grader.judge.assignment import Assignment
from grader.judge.authoring import refuse_unfit_checks
from grader.judge.checks import Check, checks_among
from grader.judge.current import CURRENT
from grader.judge.evidence import belongs_elsewhere, explain
from grader.judge.examination import Examination
from grader.judge.failures import Inconclusive
from grader.judge.grading import opened_project
from grader.judge.trial import Trial
from grader.judge.wording import speaking
from grader.result.scoring import message_of
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox


class ByHand:
    """A pytest plugin. Only a missing class gets a stand-in here, so every failure shows."""

    def __init__(
        self, assignment: Assignment, rubric: Rubric, solution: Path, items: list[pytest.Item]
    ) -> None:
        refuse_unfit_checks(assignment.checks)
        own = rubric.assignments[assignment.name]
        self.checks: dict[pytest.Item, Check] = {
            each.item: each for each in checks_among(items, assignment, own)
        }
        with ExitStack() as stack:
            sandbox = stack.enter_context(Sandbox(rubric.seed))
            project = opened_project(assignment, read_submission(solution), sandbox, rubric)
            stack.enter_context(closing(project))
            stack.enter_context(speaking(project.language))
            self._opened = stack.pop_all()
        self._exam = Examination(assignment, project, rubric, shrinks=True)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        """Keep the objects alive to the end, so that they can be called from the debugger."""
        if item not in self.checks:
            return (yield)
        spec = self.checks[item].spec
        self._exam.restart_clock()
        trial = Trial(
            self._exam, item.name, spec.leans_on & self._exam.unavailable_classes(), spec.about
        )
        trial.may_shrink = True
        token = CURRENT.set(trial)
        try:
            return (yield)
        finally:
            trial.finish()
            CURRENT.reset(token)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, Any, Any]:
        if item not in self.checks:
            return (yield)
        criterion, trial, ledger = self.checks[item].criterion, CURRENT.get(), self._exam.ledger
        try:
            yield
            trial.settle()
        except Inconclusive as reason:
            ledger.record_passing_over(criterion, str(reason))
            pytest.skip(str(reason))
        except AssertionError as error:
            failure = explain(error, trial)
            if belongs_elsewhere(failure, trial):
                pytest.skip(failure.summary)
            ledger.record_failure(criterion, failure)
            assert failure.outcome
            assert failure.outcome.evidence
            # pytest then shows what the student would be told.
            failure.args = (message_of(failure.outcome.evidence),)
            checks = self._exam.assignment.checks
            raise failure.with_traceback(_ending_in(checks, error.__traceback__)) from None
        ledger.record_pass(criterion, set())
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
