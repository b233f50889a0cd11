"""The state of one submission's run through the checks, and of one run of one check."""

from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from typing import Any, NamedTuple

from grader.contract.descriptions import Trap
from grader.judge.assignment import Assignment
from grader.judge.outcomes import Case, ExplainedFailure, Outcomes
from grader.judge.specs import CheckSpec
from grader.languages.project import Project
from grader.remote.current import current_session, entered
from grader.remote.failures import Inconclusive
from grader.remote.forecast import Forecast
from grader.remote.log import Trail
from grader.remote.modules import names_bound
from grader.remote.required import enums_of
from grader.remote.session import Session
from grader.remote.settings import Settings
from grader.remote.time_limits import SubmissionTimes
from grader.rubric.model import Rubric

# None is a pass.
Ending = ExplainedFailure | Inconclusive | None


class Repeat(NamedTuple):
    """Asks for a check to be run on one case only, traced, and perhaps with a slip put right."""

    case: Case
    mended: Trap | None = None


class Comparison(NamedTuple):
    """The two sides of a failed assert."""

    operator: str
    left: Any
    right: Any


class SubmissionRun:
    def __init__(
        self,
        assignment: Assignment,
        project: Project,
        rubric: Rubric,
        check_globals: Sequence[MutableMapping[str, Any]],
        shrinks: bool,
    ) -> None:
        own = rubric.assignments[assignment.name]
        self.assignment = assignment
        self.project = project
        self.policies, self.criteria = own.policies, own.checked
        # Where the checks may have imported the student's names.
        self.check_globals = check_globals
        # Whether anybody will read the examples.
        self.shrinks = shrinks
        self.outcomes = Outcomes()
        # What has been learnt of how to answer the program, for each form.
        self.learnt: dict[object, Any] = {}
        enums = [enums_of(declared).items() for declared in assignment.classes]
        self.settings = Settings(
            project,
            classes={declared.__name__: declared for declared in assignment.classes},
            enums={name: enum for found in enums for name, enum in found},
            models={owner.__name__: model for owner, model in assignment.stand_ins.items()},
            seed=rubric.seed,
            times=SubmissionTimes(rubric.limits),
        )

    def snapshot(self) -> "SubmissionRun":
        """Return a copy that keeps what is known now, for a check to be run again later."""
        copied = copy(self)
        copied.outcomes = self.outcomes.snapshot()
        return copied


class CheckRun:
    """One run of a check, with one set of stand-ins, and what it finds beside its verdict."""

    def __init__(
        self,
        submission: SubmissionRun,
        node_id: str,
        spec: CheckSpec,
        stand_ins: frozenset[str],
        may_shrink: bool,
        repeat: Repeat | None = None,
        forecast: Forecast | None = None,
    ) -> None:
        self.submission = submission
        self.node_id = node_id
        self.about = spec.about
        self.may_shrink = may_shrink
        name = node_id.rpartition("::")[2]
        self.session = Session(submission.settings, name, stand_ins, forecast)
        self.session.traces, self.session.mended = bool(repeat), repeat and repeat.mended
        # The only case to run, if a failure is being repeated.
        self.only = repeat.case if repeat else Case()
        # What the worker saw of the last example, once the check has passed.
        self.trail = Trail()
        self.notes: list[str] = []
        # Failures that belong to other criteria.
        self.charges: list[tuple[str, ExplainedFailure]] = []
        # Why the first example that showed nothing did so.
        self.passed_over = ""
        # The failures that were passed over, since the check is not about their methods.
        self.excused: list[ExplainedFailure] = []
        self._comparison: Comparison | None = None

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _CURRENT.set(self)
        try:
            with entered(self.session), names_bound(self.session, self.submission.check_globals):
                yield
        finally:
            _CURRENT.reset(token)

    def pass_over(self, reason: str) -> None:
        self.passed_over = self.passed_over or reason

    def excuse(self, failure: ExplainedFailure) -> None:
        self.excused.append(failure)
        self.pass_over(failure.summary)

    def take_comparison(self) -> Comparison | None:
        comparison, self._comparison = self._comparison, None
        return comparison

    @contextmanager
    def without_lasting_effect(self) -> Iterator[None]:
        """Drop the notes, the charges and the timeouts that come up inside."""
        before = self.charges[:], self.notes[:]
        with self.submission.settings.times.without_lasting_effect():
            yield
        self.charges, self.notes = before


_CURRENT: ContextVar[CheckRun] = ContextVar("check run")


def current_run() -> CheckRun:
    # This raises the error for a use outside a check.
    current_session()
    return _CURRENT.get()


def record_comparison(operator: str, left: object, right: object) -> None:
    if run := _CURRENT.get(None):
        run._comparison = Comparison(operator, left, right)
