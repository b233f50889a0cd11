"""Finds the student's classes for a suite, and gets their sources ready to compile."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from grader.contract.declarations import Declaration
from grader.contract.problems import Location
from grader.intake.provided import package_of
from grader.languages.facts import Requirements
from grader.languages.java.junit.moving import moved
from grader.languages.java.junit.reading import NO_CLASSES, LoadedSuite, java_texts
from grader.languages.java.junit.subjects import files_needed, is_not_work, subjects, top_level
from grader.languages.java.selection import Selection
from grader.languages.java.sources import Sources
from grader.languages.java.surveys import JavaFile
from grader.languages.origins import Origins


class Work:
    def __init__(
        self,
        suite: LoadedSuite,
        texts: Mapping[str, str],
        requirements: Requirements,
        origins_of: Callable[[Mapping[str, JavaFile]], Origins],
        handed_in: Collection[str],
    ) -> None:
        """`texts` are the sources to choose from, and `handed_in` all of the student's."""
        compiler = suite.compiler
        template = java_texts(requirements.template)
        placeholders = compiler.placeholders_in(template)
        # The package of each of the template's classes.
        self.template = {
            owner.name: survey.package
            for survey in compiler.survey_template(template).values()
            if not is_not_work(survey, suite.surveys, ())
            for owner in top_level(survey)
        }
        texts = {path: text for path, text in texts.items() if not path.endswith(NO_CLASSES)}
        surveys = {
            path: survey
            for path, survey in compiler.survey(texts, placeholders).items()
            if not is_not_work(survey, suite.surveys, self.template)
        }
        self._suite = suite
        origins = origins_of(surveys)
        # The names of the classes that the course knows of. Without a template, nobody can tell.
        self.expected = set(self.template)
        if self.template:
            given = [surveys[path].classes for path in origins.provided if path in surveys]
            in_tests = [file.classes for file in suite.surveys.values()]
            self.expected.update(owner.name for found in given for owner in found)
            self.expected.update(owner.name for found in in_tests for owner in found)
        self._packages = subjects(surveys, suite.surveys, self.expected) | self.template
        declared = tuple(Declaration(name, "class", (), (), name, None) for name in self._packages)
        self.selection = Selection(
            surveys, replace(requirements, declarations=declared, program=None), origins
        )
        self.class_files = {name: path for name, (path, _) in self.selection.chosen.items()}
        # A file that does not parse may show no class, but its error is what the student needs.
        unread = [
            path
            for name in self._packages
            if name not in self.class_files
            and (path := self.selection.chooser.file_named(name))
            and surveys[path].error
        ]
        used = {path: texts[path] for path in (*files_needed(self.selection), *unread)}
        self.sources = Sources(compiler, used, surveys, self.class_files, placeholders)
        self._remove_duplicates()
        own_packages = set(map(package_of, handed_in))
        expected = self._expected_packages(origins.provided)
        in_use = self.sources.surveys
        for path, text in moved(
            self.sources.texts, in_use, expected, origins.provided, own_packages
        ).items():
            self.sources.write(path, text)

    def locate(self, name: str) -> Location | None:
        """Return where the student has written a class."""
        path, owner = self.selection.used.get(name, ("", None))
        is_own = path not in self.selection.chooser.origins.provided
        return Location(path, owner.line) if owner and is_own else None

    def _remove_duplicates(self) -> None:
        for path, survey in list(self.sources.surveys.items()):
            for owner in reversed(top_level(survey)):
                chosen_path, chosen = self.selection.used.get(owner.name, (path, owner))
                is_duplicate = chosen_path != path and chosen.binary_name == owner.binary_name
                if is_duplicate and not survey.error:
                    self.sources.remove_class(path, owner)

    def _expected_packages(self, provided: Collection[str]) -> dict[str, str]:
        """Return the package for each file of a class that the tests use."""
        expected: dict[str, str] = {}
        for name in sorted(self.class_files, key=lambda name: name not in self.template):
            path, package = self.class_files[name], self._packages[name]
            if package is None:
                package = self._package_seen(name, self.sources.surveys[path].package)
            if path not in provided and package is not None:
                expected.setdefault(path, package)
        return expected

    def _package_seen(self, name: str, present: str) -> str | None:
        """Return the package in which the tests that name a class can see it, if any names it."""
        for path, file in self._suite.surveys.items():
            if name in file.mentions and not any(one.endswith(f".{name}") for one in file.imports):
                text = self._suite.written[path]
                is_seen = present and (f"{present}.*" in text or f"{present}.{name}" in text)
                return present if is_seen else file.package
        return None
