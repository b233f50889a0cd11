"""Tying a check to a criterion, and what a check may know of the others' findings."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from grader.errors import CheckError, suggest
from grader.judge.runs import current_run
from grader.judge.specs import CheckSpec, mark
from grader.languages.calls import link_of
from grader.remote.failures import Failure
from grader.remote.required import Member, Required, member_name, remote_of

CheckFunction = TypeVar("CheckFunction", bound=Callable[..., Any])
Policies = TypeVar("Policies")


def criterion(
    name: str, *, leans_on: Iterable[Member] = (), about: Iterable[Member | str] = ()
) -> Callable[[CheckFunction], CheckFunction]:
    """Name the criterion that a check, or a class of checks, judges.

    The name may hold `{parameter}` fields of the test. If the check fails, it is run again with
    stand-ins for what it `leans_on`, and holds if that passes. If it is `about` certain methods, a
    failure of any other is passed over.
    """
    if not isinstance(name, str):
        raise CheckError('criterion needs the name from the rubric: @criterion("...")')
    if callable(leans_on) or callable(about) or isinstance(about, str):
        raise CheckError("leans_on and about each take a list")
    methods = tuple(
        method if isinstance(method, str) else remote_of(method).method for method in about
    )

    def decorate(check: CheckFunction) -> CheckFunction:
        mark(check, CheckSpec(name, frozenset(map(member_name, leans_on)), methods))
        return check

    return decorate


def policies(kind: type[Policies]) -> Policies:
    """Return the rubric's policies for this assignment."""
    found: Policies = current_run().submission.policies
    if not isinstance(found, kind):
        raise CheckError(f"{kind.__name__} is not the class of the Assignment's policies")
    return found


def note(text: str) -> None:
    """Show the student a remark that costs nothing."""
    current_run().notes.append(text)


def charge(other_criterion: str, failure: Failure) -> None:
    """Record a fault that this check came across under the criterion that it belongs to."""
    # This imports pytest, which a program that only reads an assignment does without.
    from grader.judge.evidence import with_evidence

    run = current_run()
    run.charges.append((_known(other_criterion), with_evidence(failure, run.session)))


def at_fault(member: Member) -> bool:
    """Return whether a failure has been blamed on this class or method."""
    return is_blamed(member_name(member))


def is_blamed(name: str) -> bool:
    run = current_run()
    is_charged = any(name in failure.blame.culprits for _, failure in run.charges)
    return is_charged or name in run.submission.outcomes.at_fault


def has_lost(other_criterion: str) -> bool:
    """Return whether a criterion was lost. Criteria are judged in their rubric's order."""
    return current_run().submission.outcomes.has_lost(_known(other_criterion))


def stand_in_for(subject: Required | type[Required]) -> Any:
    """Return the stand-in that answers for an object or a class in this run, or else None."""
    run = current_run()
    if isinstance(subject, Required):
        return run.session.connection.stand_ins.instances.get(link_of(subject).number)
    is_replaced = subject.__name__ in run.session.stand_ins
    return run.submission.assignment.stand_ins.get(subject, subject) if is_replaced else None


def _known(name: str) -> str:
    criteria = current_run().submission.criteria
    if name not in criteria:
        raise CheckError(f"no criterion is called {name!r}. {suggest(name, criteria)}")
    return name
