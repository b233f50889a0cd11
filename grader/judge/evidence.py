"""Completes a failure with its example and its place in the student's code."""

import builtins
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from grader.contract.names import TEXT
from grader.errors import CheckError
from grader.files.storage import PACKAGE
from grader.files.text import printable
from grader.judge.asserts import failure_from_assert
from grader.judge.assignment import Assignment
from grader.judge.authoring import PlacedError, authors_error, catches_by_name, frames_in
from grader.judge.declarations import Required, member_name
from grader.judge.failures import Blocked, CallFailed, Failure, NeedsReview
from grader.judge.trial import Trial
from grader.languages.facts import Call
from grader.result.findings import Outcome
from grader.result.model import CriterionStatus, Evidence, Location
from grader.sandbox.problems import where_it_happened

# All that can end a check and be somebody's fault. pytest.fail raises no ordinary exception.
FAILURES = (Exception, pytest.fail.Exception)

_MOST_LINES = 60
_LONGEST_LINE = 1500


def explain(error: BaseException, trial: Trial) -> Failure:
    """Give what a check raised as a failure with its outcome, unless it is no student's fault."""
    failure = error if isinstance(error, Failure) else _as_failure(error, trial)
    if failure.outcome is not None:
        return failure
    if isinstance(failure, CallFailed) and trial.exam.assignment.folder:
        _refuse_plain_except(failure, trial.exam.assignment)
    failure.culprit = _culprit(failure, trial)
    project, is_crash = trial.exam.project, isinstance(failure, CallFailed)
    example = steps = None
    if trial.calls and not (trial.program or isinstance(failure, Blocked)):
        can_be_seen = (
            failure.shows_itself
            and trial.is_replayable
            and not trial.used_stand_ins
            and (is_crash or _prints(trial.calls[-1]))
        )
        example = project.write_example(trial.calls, runnable=True) if can_be_seen else None
        steps = None if can_be_seen else project.write_example(trial.calls, runnable=False)
    hint, trapped_at = _trap(failure, trial)
    evidence = Evidence(
        summary=_tidy(failure.summary) or "",
        # Lines to paste are of no use with their middle cut out.
        example=example and printable(example),
        steps=_tidy(steps),
        transcript=_tidy(trial.program.transcript() or None if trial.program else None),
        expected=_tidy(failure.expected and project.as_literal(failure.expected)),
        seen=_tidy(failure.seen and project.as_literal(failure.seen)),
        trace=_tidy(_trace(failure, trial, trapped_at) or None),
        hint=_tidy(hint or failure.hint),
        unwritten=failure.unwritten,
    )
    outcome = Outcome(
        _status(failure), failure.credit, evidence, trapped_at or _location(failure, trial)
    )
    failure.outcome = replace(outcome, stand_ins=tuple(sorted(trial.used_stand_ins)))
    return failure


def belongs_elsewhere(failure: Failure, trial: Trial) -> bool:
    """Tell a failure of a method other than those that the check is about."""
    if isinstance(failure, Blocked) or not trial.about:
        return False
    return failure.culprit.partition(".")[2] not in trial.about


def _refuse_plain_except(failure: CallFailed, assignment: Assignment) -> None:
    checks = assignment.checks
    known = {*vars(builtins), *(each.__name__ for each in assignment.classes)}
    # The names of the failure's own ancestors do catch it.
    known -= {each.__name__ for each in CallFailed.__mro__}
    if catches_by_name(frames_in(checks, failure), known.intersection(failure.problem.types)):
        mistake = CheckError("`except` cannot catch a student's exception. Use grader.api.raises")
        raise authors_error(mistake.with_traceback(failure.__traceback__), checks) or mistake


def _as_failure(error: BaseException, trial: Trial) -> Failure:
    checks = trial.exam.assignment.checks
    frames = traceback.extract_tb(error.__traceback__)
    raised_in = Path(frames[-1].filename)
    if isinstance(error, AssertionError) and raised_in.is_relative_to(checks):
        return failure_from_assert(error, frames[-1], trial)
    if isinstance(error, pytest.fail.Exception):
        return Failure(str(error))
    if trial.misfit and isinstance(error, TypeError | AttributeError):
        member, declared, value = trial.misfit
        summary = f"{trial.spelt(member)} returned the wrong kind of thing."
        return Failure(summary, expected=declared, seen=repr(value), at=member)
    if isinstance(error, AttributeError) and isinstance(error.obj, Required | type):
        owner = getattr(error.obj, "__name__", type(error.obj).__name__)
        mistake = CheckError(f"{owner} declares no method {error.name}")
        error = mistake.with_traceback(error.__traceback__)
    is_ours = raised_in.is_relative_to(PACKAGE) and not raised_in.is_relative_to(checks)
    is_the_authors = isinstance(error, CheckError) or (trial.exam.assignment.folder and not is_ours)
    placed = (
        authors_error(error, checks)
        if is_the_authors and not isinstance(error, PlacedError)
        else None
    )
    raise placed or error


def _prints(call: Call) -> bool:
    """Tell a call whose outcome a few lines of code can show: a value, a list, or an exception."""
    return call.shows_result or bool(call.arguments)


def _trap(failure: Failure, trial: Trial) -> tuple[str | None, Location | None]:
    problem = failure.problem if isinstance(failure, CallFailed) else None
    for trap in () if isinstance(failure, Blocked) else trial.traps.values():
        project = trial.exam.project
        if trap.file in project.sources and (hint := project.hint_for(trap, problem)):
            return hint, Location(trap.file, trap.line)
    return None, None


def _trace(failure: Failure, trial: Trial, trapped_at: Location | None) -> str:
    """Quote the student's lines that led to an exception, or the line that blocks a class."""
    sources = trial.exam.project.sources
    places = []
    if isinstance(failure, CallFailed) and where_it_happened(failure.problem):
        frames = dict.fromkeys(failure.problem.frames)
        places = [(each.file, each.line, f", in {each.function}") for each in frames]
    elif (
        isinstance(failure, Blocked) and isinstance(failure.at, Location) and not failure.unwritten
    ):
        places = [(failure.at.file, failure.at.line, "")]
    if trapped_at and (trapped_at.file, trapped_at.line) not in [each[:2] for each in places]:
        places.insert(0, (trapped_at.file, trapped_at.line, ""))
    lines = []
    for file, line, function in places:
        for code in sources.get(file, "").split("\n")[line - 1 : line]:
            lines += [f"{file}:{line}{function}", f"  {code.strip()}"]
    return "\n".join(lines)


def _status(failure: Failure) -> CriterionStatus:
    if isinstance(failure, Blocked):
        return "blocked"
    if isinstance(failure, NeedsReview):
        return "review"
    return "partial" if failure.credit else "failed"


def _culprit(failure: Failure, trial: Trial) -> str:
    if isinstance(failure.at, str):
        return failure.at
    if callable(failure.at):
        return member_name(failure.at)
    if failure.at or trial.program or not trial.calls:
        return ""
    call = next((each for each in reversed(trial.calls) if each.method != TEXT), trial.calls[-1])
    return call.member


def _location(failure: Failure, trial: Trial) -> Location | None:
    if isinstance(failure.at, Location):
        return failure.at
    project = trial.exam.project
    place = where_it_happened(failure.problem) if isinstance(failure, CallFailed) else None
    if place and place.file in project.sources:
        return place
    if trial.program and isinstance(project.program, str):
        return (
            trial.exam.locate(failure.culprit)
            or trial.program.place
            or Location(project.program, 1)
        )
    return trial.exam.locate(failure.culprit)


def _tidy(text: str | None) -> str | None:
    """Keep a student's text printable, and cut the middle out of one that is far too long."""
    if text is None:
        return None
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        head, tail = lines[: _MOST_LINES // 3], lines[-_MOST_LINES * 2 // 3 :]
        lines = [*head, f"... ({len(lines) - len(head) - len(tail):,} lines left out)", *tail]
    cut = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + " ..." for line in lines]
    return printable("\n".join(cut))
