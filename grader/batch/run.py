"""Grades a class into an output folder, reusing cached findings that are still valid."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter

from grader.batch.class_warnings import class_warnings
from grader.batch.copies import Copies
from grader.batch.fact_finder import FactFinder
from grader.batch.output import OutputFolder
from grader.batch.pages import write_pages, write_sources
from grader.batch.pool import JudgePool
from grader.batch.publishing import publish
from grader.batch.run_file import Record
from grader.course.attempts import Work, counted_attempt, read_work
from grader.course.class_grades import ClassGrades
from grader.course.course import Course
from grader.course.facts import ClassFacts, HandInFacts
from grader.course.marks.combining import MarkReader
from grader.course.team_grades import grade_team
from grader.course.teams import Team
from grader.errors import GraderError, NotGradable
from grader.intake.submission import Submission
from grader.judge.assignment import Assignment
from grader.judge.grading import Options, hashes_for
from grader.judge.rules import stated_rules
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
    # The download, relative to the output folder.
    source: str

    def run(self, jobs: int, on_result: Callable[[], None]) -> Overview:
        course = self.course
        finder = FactFinder(course, self.assignment, self.rubric, self.record)
        terms = finder.terms
        marks = MarkReader(course.journal, terms, course.counted)
        copies = Copies(self.assignment)
        teams = [finder.without_work(student) for student in course.missing]
        for work, findings in self._findings(jobs):
            result = scored(findings, self.rubric)
            teams.append(finder.with_work(work, result))
            terms.rules |= {criterion.id: criterion.rule for criterion in result.criteria}
            self.output.store_result(work.graded.name, result)
            if write_sources(self.output, work, result):
                # Pages are slow to colour, so those of new work are made while the judges run.
                write_pages(self.output, terms, grade_team(teams[-1], marks).grades, result)
            copies.add(work, result)
            on_result()
        terms.rules = terms.rules or self._stated_rules()
        facts = ClassFacts(
            source=self.source,
            terms=terms,
            teams=sorted(teams, key=lambda team: team.students[0].number),
            hand_ins=finder.hand_ins(self._earlier_hand_ins()),
            matches=course.markers_matches,
            notices=[*class_warnings(course), *sorted(copies.flags(), key=attrgetter("about"))],
        )
        self.output.store_facts(facts)
        self.record.marked_work = finder.history.marked_work
        self.record.marked_out_of = finder.history.marked_out_of
        # Markers may have worked meanwhile.
        course.journal.refresh()
        return publish(self.output, self.record, ClassGrades(facts, course.journal))

    def _earlier_hand_ins(self) -> dict[str, HandInFacts]:
        with suppress(GraderError):
            return self.output.facts().hand_ins
        return {}

    def _findings(self, jobs: int) -> Iterator[tuple[Work, Findings]]:
        """Yield each team's work with its findings, from the cache or from a judge.

        Only the work that is being judged is kept in memory.
        """
        coverage = bool(self.record.settings.coverage)
        options = Options(coverage=coverage, flags_pastes=True, is_official=True)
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
