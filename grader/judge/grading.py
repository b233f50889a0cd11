"""Grades one submission, from its files to what the checks find."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import structs

from grader import __version__
from grader.errors import NotGradable
from grader.intake.submission import Submission
from grader.judge.declarations import Assignment
from grader.judge.examination import Examination
from grader.judge.ledger import Ledger
from grader.judge.wording import speaking
from grader.languages.project import Project
from grader.languages.telling import project_type
from grader.result.findings import Findings, ungraded
from grader.result.model import Hashes, Result, Unreached
from grader.result.scoring import scored
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox
from grader.storage import code_digest
from grader.text import printable

if TYPE_CHECKING:
    from grader.judge.runner import Checks

Value = TypeVar("Value")

_TRACING_SLOWDOWN = 4


def hashes_for(submission: Submission, assignment: Assignment, rubric: Rubric) -> Hashes:
    return Hashes(code_digest(), rubric.judging_digest(assignment.name), submission.digest())


@dataclass(frozen=True)
class Options:
    # Whether anybody will read the examples.
    shrinks: bool = True
    coverage: bool = False


USUAL = Options()


@dataclass(frozen=True)
class Judge:
    assignment: Assignment
    rubric: Rubric
    checks: "Checks"
    sandbox: Sandbox
    options: Options

    def grade(self, submission: Submission) -> Result:
        return scored(self.examine(submission), self.rubric)

    def examine(self, submission: Submission) -> Findings:
        """Give findings whatever happens. If the grader fails, that is no student's zero."""
        log = None
        try:
            return self._findings(submission)
        except NotGradable as error:
            reason = str(error)
        except Exception as error:
            reason = f"The grader itself failed ({type(error).__name__}). Please report the log."
            if isinstance(error, OSError):
                reason = f"The grading machine failed: {error.strerror or error}."
            log = traceback.format_exc()
        return Findings(
            ungraded(submission.name, self.assignment.name, self.rubric.seed, reason, log)
        )

    def _findings(self, submission: Submission) -> Findings:
        kind = project_type(submission, [each.__name__ for each in self.assignment.classes])
        with speaking(kind.language):
            with self._project(kind, submission, self.sandbox, self.rubric) as project:
                exam = self._run_checks(project, self.rubric, self.options.shrinks)
            rules = self.assignment.rules(exam.policies)
        ledger = exam.ledger
        notes = [*project.notes, *ledger.notes]
        unreached = None
        try:
            unreached = self._unreached(kind, submission) if self.options.coverage else None
        except Exception as error:
            # The score stands, whatever becomes of this pass.
            notes.append(f"Coverage could not be measured: {error}")
        files = dict(project.homes)
        if self.assignment.program and isinstance(project.program, str):
            files["program"] = project.program
        unscored = Result(
            submission=printable(submission.name),
            assignment=self.assignment.name,
            language=project.language,
            seed=self.rubric.seed,
            status="graded",
            notes=_distinct(notes),
            flags=_distinct([*submission.skipped, *project.flags]),
            files={name: printable(path) for name, path in files.items()},
            unreached=unreached,
            grader_version=__version__,
            hashes=hashes_for(submission, self.assignment, self.rubric),
            confinement=tuple(self.sandbox.layers),
        )
        checked = self.rubric.assignments[self.assignment.name].checked
        return Findings(
            unscored,
            outcomes={name: ledger.outcome(name) for name in checked},
            rules={name: rules[name].text for name in checked},
            judged_in_part=tuple(ledger.judged_in_part()),
            with_coverage=self.options.coverage,
        )

    @contextmanager
    def _project(
        self, kind: type[Project], submission: Submission, sandbox: Sandbox, rubric: Rubric
    ) -> Iterator[Project]:
        declarations = [each.declaration for each in self.assignment.classes]
        with closing(kind(submission, declarations, sandbox, rubric)) as project:
            project.prepare(self.assignment.program)
            yield project

    def _run_checks(self, project: Project, rubric: Rubric, shrinks: bool) -> Examination:
        policies = rubric.assignments[self.assignment.name].policies
        exam = Examination(
            self.assignment, project, rubric.seed, rubric.limits, policies, Ledger(), shrinks
        )
        self.checks.run(exam)
        return exam

    def _unreached(self, kind: type[Project], submission: Submission) -> tuple[Unreached, ...]:
        if not kind.measures_coverage:
            raise NotGradable(f"there is no measure of it for {kind.language.title()}.")
        limits = self.rubric.limits
        slower = structs.replace(limits, cpu_seconds=limits.cpu_seconds * _TRACING_SLOWDOWN)
        rubric = replace(self.rubric, limits=slower)
        with (
            Sandbox(rubric.seed, traces=True) as sandbox,
            self._project(kind, submission, sandbox, rubric) as project,
        ):
            self._run_checks(project, rubric, shrinks=False)
            return project.unreached()


def with_judge(
    assignment: Assignment, rubric: Rubric, work: Callable[[Judge], Value], options: Options = USUAL
) -> Value:
    """Collect the checks and start the launcher, once for all the work."""
    from grader.judge.runner import with_checks

    criteria = list(rubric.assignments[assignment.name].checked)
    with Sandbox(rubric.seed) as sandbox:
        return with_checks(
            assignment,
            criteria,
            lambda checks: work(Judge(assignment, rubric, checks, sandbox, options)),
        )


def _distinct(texts: list[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(printable, texts)))
