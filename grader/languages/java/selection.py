"""Selects the classes of a Java submission that are graded, and those that they use."""

import re
from collections.abc import Mapping

from grader.contract.names import normalize_name
from grader.languages.choosing import Chooser
from grader.languages.facts import Requirements
from grader.languages.file_names import folder_of
from grader.languages.java.surveys import Found, JavaClass, JavaFile
from grader.languages.origins import Origins

_TEST_LIBRARY = re.compile(r"(org\.)?(junit|testng)\.")


class Selection:
    def __init__(
        self, surveys: Mapping[str, JavaFile], requirements: Requirements, origins: Origins
    ) -> None:
        names = [declaration.class_name for declaration in requirements.declarations]
        self.surveys = {path: file for path, file in surveys.items() if not _is_test(file, names)}
        self.chooser = Chooser[JavaClass](self.surveys, names, origins)
        # Every definition of each declared class, the likeliest first.
        self.candidates = {
            declaration.name: self.chooser.definitions(declaration.class_name)
            for declaration in requirements.declarations
        }
        self.chosen = {name: found[0] for name, found in self.candidates.items() if found}
        self.main = self._find_main(requirements.program) if requirements.program else None
        # The classes to compile, by the student's names for them, and their files.
        self.used: dict[str, Found] = {}
        self.paths: list[str] = []
        self._follow_names()

    def graded_files(self) -> list[str]:
        """Return the student's files of the declared classes that are written, and that parse."""
        paths = {path for path, owner in self.chosen.values() if not self.chooser.is_stub(owner)}
        paths.difference_update(self.chooser.origins.provided)
        return sorted(path for path in paths if self.surveys[path].error is None)

    def _find_main(self, name: str) -> Found | None:
        path = self.chooser.program(name, [path for path, _ in self.chosen.values()])
        if path is None or not self.surveys[path].classes:
            return None

        def likelihood(owner: JavaClass) -> tuple[bool, bool]:
            return owner.has_main, normalize_name(owner.name) == normalize_name(name)

        return path, max(self.surveys[path].classes, key=likelihood)

    def _follow_names(self) -> None:
        """Follow the names from the required classes, so that no test or old copy is compiled."""
        starts = [*self.chosen.values(), *filter(None, [self.main])]
        self.used = {owner.name: (path, owner) for path, owner in reversed(starts)}
        self.paths = list(dict.fromkeys(path for path, _ in starts))
        defined = {owner.name for survey in self.surveys.values() for owner in survey.classes}
        for path in self.paths:
            survey = self.surveys[path]
            for owner in survey.classes:
                self.used.setdefault(owner.name, (path, owner))
            for name in sorted(defined.intersection(survey.mentions)):
                if found := self._still_needed(name, path):
                    self.used[name] = found
                    if found[0] not in self.paths:
                        self.paths.append(found[0])

    def _still_needed(self, name: str, user: str) -> Found | None:
        """Return the class that a file means by a name, unless the one in use will do."""
        if name not in self.used:
            return self._nearest(name, user)
        # A provided class is used in place of any copy, and cannot use the student's nested one.
        provided = self.chooser.origins.provided
        found = self._nearest(name, user) if provided else None
        if found is None or found[0] not in provided or found[1].is_nested:
            return None
        return found if user in provided or not self.used[name][1].is_nested else None

    def _nearest(self, name: str, user: str) -> Found | None:
        """Return the class of exactly this name: the course's, or else one beside its user."""
        origins = self.chooser.origins

        def distance(found: Found) -> tuple[bool, ...]:
            path = found[0]
            is_blank = bool(origins.later_versions(path))
            return path not in origins.provided, is_blank, folder_of(path) != folder_of(user)

        exact = [found for found in self.chooser.definitions(name) if found[1].name == name]
        return min(exact, key=distance, default=None)


def _is_test(survey: JavaFile, declared: list[str]) -> bool:
    defined = {normalize_name(owner.name) for owner in survey.classes}
    is_wanted = survey.runs or not defined.isdisjoint(map(normalize_name, declared))
    return not is_wanted and any(map(_TEST_LIBRARY.match, survey.imports))
