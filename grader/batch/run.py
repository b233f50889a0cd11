"""Grades a class into an output folder, reusing each result that still holds."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.batch.output import OutputFolder
from grader.batch.pool import JudgePool
from grader.errors import NotGradable
from grader.intake.submission import Submission, read_submission
from grader.judge.declarations import Assignment
from grader.judge.grading import Options, hashes_for, ungraded
from grader.reports.gradebook import Row, to_csv
from grader.result.model import Result
from grader.rubric.model import Rubric
from grader.storage import write_whole


def readable(hand_ins: dict[str, Path]) -> Iterator[Submission]:
    for name, path in hand_ins.items():
        with suppress(NotGradable):
            yield read_submission(path, name)


@dataclass(frozen=True)
class Batch:
    assignment: Assignment
    rubric: Rubric
    output: OutputFolder
    confinement: tuple[str, ...]
    jobs: int
    coverage: bool

    def run(self, hand_ins: dict[str, Path], on_result: Callable[[], None]) -> list[Row]:
        rows: dict[str, Row] = {}

        def record(result: Result, is_new: bool = True) -> None:
            if is_new:
                self.output.store(result.submission, result)
            rows[result.submission] = Row.of(result)
            on_result()

        def still_to_grade() -> Iterator[Submission]:
            for name, path in hand_ins.items():
                try:
                    submission = read_submission(path, name)
                except NotGradable as error:
                    record(ungraded(name, self.assignment.name, self.rubric.seed, str(error)))
                    continue
                earlier = self.output.stored(name)
                if earlier and self._still_holds(earlier, submission):
                    record(earlier, is_new=False)
                else:
                    yield submission

        with JudgePool(
            self.assignment.name, self.rubric, self.jobs, Options(coverage=self.coverage)
        ) as pool:
            for result in pool.grade(still_to_grade()):
                record(result)
        ordered = [rows[name] for name in hand_ins]
        points = self.rubric.assignments[self.assignment.name].points
        criteria = [name for name, worth in points.items() if worth is not None]
        write_whole(self.output.grades, to_csv(ordered, criteria))
        return ordered

    def _still_holds(self, earlier: Result, submission: Submission) -> bool:
        return (
            earlier.hashes == hashes_for(submission, self.assignment, self.rubric)
            and earlier.confinement == self.confinement
            and (earlier.unreached is not None) == self.coverage
            and earlier.submission == submission.name
        )
