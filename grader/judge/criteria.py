"""Tying a check to a criterion, and what a check may know of the others' findings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from grader.judge.current import current_trial
from grader.judge.declarations import Member, Required, member_name
from grader.judge.evidence import explain
from grader.judge.failures import Failure

Check = TypeVar("Check", bound=Callable[..., None])
Policies = TypeVar("Policies")


@dataclass(frozen=True)
class Claim:
    criterion: str
    leans_on: frozenset[str]
    about: tuple[str, ...]


def criterion(
    name: str, *, leans_on: Iterable[Member] = (), about: Iterable[str] = ()
) -> Callable[[Check], Check]:
    """Say which criterion a check judges. The name may hold `{parameter}` fields of the test.

    If the check fails, it is run again with stand-ins for what it `leans_on`, and holds if that
    passes. If it is `about` certain methods, a failure of any other is passed over.
    """

    def mark(check: Check) -> Check:
        vars(check)["claim"] = Claim(name, frozenset(map(member_name, leans_on)), tuple(about))
        return check

    return mark


def policies(kind: type[Policies]) -> Policies:
    """Give the rubric's policies for this assignment."""
    found: Policies = current_trial().exam.policies
    assert isinstance(found, kind)
    return found


def note(text: str) -> None:
    """Tell the student of something that costs nothing."""
    current_trial().notes.append(text)


def charge(other_criterion: str, failure: Failure) -> None:
    """Lay a fault that this check came across at the criterion that it belongs to."""
    trial = current_trial()
    trial.charges.append((other_criterion, explain(failure, trial)))


def at_fault(member: Member) -> bool:
    """Tell whether a failure has been laid at this class or method."""
    trial, name = current_trial(), member_name(member)
    return name in trial.exam.ledger.at_fault or any(
        name == each.culprit for _, each in trial.charges
    )


def has_lost(other_criterion: str) -> bool:
    """Tell whether a criterion was lost. Criteria are judged in the built-in rubric's order."""
    return current_trial().exam.ledger.has_lost(other_criterion)


def stand_ins_allowed() -> frozenset[str]:
    """Name what has a stand-in in this run, so that what is learnt can be kept apart by it."""
    return current_trial().stand_ins


def stand_in_for(handle: Required) -> Any:
    """Give the model that answers for an object, or None if the student's own code does."""
    return current_trial().models.instances.get(handle.number)
