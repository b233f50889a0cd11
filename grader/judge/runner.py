"""Runs an assignment's collected checks on one submission."""

import pytest

from grader.errors import CheckError
from grader.files.storage import shown
from grader.judge.checks import Check
from grader.judge.current import CURRENT
from grader.judge.evidence import FAILURES, belongs_elsewhere, explain
from grader.judge.examination import Examination
from grader.judge.failures import Failure, Inconclusive, NeedsReview
from grader.judge.trial import Trial


def run_checks(checks: list[Check], exam: Examination) -> None:
    try:
        for check in checks:
            _judge(check, exam)
    finally:
        # Session fixtures last for one submission.
        last = checks[-1].item
        last.ihook.pytest_runtest_teardown(item=last, nextitem=None)


def _judge(check: Check, exam: Examination) -> None:
    """Try the student's own code, then stand-ins for what is known to be broken, then for all."""
    ledger, leans_on = exam.ledger, check.spec.leans_on
    absent = leans_on & exam.unavailable_classes()
    suspects = absent | (leans_on & ledger.at_fault)
    runs: dict[frozenset[str], tuple[Trial, Failure | Inconclusive | None]] = {}
    for stand_ins in dict.fromkeys([absent, suspects, leans_on]):
        trial = Trial(exam, check.item.name, stand_ins, check.spec.about)
        trial.may_shrink = (
            exam.shrinks and stand_ins == suspects and not ledger.has_example(check.criterion)
        )
        runs[stand_ins] = trial, ending = trial, _run(check.item, trial)
        if ending is None:
            break
    else:
        # The fault shows best in the student's own code, less what is known to be broken.
        trial, ending = runs[suspects]
        if isinstance(ending, Inconclusive | NeedsReview) and _is_verdict(runs[leans_on][1]):
            trial, ending = runs[leans_on]

    ledger.notes += trial.notes
    for other, failure in trial.charges:
        ledger.record_failure(other, failure, by_own_check=False)
    if isinstance(ending, Failure):
        ledger.record_failure(check.criterion, ending)
        return
    if ending is None:
        ledger.record_pass(check.criterion, trial.used_stand_ins)
    if ending or trial.passed_over:
        ledger.record_passing_over(check.criterion, str(ending or trial.passed_over))


def _is_verdict(ending: Failure | Inconclusive | None) -> bool:
    return isinstance(ending, Failure) and not isinstance(ending, NeedsReview)


def _run(item: pytest.Function, trial: Trial) -> Failure | Inconclusive | None:
    token = CURRENT.set(trial)
    # pytest has no public way to run an item twice. pytest-rerunfailures resets it likewise.
    item._initrequest()
    try:
        item.ihook.pytest_runtest_setup(item=item)
        item.runtest()
        trial.settle()
    except Inconclusive as reason:
        return reason
    except pytest.FixtureLookupError as error:
        place = f"{shown(item.path)}, line {(item.location[1] or 0) + 1}"
        raise CheckError(f"{place}: no fixture is called {error.argname!r}.") from None
    except FAILURES as error:
        failure = explain(error, trial)
        return Inconclusive(failure.summary) if belongs_elsewhere(failure, trial) else failure
    finally:
        item.ihook.pytest_runtest_teardown(item=item, nextitem=item.session)
        trial.finish()
        CURRENT.reset(token)
    return None
