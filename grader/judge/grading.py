"""Grades one submission, from its files to its result."""

import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import structs

from grader import __version__
from grader.errors import NotGradable
from grader.intake.submission import Submission
from grader.judge.declarations import Assignment
from grader.judge.examination import Examination
from grader.judge.ledger import Ledger
from grader.languages.python.portability import warnings_for
from grader.languages.python.project import PythonProject
from grader.languages.python.reach import unreached_lines
from grader.result.model import Hashes, Result, Unreached
from grader.result.scoring import score_criterion, total
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox
from grader.storage import code_digest
from grader.text import printable

if TYPE_CHECKING:
    from grader.judge.runner import Checks

Value = TypeVar("Value")

_TRACING_SLOWDOWN = 4


def ungraded(
    name: str, assignment: str | None, seed: int, reason: str, log: str | None = None
) -> Result:
    return Result(
        submission=printable(name),
        assignment=assignment,
        seed=seed,
        status="ungraded",
        reason=printable(reason),
        grader_version=__version__,
        hashes=Hashes(code_digest()),
        log=log and printable(log),
    )


def hashes_for(submission: Submission, assignment: Assignment, rubric: Rubric) -> Hashes:
    return Hashes(code_digest(), rubric.digest(assignment.name), submission.digest())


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
        """Give a result whatever happens. If the grader fails, that is no student's zero."""
        log = None
        try:
            return self._grade(submission)
        except NotGradable as error:
            reason = str(error)
        except Exception as error:
            reason = f"The grader itself failed ({type(error).__name__}). Please report the log."
            if isinstance(error, OSError):
                reason = f"The grading machine failed: {error.strerror or error}."
            log = traceback.format_exc()
        return ungraded(submission.name, self.assignment.name, self.rubric.seed, reason, log)

    def _grade(self, submission: Submission) -> Result:
        require_python(submission)
        exam = self._examine(submission, self.sandbox, self.rubric, self.options.shrinks)
        result = self._result(submission, exam)
        if not self.options.coverage:
            return result
        try:
            return structs.replace(result, unreached=self._unreached(submission))
        except Exception as error:
            # The score stands, whatever becomes of this pass.
            note = printable(f"Coverage could not be measured: {error}")
            return structs.replace(result, notes=(*result.notes, note))

    def _examine(
        self, submission: Submission, sandbox: Sandbox, rubric: Rubric, shrinks: bool
    ) -> Examination:
        assignment = self.assignment
        declarations = [each.declaration for each in assignment.classes]
        policies = rubric.assignments[assignment.name].policies
        with closing(PythonProject(submission, declarations, sandbox, rubric)) as project:
            project.prepare(assignment.program)
            exam = Examination(
                assignment, project, rubric.seed, rubric.limits, policies, Ledger(), shrinks
            )
            self.checks.run(exam)
            # A worker reports what it traced when it is reset.
            project.fresh_worker({})
        return exam

    def _unreached(self, submission: Submission) -> tuple[Unreached, ...]:
        limits = self.rubric.limits
        slower = structs.replace(limits, cpu_seconds=limits.cpu_seconds * _TRACING_SLOWDOWN)
        with Sandbox(self.rubric.seed, traces=True) as sandbox:
            exam = self._examine(
                submission, sandbox, replace(self.rubric, limits=slower), shrinks=False
            )
        return unreached_lines(exam.project)

    def _result(self, submission: Submission, exam: Examination) -> Result:
        project, ledger = exam.project, exam.ledger
        own = self.rubric.assignments[self.assignment.name]
        rules = self.assignment.rules(own.policies)
        criteria = [
            score_criterion(name, ledger.outcome(name), worth, rules[name].text, name in own.hidden)
            for name, worth in own.points.items()
            if worth is not None
        ]
        notes = [*project.notes, *warnings_for(project, self.rubric.python), *ledger.notes]
        shown = [each.id for each in criteria if not each.hidden]
        if in_part := [name for name in ledger.judged_in_part() if name in shown]:
            notes.append(f"Judged only on what the working parts can reach: {', '.join(in_part)}.")
        files = dict(project.homes)
        if self.assignment.program and isinstance(project.program, str):
            files["program"] = project.program
        return Result(
            submission=printable(submission.name),
            assignment=self.assignment.name,
            language=project.language,
            seed=self.rubric.seed,
            status="review" if any(each.status == "review" for each in criteria) else "graded",
            score=total(each.score for each in criteria),
            max_score=total(each.max_score for each in criteria),
            criteria=tuple(criteria),
            notes=_distinct(notes),
            flags=_distinct([*submission.skipped, *project.flags]),
            files={name: printable(path) for name, path in files.items()},
            grader_version=__version__,
            hashes=hashes_for(submission, self.assignment, self.rubric),
            confinement=tuple(self.sandbox.layers),
        )


def require_python(submission: Submission) -> None:
    if not any(name.endswith(".py") for name in submission.files):
        has_java = any(name.endswith(".java") for name in submission.files)
        found = "Java, which this version does not grade" if has_java else "no Python file"
        raise NotGradable(" ".join([f"{submission.name} holds {found}.", *submission.skipped[:1]]))


def with_judge(
    assignment: Assignment, rubric: Rubric, work: Callable[[Judge], Value], options: Options = USUAL
) -> Value:
    """Collect the checks and start the launcher, once for all the work."""
    from grader.judge.runner import with_checks

    criteria = list(rubric.assignments[assignment.name].points)
    with Sandbox(rubric.seed) as sandbox:
        return with_checks(
            assignment,
            criteria,
            lambda checks: work(Judge(assignment, rubric, checks, sandbox, options)),
        )


def _distinct(texts: list[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(printable, texts)))
