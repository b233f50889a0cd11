"""Names the classes and methods that a failure is blamed on."""

from grader.contract.names import TEXT
from grader.judge.outcomes import ANYWHERE, Blame
from grader.languages.facts import ClassInfo
from grader.remote.failures import CallFailed, Failure
from grader.remote.required import member_name
from grader.remote.session import Session


def blame_for(failure: Failure, session: Session) -> Blame:
    culprit, last = _culprit(failure, session), session.log.last
    culprits = [culprit] if culprit else []
    if last and last.member == culprit and (origin := session.settings.declared_origin(last)):
        culprits.append(".".join(origin))
    classes = {name.partition(".")[0] for name in culprits}
    if session.program and not culprits:
        # The fault behind a program's wrong answer may be in any class.
        classes = {ANYWHERE, *session.project.classes}
    suspects = classes.union(*(_ancestors(name, session) for name in classes))
    members = {*culprits, *(call.member for call in session.log.calls)}
    used = members | suspects | {member.partition(".")[0] for member in members}
    if isinstance(failure, CallFailed) and failure.problem.kind == "missing":
        # A method that is not there has spoilt nothing.
        suspects = set(culprits)
    # The check looked into the object after a call that changes it, and did not like what it saw.
    is_in_storage = not (
        failure.shows_itself or failure.at or session.is_counting or not last or last.shows_result
    )
    return Blame(
        tuple(dict.fromkeys(culprits)), frozenset(suspects), frozenset(used), is_in_storage
    )


def _culprit(failure: Failure, session: Session) -> str:
    if isinstance(failure.at, str):
        return failure.at
    if callable(failure.at):
        return member_name(failure.at)
    calls = session.log.calls
    if failure.at or session.program or not calls:
        return ""
    return next((call for call in reversed(calls) if call.method != TEXT), calls[-1]).member


def _ancestors(name: str, session: Session) -> list[str]:
    """List the declared classes that the student's class inherits code from."""
    classes = session.project.classes
    info = classes.get(name)
    ancestors = info.ancestors if isinstance(info, ClassInfo) else ()
    return [
        declared.name
        for declared in session.project.declarations
        if declared.kind == "class"
        and isinstance(other := classes.get(declared.name), ClassInfo)
        and other.name in ancestors
    ]
