"""Grades a class into an output folder, reusing cached findings that are still valid."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from grader.batch.class_warnings import class_warnings
from grader.batch.copies import Copies
from grader.batch.grade_changes import find_grade_changes
from grader.batch.marking import Marker
from grader.batch.output import OutputFolder
from grader.batch.pages import write_pages
from grader.batch.pool import JudgePool
from grader.batch.run_file import Record
from grader.course.attempts import Work, counted_attempt, read_work
from grader.course.course import Course
from grader.course.grades import Grade
from grader.course.own_files import fingerprint
from grader.course.roster import Student
from grader.course.teams import Team
from grader.errors import NotGradable
from grader.files.storage import write_whole
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment
from grader.judge.grading import Options, hashes_for
from grader.judge.rules import stated_rules
from grader.reports.gradebook import to_csv
from grader.reports.html import class_page
from grader.reports.mistakes import Mistakes
from grader.reports.overview import Overview
from grader.result.findings import Findings, ungraded
from grader.result.scoring import scored
from grader.rubric.model import Rubric


@dataclass
class Batch:
    course: Course
    assignment: Assignment
    rubric: Rubric
    output: OutputFolder
    record: Record
    confinement: tuple[str, ...]
    _grades: dict[Student, Grade] = field(default_factory=dict)
    _mistakes: Mistakes = field(default_factory=Mistakes)
    _rules: dict[str, str] = field(default_factory=dict)

    def run(self, jobs: int, on_result: Callable[[], None]) -> Overview:
        marker = Marker(self.course, self.assignment, self.rubric, self.record)
        copies = Copies(self.assignment)
        for work, findings in self._findings(jobs):
            result = scored(findings, self.rubric)
            grades = marker.grade_work(work, result)
            self.output.store_result(work.graded.name, result)
            write_pages(self.output, self.assignment, grades, result, work)
            self._grades.update(zip(work.team.students, grades, strict=True))
            self._mistakes.add(result, grades)
            self._rules |= {criterion.id: criterion.rule for criterion in result.criteria}
            copies.add(work, result)
            on_result()
        for student in self.course.missing:
            self._grades[student] = marker.grade_missing(student)
            write_pages(self.output, self.assignment, [self._grades[student]], None, None)
        return self._finish(marker, copies)

    def _findings(self, jobs: int) -> Iterator[tuple[Work, Findings]]:
        """Yield each team's work with its findings, from the cache or from a judge.

        Only the work that is being judged is kept in memory.
        """
        options = Options(coverage=bool(self.record.settings.coverage), flags_pastes=True)
        being_judged: dict[str, Work] = {}
        with JudgePool(self.assignment, self.rubric, jobs, options) as pool:
            for team in self.course.teams:
                work, known = self._prepare(team)
                if known:
                    yield work, known
                    continue
                being_judged[work.graded.name] = work
                yield from self._stored(pool.submit(work.graded), being_judged)
            yield from self._stored(pool.remaining(), being_judged)

    def _stored(
        self, ready: Iterator[Findings], being_judged: dict[str, Work]
    ) -> Iterator[tuple[Work, Findings]]:
        """Cache each of the findings that are ready, and yield it with its work."""
        for findings in ready:
            name = findings.unscored.submission
            self.output.store_findings(name, findings)
            yield being_judged.pop(name), findings

    def _prepare(self, team: Team) -> tuple[Work, Findings | None]:
        """Read a team's work. Return it with its findings, or with None if it must be judged."""
        name = team.claim.hand_in.name
        choice = self.record.settings.attempt or "latest"
        attempt = counted_attempt(team, choice, self.course.deadlines)
        override = self.course.overrides.get(name)
        try:
            handed_in = read_work(team, attempt, choice)
        except NotGradable as error:
            handed_in = Submission(name, {})
            if override is None:
                seed = self.rubric.seed
                unread = ungraded(name, self.assignment.name, seed, str(error), error.log)
                return Work(team, attempt, handed_in, handed_in), Findings(unread)
        graded, diffs = override.apply_to(handed_in) if override else (handed_in, {})
        work = Work(team, attempt, handed_in, graded, diffs)
        cached = self.output.findings(name)
        if cached and self._is_up_to_date(cached, graded):
            return work, cached
        return work, None

    def _is_up_to_date(self, findings: Findings, submission: Submission) -> bool:
        """Return whether cached findings were made from this work, with the current settings."""
        earlier = findings.unscored
        return (
            earlier.hashes == hashes_for(submission, self.assignment, self.rubric)
            and earlier.confinement == self.confinement
            and findings.with_coverage == bool(self.record.settings.coverage)
            and earlier.submission == submission.name
        )

    def _stated_rules(self) -> dict[str, str]:
        """Return the rules when no result has them. That may mean collecting the checks."""
        own = self.rubric.assignments[self.assignment.name]
        return {name: rule.text for name, rule in stated_rules(self.assignment, own).items()}

    def _finish(self, marker: Marker, copies: Copies) -> Overview:
        """Write the class report, the grades and the record, and return the overview."""
        output = self.output
        record = self.record
        grades = [self._grades[student] for student in self.course.students]
        own = self.rubric.assignments[self.assignment.name]
        attention = [*class_warnings(self.course), *marker.attention, *copies.flags()]
        overview = Overview(
            assignment=self.assignment.name,
            system=self.course.download.system,
            points=own.in_force,
            bonus=own.bonus,
            rules=self._rules or self._stated_rules(),
            subtotals=dict(self.assignment.subtotals),
            due=own.late.due,
            grades=grades,
            attention=sorted(attention, key=lambda notice: notice.about),
            mistakes=self._mistakes.largest_first(),
            grade_changes=list(find_grade_changes(record.grades, grades)) if record.grades else [],
            switched_off=own.switched_off_notice,
            has_doubts=any(team.claim.doubts for team in self.course.teams),
        )
        write_whole(output.report, class_page(overview).encode())
        edited = output.save_edited_grades()
        write_whole(output.grades, to_csv(overview))
        output.remove_stale_files(
            {grade.submission for grade in grades}, {grade.file_name for grade in grades}
        )
        record.fingerprints[output.grades.name] = fingerprint(output.grades)
        record.marked_work = marker.history.marked_work
        record.marked_out_of = marker.history.marked_out_of
        record.grades = grades
        record.points = own.in_force
        record.bonus = own.bonus
        record.is_finished = True
        output.store_record(record)
        return replace(overview, edited_copy=edited)
