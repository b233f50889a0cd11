"""Gets a Java submission ready for a JUnit suite, and runs the suite's tests."""

from collections.abc import Iterator, Sequence

from grader.errors import NotGradable
from grader.languages.java.base_project import BaseJavaProject
from grader.languages.java.build import Build, lacks_library
from grader.languages.java.junit.build import SuiteBuild
from grader.languages.java.junit.explaining import Explainer, in_words
from grader.languages.java.junit.finding import Work
from grader.languages.java.junit.reading import loaded
from grader.languages.java.junit.tested import Tested
from grader.languages.suites import CaseResult, SuiteTest

_MOST_NOTED_FAULTS = 3


class JUnitProject(BaseJavaProject):
    _tested: Tested | None = None

    def prepare(self) -> None:
        suite = self.requirements.suite
        assert suite
        provided = self.requirements.provided
        tests = loaded(suite, provided, self._sandbox)
        handed_in = self._own_sources(self._submission.files).values()
        work = Work(tests, self.sources, self.requirements, self._origins, handed_in)
        self._selection, self._sources = work.selection, work.sources
        self._build = Build(tests.compiler, work.sources, ())
        self.class_files = work.class_files
        for name, found in work.selection.candidates.items():
            self._note_choice(name, [path for path, _ in found])
        build = SuiteBuild(tests, work)
        students = {*work.template, *self.graded_files()}
        for fault in build.own_faults:
            if fault.file in self.provided and students.isdisjoint(
                work.sources.surveys[fault.file].mentions
            ):
                reason = in_words(fault)
                raise NotGradable(f"The fault is in the course's provided/ folder. {reason}")
        self.notes += map(in_words, build.own_faults[:_MOST_NOTED_FAULTS])
        self._flag_missing_library(
            [one for one in build.own_faults if lacks_library(one, work.sources.surveys[one.file])]
        )
        own = {path: text for path, text in self.sources.items() if path not in self.provided}
        self._tested = Tested(
            tests,
            build,
            Explainer(tests, build, own, work.locate),
            provided.laid_over(self._submission.files) | self._own_data(),
            sorted(self.provided),
            self._worker_limits(),
            self._sandbox,
            self._rubric,
        )

    def run_tests(self, tests: Sequence[SuiteTest]) -> Iterator[CaseResult]:
        assert self._tested
        yield from self._tested.run(tests)
        self.workers.warnings |= self._tested.warnings()

    def close(self) -> None:
        if self._tested:
            self._tested.close()
        super().close()


PROJECT = JUnitProject
