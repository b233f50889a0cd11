"""Grades one submission, from its files to what the checks find."""

import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import structs

from grader import __version__
from grader.errors import GraderError, GraderFault, NotGradable
from grader.files.text import printable
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment, judging_code_digest, requirements_of
from grader.judge.cells import with_cells
from grader.judge.outcomes import Outcomes
from grader.judge.rules import stated_rules
from grader.judge.suite.criteria import SuiteCheck
from grader.languages.detection import project_type
from grader.languages.project import Project
from grader.languages.wording import speaking
from grader.result.findings import Findings, ungraded
from grader.result.model import NOT_STARTED, OTHER_WORK, Hashes, Result, Unreached
from grader.result.scoring import scored
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.shortages import suggests_shortage

if TYPE_CHECKING:
    from grader.judge.collecting import AnyCheck

Value = TypeVar("Value")

_TRACING_SLOWDOWN = 4


class _Shortage(Exception):
    """A submission has lost points while the machine was short of something."""


def hashes_for(submission: Submission, assignment: Assignment, rubric: Rubric) -> Hashes:
    code = judging_code_digest(assignment, rubric.assignments[assignment.name].packages)
    settings = rubric.judging_digest(assignment.name, is_suite=assignment.suite is not None)
    return Hashes(code, settings, submission.digest())


@dataclass(frozen=True)
class Options:
    # Whether anybody will read the examples.
    shrinks: bool = True
    coverage: bool = False
    # Whether to flag code that was pasted from the checks.
    flags_pastes: bool = False
    # Whether this run gives the grade, so that this Python is the course's.
    is_official: bool = False


USUAL = Options()


@dataclass(frozen=True)
class Judge:
    assignment: Assignment
    rubric: Rubric
    checks: "list[AnyCheck]"
    sandbox: Sandbox
    options: Options

    @cached_property
    def _wanted(self) -> "list[AnyCheck]":
        """The checks to run. Others may depend on an ordinary one that is off, so it runs too."""
        in_force = self.rubric.assignments[self.assignment.name].in_force
        return [
            check
            for check in self.checks
            if check.criterion in in_force or not isinstance(check, SuiteCheck)
        ]

    def grade(self, submission: Submission) -> Result:
        return scored(self.examine(submission), self.rubric)

    def examine(self, submission: Submission) -> Findings:
        """Return findings whatever happens. If the grader fails, that is no student's zero."""
        try:
            return self._fair_findings(submission)
        except Exception as error:
            reason, log = self._reason_for(error)
        return Findings(
            ungraded(submission.name, self.assignment.name, self.rubric.seed, reason, log)
        )

    def _reason_for(self, error: Exception) -> tuple[str, str | None]:
        """Return why an error leaves work ungraded, and a log unless the error was foreseen."""
        if isinstance(error, _Shortage):
            return str(error), None
        summary = traceback.format_exception_only(error)[-1]
        shortage = self.sandbox.shortages.find(summary, self.rubric.limits)
        if isinstance(error, NotGradable):
            return f"{error} {_in_words(shortage)}" if shortage else str(error), None
        if shortage:
            return _in_words(shortage), summary
        if isinstance(error, OSError | MemoryError):
            cause = getattr(error, "strerror", None) or summary.strip()
            return f"The grading machine failed: {cause}.", traceback.format_exc()
        reason = f"The grader itself failed ({type(error).__name__}). Please report the log."
        return reason, traceback.format_exc()

    def _fair_findings(self, submission: Submission) -> Findings:
        """Return findings in which no loss comes from a shortage on this machine.

        One may be brief, so work that may have met one is judged a second time.
        """
        shortages, limits = self.sandbox.shortages, self.rubric.limits
        for is_last_try in (False, True):
            shortages.begin()
            findings = self._findings(submission)
            losses = [one for one in findings.outcomes.values() if one.status != "passed"]
            symptoms = repr([losses, findings.unscored.notes])
            shortage = shortages.find(symptoms, limits) if losses else None
            if shortage and is_last_try:
                raise _Shortage(_in_words(shortage))
            if not (shortage or suggests_shortage(symptoms)):
                break
        return findings

    def _findings(self, submission: Submission) -> Findings:
        own = self.rubric.assignments[self.assignment.name]
        rubric = self.rubric.with_default_python() if self.options.is_official else self.rubric
        project = opened_project(self.assignment, submission, self.sandbox, rubric)
        with closing(project), speaking(project.language):
            outcomes = self._run_checks(project, self.rubric, self.options.shrinks)
            rules = stated_rules(self.assignment, replace(own, manual={}), self.checks)
        notes = [*project.notes_on_copies(), *project.notes, *outcomes.notes]
        if project.is_blank_starter():
            notes.append(NOT_STARTED)
        elif project.is_other_work():
            notes.append(OTHER_WORK)
        unreached, with_coverage = None, self.options.coverage
        try:
            unreached = self._unreached(project, submission) if with_coverage else None
        except Exception as error:
            # The score stands, whatever becomes of this pass.
            notes.append(f"Coverage could not be measured: {error}")
            # Then a later batch tries again.
            with_coverage = not isinstance(error, OSError | MemoryError | GraderFault)
        flags = [*submission.skipped, *project.flags, *project.doubtful_choices()]
        flags += sorted(project.workers.warnings)
        if self.options.flags_pastes:
            from grader.judge.pastes import paste_flags

            flags += paste_flags(self.assignment, project)
        unscored = Result(
            submission=printable(submission.name),
            assignment=self.assignment.name,
            language=project.language,
            seed=self.rubric.seed,
            status="graded",
            notes=_distinct(notes),
            flags=_distinct(flags),
            files={name: printable(path) for name, path in project.graded_files().items()},
            unreached=unreached,
            grader_version=__version__,
            hashes=hashes_for(submission, self.assignment, self.rubric),
            confinement=tuple(self.sandbox.layers),
        )
        judged = {check.criterion for check in self._wanted}
        in_worker = [
            check for check in self._wanted if isinstance(check, SuiteCheck) and not check.cases
        ]
        findings = Findings(
            unscored,
            outcomes={name: outcomes.outcome(name) for name in own.checked if name in judged},
            rules={name: rules[name].text for name in own.checked},
            judged_in_part=tuple(outcomes.judged_in_part()),
            with_coverage=with_coverage,
            in_worker=tuple(dict.fromkeys(check.criterion for check in in_worker)),
        )
        return with_cells(findings, project.sources)

    def _run_checks(self, project: Project, rubric: Rubric, shrinks: bool) -> Outcomes:
        from grader.judge.checks import namespaces_under
        from grader.judge.runner import run_checks
        from grader.judge.runs import SubmissionRun

        names = namespaces_under(self.assignment.checks) if self.assignment.modules else []
        run = SubmissionRun(self.assignment, project, rubric, names, shrinks)
        if tests := [check for check in self._wanted if isinstance(check, SuiteCheck)]:
            from grader.judge.suite.running import run_suite

            run_suite(tests, run)
        if checks := [check for check in self._wanted if not isinstance(check, SuiteCheck)]:
            run_checks(checks, run)
        return run.outcomes

    def _unreached(self, graded: Project, submission: Submission) -> tuple[Unreached, ...]:
        if not graded.measures_coverage:
            raise NotGradable(f"there is no measure of it for {graded.language.title()}.")
        limits = self.rubric.limits
        slower = structs.replace(limits, cpu_seconds=limits.cpu_seconds * _TRACING_SLOWDOWN)
        rubric = replace(self.rubric, limits=slower)
        packages = packages_for(self.assignment, rubric)
        with (
            Sandbox(rubric.seed, packages, traces=True) as sandbox,
            closing(opened_project(self.assignment, submission, sandbox, rubric)) as project,
        ):
            self._run_checks(project, rubric, shrinks=False)
            return project.unreached()


def packages_for(assignment: Assignment, rubric: Rubric) -> tuple[str, ...]:
    """Return the packages that workers get. Tests that run in one need pytest."""
    own = rubric.assignments[assignment.name]
    return (
        (*own.packages, "pytest")
        if assignment.suite == "pytest" and own.in_worker
        else own.packages
    )


def opened_project(
    assignment: Assignment, submission: Submission, sandbox: Sandbox, rubric: Rubric
) -> Project:
    """Get a submission ready to be checked. The caller closes it."""
    required = requirements_of(assignment)
    project = project_type(submission, required)(submission, required, sandbox, rubric)
    try:
        project.prepare()
    except BaseException:
        project.close()
        raise
    return project


def with_judge(
    assignment: Assignment, rubric: Rubric, work: Callable[[Judge], Value], options: Options = USUAL
) -> Value:
    """Collect the checks and start the launcher, once for all the work."""
    own = rubric.assignments[assignment.name]
    # The launcher comes first, so that it gets ready while pytest is imported.
    with Sandbox(rubric.seed, packages_for(assignment, rubric)) as sandbox:
        from grader.judge.collecting import with_checks

        def start(checks: "list[AnyCheck]") -> Value:
            sandbox.require_packages()
            return work(Judge(assignment, rubric, checks, sandbox, options))

        try:
            return with_checks(assignment, own, start, sandbox)
        except (GraderFault, MemoryError) as error:
            if shortage := sandbox.shortages.find(repr(error), rubric.limits):
                raise GraderError(_in_words(shortage)) from None
            raise


def _in_words(shortage: str) -> str:
    return f"The grading machine {shortage}. Fix that, and grade again."


def _distinct(texts: list[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(printable, texts)))
