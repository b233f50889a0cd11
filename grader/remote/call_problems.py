"""Turns whatever went wrong in a call into the exception that the check sees."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NoReturn

from grader.contract.copying import CannotCross
from grader.contract.names import CONSTRUCTOR, TEXT
from grader.contract.problems import Problem
from grader.errors import CheckError
from grader.languages.calls import Call
from grader.languages.project import Project
from grader.remote.connection import Exchange
from grader.remote.display import show_value
from grader.remote.exceptions import RaisedErrors
from grader.remote.failures import Blocked, CallFailed, Failure, Uncatchable
from grader.remote.files import SharedFiles
from grader.remote.time_limits import TimeLimits
from grader.sandbox.worker import Worker

_OWNER_AND_METHOD = attrgetter("owner", "method")
_DENIALS = {"PermissionError", "FileNotFoundException", "AccessDeniedException"}


class CallProblems:
    def __init__(
        self, project: Project, files: SharedFiles, errors: RaisedErrors, time_limits: TimeLimits
    ) -> None:
        self._project = project
        self._files = files
        self._errors = errors
        self._time_limits = time_limits

    def student_name(self, member: str) -> str:
        """Return what to call a method in a message: as the student spelt it."""
        owner, _, method = member.rpartition(".")
        if method == CONSTRUCTOR:
            return f"The constructor of {owner}"
        return f"{owner}.{self._project.spelling(owner, method)}"

    def name_of_call(self, call: Call) -> str:
        """Return what to call the code that a call ran. For an item, that is the iterator."""
        name = self.student_name(call.member)
        is_item = call.name == "__next__" and call.method == "__iter__"
        return f"The iterator from {name}" if is_item else name

    def failure_for(
        self, worker: Worker, member: str, summary: str, problem: Problem, printed: str = ""
    ) -> CallFailed:
        """Return the failure for a problem, and end a worker that it has left unfit."""
        if problem.kind == "exited":
            printed += problem.text
        failure = CallFailed(summary, problem, printed, member)
        if problem.needs_new_worker:
            worker.stop(problem)
            self._time_limits.record_timeout(member, failure)
        return failure

    def not_text(self, owner: str, value: object) -> Failure:
        member = f"{owner}.{TEXT}"
        hint = (
            "Return the text with `return`. Printing it does not return it."
            if value is None
            else None
        )
        summary = (
            f"{self.student_name(member)} returned {show_value(value):.200}, which is not text."
        )
        return Failure(summary, hint=hint, at=member)

    def raise_for(
        self, worker: Worker, calls: list[Call], done: int, problem: Problem, exchange: Exchange
    ) -> NoReturn:
        """Raise for a request in which only so many of the calls were done."""
        call = calls[min(done, len(calls) - 1)]
        member, subject = call.member, self.name_of_call(call)
        if worker.end:
            # It cannot say where it died. A construction that waited had never failed before.
            calls = [call for call in calls if call.method != CONSTRUCTOR] or calls
            call = calls[0]
            member, subject = call.member, self.name_of_call(call)
            if len(members_of(calls)) > 1:
                member, subject = call.owner, f"A method of {call.owner}"
        if problem.kind == "unsupported":
            raise CheckError(problem.text)
        self._refuse_what_cannot_cross(call, problem)
        if cause := self._project.why_missing(call, problem):
            if call.action == "declared":
                raise Blocked.by(cause)
            raise Uncatchable(Blocked.by(cause))
        printed = exchange.results.printed
        text = printed.out + printed.errors if printed else ""
        failure = self.failure_for(worker, member, f"{subject} {problem.in_words()}", problem, text)
        if call.action == "get" and failure.raised("AttributeError") and not problem.frames:
            failure = _missing_name(call, failure)
        if exchange.exception is not None:
            self._errors.raise_as_itself(exchange.exception, failure)
        if call.action == "declared" or problem.kind == "raised":
            self._errors.raise_as_failure(failure, "__next__" in (call.name, call.method))
        self._errors.raise_fatal(failure)

    def _refuse_what_cannot_cross(self, call: Call, problem: Problem) -> None:
        """Blame the check for a value that the worker could not rebuild, or a file out of reach."""
        if problem.exception_name == CannotCross.__name__ and not problem.frames:
            raise CheckError(problem.text)
        path = self._files.unreachable_among([*call.arguments, *call.keywords.values()])
        if path and _DENIALS.intersection(problem.types):
            raise CheckError(f"student code cannot read {path}. Copy it into tmp_path first")


def members_of(calls: Iterable[Call]) -> list[str]:
    """List the methods that are called, each once, as "Class.method"."""
    return list(map(".".join, dict.fromkeys(map(_OWNER_AND_METHOD, calls))))


def _missing_name(call: Call, failure: CallFailed) -> CallFailed:
    missing = CallFailed(f"{call.owner} has no {call.name}.", failure.problem, at=call.member)
    missing.unwritten = True
    return missing
