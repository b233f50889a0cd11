"""Runs an assignment's collected checks on one submission."""

import re
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pytest

from grader.errors import CheckError, GraderFault, NotGradable
from grader.judge import pytest_adapter
from grader.judge.assignment import Assignment
from grader.judge.blame import is_raised_in_grader
from grader.judge.checks import Check
from grader.judge.diagnosis import diagnosed
from grader.judge.evidence import belongs_elsewhere, explain
from grader.judge.mistakes import authors_error
from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import CheckRun, Ending, Repeat, SubmissionRun, record_comparison
from grader.remote.failures import Inconclusive
from grader.remote.read_ahead import ReadTooFar


class _Shown(NamedTuple):
    """A failure that the student will read, with all that is needed to run it again."""

    failure: ExplainedFailure
    check: Check
    stand_ins: frozenset[str]
    # As it was when the check ran.
    submission: SubmissionRun


class _Excused(NamedTuple):
    """A failure that a check has passed over as another's."""

    failure: ExplainedFailure
    check: Check
    stand_ins: frozenset[str]
    # Whether the check passed on its other examples.
    passed: bool


class _Decision(NamedTuple):
    """The run of a check that counts."""

    run: CheckRun
    ending: Ending
    # Those with which the ending came about.
    stand_ins: frozenset[str]
    # Whether the check failed with stand-ins for the missing classes alone.
    own_code_failed: bool


def run_checks(checks: list[Check], submission: SubmissionRun) -> None:
    try:
        with pytest_adapter.comparisons_sent_to(record_comparison):
            shown: list[_Shown] = []
            excused = [found for check in checks for found in _judge(check, submission, shown)]
            _charge_uncharged_faults(excused, submission, shown)
            for found in shown:
                _diagnose(found, submission)
    finally:
        # Session fixtures last for one submission.
        last = checks[-1].item
        last.ihook.pytest_runtest_teardown(item=last, nextitem=None)


def _judge(check: Check, submission: SubmissionRun, shown: list[_Shown]) -> list[_Excused]:
    """Run a check and record its outcome. Return the failures that it has passed over."""
    outcomes, leans_on = submission.outcomes, check.spec.leans_on
    absent = leans_on & submission.project.unavailable_classes()
    suspects = absent | (leans_on & outcomes.at_fault)
    needs_example = submission.shrinks and not outcomes.has_example(check.criterion)
    run, ending, stand_ins, own_code_failed = _decide(
        check, submission, absent, suspects, needs_example
    )

    if needs_example and isinstance(ending, ExplainedFailure):
        shown.append(_Shown(ending, check, stand_ins, submission.snapshot()))
    outcomes.add_notes(run.notes)
    for other, failure in run.charges:
        outcomes.record_failure(other, failure, by_own_check=False)
    if isinstance(ending, ExplainedFailure):
        named = tuple(name for name in ending.outcome.stand_ins if _is_among(name, suspects))
        ending.outcome = replace(ending.outcome, stand_ins=named)
        outcomes.record_failure(check.criterion, ending)
        return []
    if ending is None:
        used = run.session.used_stand_ins
        needed = {name for name in used if _is_among(name, suspects)}
        if not needed and own_code_failed:
            # None is known to be broken, yet one is, since the check failed without them.
            needed = used
        outcomes.record_pass(check.criterion, needed)
    if ending or run.passed_over:
        outcomes.record_passing_over(check.criterion, str(ending or run.passed_over))
    stand_ins = run.session.stand_ins
    return [_Excused(failure, check, stand_ins, ending is None) for failure in run.excused]


def _decide(
    check: Check,
    submission: SubmissionRun,
    absent: frozenset[str],
    suspects: frozenset[str],
    needs_example: bool,
) -> _Decision:
    """Try the student's own code, then stand-ins for what is known to be broken, then for all."""
    leans_on = check.spec.leans_on
    runs: dict[frozenset[str], CheckRun] = {}
    endings: dict[frozenset[str], Ending] = {}
    for stand_ins in dict.fromkeys([absent, suspects, leans_on]):
        may_shrink = needs_example and stand_ins == suspects
        runs[stand_ins], endings[stand_ins] = _attempt(check, submission, stand_ins, may_shrink)
        if endings[stand_ins] is None:
            return _Decision(runs[stand_ins], None, stand_ins, _is_verdict(endings[absent]))

    # The fault shows best in the student's own code, less what is known to be broken.
    stand_ins, own = suspects, endings[absent]
    run, ending = runs[suspects], endings[suspects]
    if not _is_verdict(ending) and _is_verdict(endings[leans_on]):
        stand_ins = leans_on
        run, ending = runs[leans_on], endings[leans_on]
        if needs_example and isinstance(ending, ExplainedFailure):
            ending = _with_smaller_example(ending, check, leans_on, submission)
    elif needs_example and suspects != absent and _are_alike(own, ending):
        # The stand-ins made no difference, so the student sees their own code at work.
        stand_ins = absent
        assert isinstance(own, ExplainedFailure)
        ending = _with_smaller_example(own, check, absent, submission)
    return _Decision(run, ending, stand_ins, _is_verdict(own))


def _is_among(member: str, members: frozenset[str]) -> bool:
    return member in members or member.partition(".")[0] in members


def _are_alike(one: Ending, other: Ending) -> bool:
    """Return whether two endings are the same failure, apart from the numbers in it."""
    if not (isinstance(one, ExplainedFailure) and isinstance(other, ExplainedFailure)):
        return False
    first, second = (re.sub(r"[\d ]+", " ", found.summary) for found in (one, other))
    return one.is_like(other) and first == second


def _diagnose(shown: _Shown, submission: SubmissionRun) -> None:
    failure, check, stand_ins, earlier = shown

    def rerun(repeat: Repeat) -> tuple[CheckRun, Ending]:
        state = copy(earlier)
        if repeat.mended:
            # With a slip put right, the program may ask other questions.
            state.learnt = {}
        with submission.settings.times.without_lasting_effect():
            run = CheckRun(state, check.item.nodeid, check.spec, stand_ins, False, repeat)
            return run, _run(check, run)

    # The verdict stands even if the check cannot be repeated, or there is no time left for that.
    with suppress(CheckError, NotGradable):
        if failure.is_traceable:
            outcome, notes = diagnosed(failure, rerun, check.spec.leans_on)
            submission.outcomes.revise(check.criterion, failure.outcome, outcome)
            submission.outcomes.add_notes(notes)


def _charge_uncharged_faults(
    excused: list[_Excused], submission: SubmissionRun, shown: list[_Shown]
) -> None:
    """Charge each fault that was passed over, and has cost nothing, to the first that met it."""
    outcomes = submission.outcomes
    faults = [found for found in excused if _is_verdict(found.failure)]
    for failure, check, _, _ in faults:
        if outcomes.has_lost(check.criterion):
            outcomes.record_cost(failure)
    for failure, check, stand_ins, passed in faults:
        if outcomes.has_cost(failure) or outcomes.has_lost(check.criterion):
            continue
        if passed:
            outcomes.withdraw_pass(check.criterion)
        if submission.shrinks:
            about_all = replace(check, spec=replace(check.spec, about=()))
            failure = _with_smaller_example(failure, about_all, stand_ins, submission)
            shown.append(_Shown(failure, about_all, stand_ins, submission.snapshot()))
        outcomes.record_failure(check.criterion, failure)


def _with_smaller_example(
    failure: ExplainedFailure, check: Check, stand_ins: frozenset[str], submission: SubmissionRun
) -> ExplainedFailure:
    """Run a check again, to shrink a failure that was not expected to be shown."""
    if failure.is_slow:
        return failure
    with submission.settings.times.without_lasting_effect():
        _, ending = _attempt(check, submission, stand_ins, may_shrink=True)
    return ending if isinstance(ending, ExplainedFailure) and ending.is_like(failure) else failure


def _is_verdict(ending: Ending) -> bool:
    return isinstance(ending, ExplainedFailure) and ending.outcome.status != "review"


def _attempt(
    check: Check, submission: SubmissionRun, stand_ins: frozenset[str], may_shrink: bool
) -> tuple[CheckRun, Ending]:
    """Run a check. If reading an iterator ahead may have changed its ending, run it without."""
    new_run = partial(CheckRun, submission, check.item.nodeid, check.spec, stand_ins, may_shrink)
    run = new_run()
    run.session.read_ahead.is_on = True
    with suppress(ReadTooFar):
        ending = _run(check, run)
        if not run.session.read_ahead.went_too_far:
            return run, ending
    run = new_run()
    return run, _run(check, run)


def _run(check: Check, run: CheckRun) -> Ending:
    """Run a check. Whatever is not the student's fault is raised, with its place if it has one."""
    try:
        with run.entered():
            return _set_up_call_and_tear_down(check.item, run)
    except pytest.FixtureLookupError as error:
        raise CheckError(f"{check.place}: no fixture is called {error.argname!r}.") from None
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        checks = run.submission.assignment.checks
        is_ours = isinstance(error, GraderFault | NotGradable) or is_raised_in_grader(error, checks)
        if is_ours and not isinstance(error, CheckError):
            raise
        raise authors_error(error, checks, check.place) from None


def _set_up_call_and_tear_down(item: pytest.Function, run: CheckRun) -> Ending:
    def complete() -> None:
        run.session.complete()
        run.trail = run.session.log.trail

    lasting = lasting_node(item, run.submission.assignment)
    return pytest_adapter.run_item(item, complete, partial(_ending_for, run=run), lasting)


def lasting_node(item: pytest.Item, assignment: Assignment) -> Any:
    """Return the node whose fixtures outlast a check: the package of all the checks, or None."""
    # Each check loads the student's modules afresh, so no fixture can keep what it got from them.
    if assignment.modules:
        return None
    packages = [node for node in item.listchain() if isinstance(node, pytest.Package)]
    return next((node for node in packages if node.path == assignment.checks), item.session)


def _ending_for(error: BaseException, run: CheckRun) -> Ending:
    if isinstance(error, Inconclusive):
        return error
    failure = explain(error, run)
    if failure is None:
        raise error
    if not belongs_elsewhere(failure, run):
        return failure
    run.excuse(failure)
    return Inconclusive(failure.summary)
