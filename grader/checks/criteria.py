"""Tying a check to a criterion, and what a check may know of the others' findings."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from grader.errors import CheckError, suggest
from grader.judge.current import current_trial
from grader.judge.declarations import CheckSpec, Member, Required, member_name, remote_of
from grader.judge.failures import Failure

CheckFunction = TypeVar("CheckFunction", bound=Callable[..., None])
Policies = TypeVar("Policies")


def criterion(
    name: str, *, leans_on: Iterable[Member] = (), about: Iterable[Member | str] = ()
) -> Callable[[CheckFunction], CheckFunction]:
    """Say which criterion a check judges. The name may hold `{parameter}` fields of the test.

    If the check fails, it is run again with stand-ins for what it `leans_on`, and holds if that
    passes. If it is `about` certain methods, a failure of any other is passed over.
    """

    if not isinstance(name, str):
        raise CheckError('criterion needs the name from the rubric: @criterion("...")')

    if callable(leans_on) or callable(about) or isinstance(about, str):
        raise CheckError("leans_on and about each take a list")
    methods = tuple(each if isinstance(each, str) else remote_of(each).method for each in about)

    def mark(check: CheckFunction) -> CheckFunction:
        vars(check)["check_spec"] = CheckSpec(name, frozenset(map(member_name, leans_on)), methods)
        return check

    return mark


def policies(kind: type[Policies]) -> Policies:
    """Give the rubric's policies for this assignment."""
    found: Policies = current_trial().exam.policies
    if not isinstance(found, kind):
        raise CheckError(f"{kind.__name__} is not the class of the Assignment's policies")
    return found


def note(text: str) -> None:
    """Tell the student of something that costs nothing."""
    current_trial().notes.append(text)


def charge(other_criterion: str, failure: Failure) -> None:
    """Lay a fault that this check came across at the criterion that it belongs to."""
    # This imports pytest, which a program that only reads an assignment does without.
    from grader.judge.evidence import explain

    trial = current_trial()
    trial.charges.append((_known(other_criterion), explain(failure, trial)))


def at_fault(member: Member) -> bool:
    """Tell whether a failure has been laid at this class or method."""
    trial, name = current_trial(), member_name(member)
    return name in trial.exam.ledger.at_fault or any(
        name == each.culprit for _, each in trial.charges
    )


def has_lost(other_criterion: str) -> bool:
    """Tell whether a criterion was lost. Criteria are judged in their rubric's order."""
    return current_trial().exam.ledger.has_lost(_known(other_criterion))


def stand_in_for(subject: Required | type[Required]) -> Any:
    """Give the stand-in that answers for an object or a class in this run, or else None."""
    trial = current_trial()
    if isinstance(subject, Required):
        return trial.models.instances.get(subject.number)
    is_replaced = subject.__name__ in trial.stand_ins
    return trial.exam.assignment.stand_ins.get(subject, subject) if is_replaced else None


def _known(name: str) -> str:
    criteria = current_trial().exam.criteria
    if name not in criteria:
        raise CheckError(f"no criterion is called {name!r}. {suggest(name, criteria)}")
    return name
