"""Runs a failure again, to find the line to mark and any beginner's slip that is behind it.

This happens after the last verdict, so it can change no score.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from grader.contract.descriptions import MethodInfo, Trap
from grader.contract.problems import Location
from grader.judge import suspect_lines
from grader.judge.evidence import shortened
from grader.judge.outcomes import Case, ExplainedFailure
from grader.judge.runs import CheckRun, Ending, Repeat
from grader.languages.facts import ClassInfo
from grader.languages.project import Project
from grader.remote.failures import CallFailed
from grader.remote.log import Trail
from grader.result import model
from grader.result.findings import Outcome

_MOST_SLIPS_TRIED = 3
_MOST_PASSING_EXAMPLES = 12
_PRINTS_ITS_TEXT = "This method prints the text instead of returning it. Return the text."

Rerun = Callable[[Repeat], tuple[CheckRun, Ending]]


def diagnosed(
    failure: ExplainedFailure, rerun: Rerun, leans_on: frozenset[str]
) -> tuple[Outcome, list[str]]:
    """Return the failure's outcome with a better line or hint, if there is one, and any notes."""
    run, again = rerun(Repeat(failure.case))
    if not (isinstance(again, ExplainedFailure) and again.is_like(failure)):
        return failure.outcome, []
    project, notes = run.session.project, []
    traps = [
        (trap, hint)
        for trap in again.trail.traps
        if trap.file in project.sources
        and trap.file not in project.provided
        and (hint := project.hint_for(trap, None))
    ]
    for trap, hint in traps[:_MOST_SLIPS_TRIED]:
        # A slip is the cause only if the example passes once that slip is put right.
        if rerun(Repeat(failure.case, mended=trap))[1] is None:
            return _with_slip(failure.outcome, hint, _place_of(trap), project), []
        if trap.kind == "statement":
            notes.append(f"Line {trap.line} of {trap.file}: {hint}")
    culprits, printer = failure.blame.culprits, again.trail.printed_its_text
    is_suspect = printer in culprits or not (failure.failure.at or again.trail.is_of_program)
    if printer and is_suspect and (method := _method_called(printer, project)):
        place = suspect_lines.line_that_prints(method, again.trail.stacks, project)
        place = place or method.location
        return _with_slip(failure.outcome, _PRINTS_ITS_TEXT, place, project), notes
    line = _better_line(failure, again.trail, rerun, leans_on, project)
    if line is None or line.file not in project.sources or line.file in project.provided:
        return failure.outcome, notes
    return replace(failure.outcome, location=model.Location(line.file, line.line)), notes


def _better_line(
    failure: ExplainedFailure,
    trail: Trail,
    rerun: Rerun,
    leans_on: frozenset[str],
    project: Project,
) -> Location | None:
    """Return the line to mark, or None if the trail shows none better than the failure's own."""
    cause, culprits = failure.failure, failure.blame.culprits
    method = _method_called(culprits[-1], project) if culprits else None
    if cause.line_like and (
        line := suspect_lines.line_like(cause.line_like, method, trail.stacks, project)
    ):
        return line
    if failure.has_exact_line:
        if isinstance(cause, CallFailed):
            return suspect_lines.line_calling_into(leans_on, cause.problem.frames, project)
        return None
    if trail.is_of_program and not culprits:
        return suspect_lines.line_in_program(trail, project)
    if method is None or isinstance(cause, CallFailed):
        return None
    runs = (rerun(Repeat(case)) for case in _passing_cases(failure.case))
    passing = (run.trail.stacks for run, ending in runs if ending is None)
    return suspect_lines.line_in_method(method, trail.stacks, passing, project)


def _passing_cases(case: Case) -> list[Case]:
    """Return a few of the examples that passed, from all over their list."""
    step = len(case.passing) // _MOST_PASSING_EXAMPLES + 1
    return [case._replace(example=example) for example in case.passing[::step]]


def _method_called(member: str, project: Project) -> MethodInfo | None:
    owner, _, name = member.partition(".")
    info = project.classes.get(owner)
    return info.method(name) if isinstance(info, ClassInfo) else None


def _place_of(trap: Trap) -> Location:
    return Location(trap.file, trap.line)


def _with_slip(outcome: Outcome, hint: str, place: Location, project: Project) -> Outcome:
    assert outcome.evidence
    quoted, trace = project.quote(place), outcome.evidence.trace or ""
    if not re.search(rf"(?m)^{re.escape(place.file)}:{place.line}\b", trace):
        trace = f"{quoted}\n{trace}".strip()
    evidence = structs.replace(outcome.evidence, hint=shortened(hint), trace=shortened(trace))
    return replace(outcome, evidence=evidence, location=model.Location(place.file, place.line))
