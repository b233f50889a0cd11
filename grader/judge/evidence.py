"""Completes a failure with its example and its place in the student's code."""

import re

from grader.contract.names import CONSTRUCTOR
from grader.contract.problems import Location
from grader.files.text import printable
from grader.judge.blame import failure_for
from grader.judge.culprits import blame_for
from grader.judge.outcomes import ExplainedFailure
from grader.judge.runs import CheckRun
from grader.remote.failures import Blocked, CallFailed, Failure, NeedsReview
from grader.remote.session import Session
from grader.result import model
from grader.result.findings import Outcome
from grader.result.model import CriterionStatus, Evidence

# Python prints one for an object with no text of its own, and it differs on every run.
_ADDRESS = re.compile(r"(?<= at )0x[0-9a-fA-F]{6,}(?=>)")
_MOST_LINES = 60
_LONGEST_LINE = 1500
# The exception itself shows that one of these was its cause.
_EVIDENT_TRAPS = ("remainder", "closed")


def explain(error: BaseException, run: CheckRun) -> ExplainedFailure | None:
    """Return what a check raised as a failure with evidence, or None if no student is at fault."""
    if isinstance(error, ExplainedFailure):
        return error
    failure = failure_for(error, run)
    if failure is None:
        return None
    return with_evidence(failure, run.session).with_traceback(error.__traceback__)


def with_evidence(failure: Failure, session: Session) -> ExplainedFailure:
    def tidy(text: str | None) -> str | None:
        if text is None:
            return None
        return shortened(_ADDRESS.sub("0x...", session.files.without_folder(text)))

    project, blame = session.project, blame_for(failure, session)
    example, steps = _example_or_steps(failure, blame.culprits, session)
    hint, trapped_at = _trap(failure, session)
    evidence = Evidence(
        summary=tidy(failure.summary) or "",
        # Lines to paste are of no use with their middle cut out.
        example=example and printable(session.files.without_folder(example)),
        steps=tidy(steps),
        transcript=tidy(session.program.transcript() or None) if session.program else None,
        expected=tidy(failure.expected and project.as_literal(failure.expected)),
        seen=tidy(failure.seen and project.as_literal(failure.seen)),
        trace=tidy(_trace(failure, session, trapped_at) or None),
        hint=tidy(hint or failure.hint or _wanted_method(failure, session)),
        unwritten=failure.unwritten,
    )
    place = trapped_at or _location(failure, blame.culprits, session)
    location = model.Location(place.file, place.line) if place else None
    stand_ins = tuple(sorted(session.used_stand_ins))
    outcome = Outcome(_status(failure), failure.credit, evidence, location, stand_ins)
    calls = sum(call.times for call in session.log.calls)
    explained = ExplainedFailure(failure, outcome, blame, calls)
    explained.trail = session.log.trail
    is_placed = isinstance(failure.at, Location)
    explained.has_exact_line = bool(
        is_placed or trapped_at or _raised_at(failure, blame.culprits, session)
    )
    explained.is_traceable = bool(calls or session.program) and not (
        isinstance(failure, Blocked)
        or (is_placed and not session.program)
        or failure.unwritten
        or session.is_counting
        or explained.is_slow
    )
    return explained


def belongs_elsewhere(failure: ExplainedFailure, run: CheckRun) -> bool:
    """Return whether the method at fault is none of those that the check is about."""
    if failure.outcome.status == "blocked" or not run.about:
        return False
    return not any(culprit.partition(".")[2] in run.about for culprit in failure.blame.culprits)


def _example_or_steps(
    failure: Failure, culprits: tuple[str, ...], session: Session
) -> tuple[str | None, str | None]:
    """Return lines to paste if running them shows the fault, and otherwise what was done."""
    log = session.log
    if log.last is None or session.program or isinstance(failure, Blocked):
        return None, None
    if isinstance(failure, CallFailed) and failure.problem.kind == "missing":
        # The lines would not compile, or would run an inherited method as if all were well.
        return None, None
    last = log.last
    prints = last.shows_result or last.arguments or last.action != "declared"
    is_repeatable = log.is_replayable and not (
        session.used_stand_ins or session.files.have_changed()
    )
    looks = log.observing_methods.difference(culprits)
    calls = [call.replace(is_look=True) if call.member in looks else call for call in log.calls]
    example = session.project.write_example(calls, log.typed)
    is_visible = failure.shows_itself and (prints or isinstance(failure, CallFailed))
    if example.program and is_repeatable and is_visible:
        return example.program, None
    return None, example.steps


def _wanted_method(failure: Failure, session: Session) -> str | None:
    """Say how a declared method that is missing is called."""
    owner, _, name = str(failure.at).partition(".")
    method = session.settings.methods.get((owner, name))
    if not (method and isinstance(failure, CallFailed) and failure.problem.kind == "missing"):
        return None
    spelling = owner if name == CONSTRUCTOR else session.project.spelling(owner, name)
    return f"The checks call it as {spelling}({', '.join(method.parameters)})."


def _trap(failure: Failure, session: Session) -> tuple[str | None, Location | None]:
    """Return the hint and the place of a trap that explains why a call did not return.

    Any other trap must first be shown to be the cause, by running the example again.
    """
    if not isinstance(failure, CallFailed):
        return None, None
    problem, project = failure.problem, session.project
    for trap in session.log.trail.traps:
        is_evident = trap.kind in _EVIDENT_TRAPS or problem.needs_new_worker
        hint = project.hint_for(trap, problem) if is_evident else None
        if hint and trap.file in project.sources:
            return hint, Location(trap.file, trap.line)
    return None, None


def _trace(failure: Failure, session: Session, trapped_at: Location | None) -> str:
    """Quote the student's lines that led to an exception, or the line that blocks a class."""
    places = []
    if isinstance(failure, CallFailed) and failure.problem.location:
        frames = dict.fromkeys(failure.problem.frames)
        places = [(frame.file, frame.line, frame.function) for frame in frames]
    elif (
        isinstance(failure, Blocked) and isinstance(failure.at, Location) and not failure.unwritten
    ):
        places = [(failure.at.file, failure.at.line, "")]
    if trapped_at and (trapped_at.file, trapped_at.line) not in [place[:2] for place in places]:
        places.insert(0, (trapped_at.file, trapped_at.line, ""))
    project = session.project
    return "\n".join(
        project.quote(Location(file, line), function)
        for file, line, function in places
        if project.code_at(Location(file, line))
    )


def _status(failure: Failure) -> CriterionStatus:
    if isinstance(failure, Blocked):
        return "blocked"
    if isinstance(failure, NeedsReview):
        return "review"
    return "partial" if failure.credit else "failed"


def _raised_at(failure: Failure, culprits: tuple[str, ...], session: Session) -> Location | None:
    """Return the line of an exception, unless an earlier call is blamed for it."""
    last = session.log.last
    is_after_effect = (
        last is not None
        and last.member not in culprits
        and any(tuple(culprit.split(".")) in session.settings.methods for culprit in culprits)
    )
    if isinstance(failure, CallFailed) and not is_after_effect:
        return failure.problem.location
    return None


def _location(failure: Failure, culprits: tuple[str, ...], session: Session) -> Location | None:
    if isinstance(failure.at, Location):
        return failure.at
    if isinstance(failure, Blocked) and failure.at is None:
        return None
    project, last, culprit = session.project, session.log.last, culprits[-1] if culprits else ""
    places = [_raised_at(failure, culprits, session)]
    if last and last.subject and last.member in culprits and session.settings.declared_origin(last):
        places.append(project.locate_helper(last.subject.class_name, culprit))
    # A declared method is found by its name, wherever the calls before it have been.
    if tuple(culprit.split(".")) not in session.settings.methods:
        places += [call.location for call in reversed(session.log.calls) if call.location]
    if place := next((found for found in places if found and found.file in project.sources), None):
        return place if place is places[0] else project.only_statement(place)
    place = project.locate(culprit)
    if place and any(call.member == culprit for call in session.log.calls):
        return project.only_statement(place)
    if not failure.shows_itself and any(call.owner == culprit for call in session.log.calls):
        return project.locate_fields(culprit)
    if session.program and isinstance(project.program, str):
        return place or session.program.place or Location(project.program, 1)
    return place


def shortened(text: str) -> str:
    """Make a student's text printable, and cut the middle out of one that is far too long."""
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        head, tail = lines[: _MOST_LINES // 3], lines[-_MOST_LINES * 2 // 3 :]
        lines = [*head, f"... ({len(lines) - len(head) - len(tail):,} lines left out)", *tail]
    cut = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + " ..." for line in lines]
    return printable("\n".join(cut))
