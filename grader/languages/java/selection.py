"""Selects the classes of a Java submission that are graded, and those that they use."""

import re
from collections.abc import Mapping

from grader.contract.names import normalize_name
from grader.languages.choosing import Chooser
from grader.languages.facts import Requirements
from grader.languages.java.surveys import Found, JavaClass, JavaFile

_TEST_LIBRARY = re.compile(r"(org\.)?(junit|testng)\.")


class Selection:
    def __init__(self, surveys: Mapping[str, JavaFile], requirements: Requirements) -> None:
        names = [declaration.class_name for declaration in requirements.declarations]
        self.surveys = {path: file for path, file in surveys.items() if not _is_test(file, names)}
        self.chooser = Chooser[JavaClass](self.surveys, names)
        # Every definition of each declared class, the likeliest first.
        self.candidates = {
            declaration.name: self.chooser.definitions(declaration.class_name)
            for declaration in requirements.declarations
        }
        self.chosen = {name: found[0] for name, found in self.candidates.items() if found}
        self.main = self._find_main(requirements.program) if requirements.program else None
        # The classes to compile, by the student's names for them.
        self.used = self._classes_in_use()

    def graded_files(self) -> list[str]:
        """Return the files of the declared classes that are written, and that parse."""
        paths = {path for path, owner in self.chosen.values() if not self.chooser.is_stub(owner)}
        return sorted(path for path in paths if self.surveys[path].error is None)

    def _find_main(self, name: str) -> Found | None:
        path = self.chooser.program(name, [path for path, _ in self.chosen.values()])
        if path is None or not self.surveys[path].classes:
            return None

        def likelihood(owner: JavaClass) -> tuple[bool, bool]:
            return owner.has_main, normalize_name(owner.name) == normalize_name(name)

        return path, max(self.surveys[path].classes, key=likelihood)

    def _classes_in_use(self) -> dict[str, Found]:
        """Follow the names from the required classes, so that no test or old copy is compiled."""
        starts = [*self.chosen.values(), *filter(None, [self.main])]
        used = {owner.name: (path, owner) for path, owner in reversed(starts)}
        defined = {owner.name for survey in self.surveys.values() for owner in survey.classes}
        paths = list(dict.fromkeys(path for path, _ in starts))
        for path in paths:
            survey = self.surveys[path]
            for owner in survey.classes:
                used.setdefault(owner.name, (path, owner))
            for name in sorted(defined.intersection(survey.mentions) - used.keys()):
                if found := self._nearest(name, path):
                    used[name] = found
                    if found[0] not in paths:
                        paths.append(found[0])
        return used

    def _nearest(self, name: str, user: str) -> Found | None:
        """Return the class of exactly this name. One beside the file that uses it comes first."""
        folder = user.rpartition("/")[0]
        exact = [found for found in self.chooser.definitions(name) if found[1].name == name]
        return min(exact, key=lambda found: found[0].rpartition("/")[0] != folder, default=None)


def _is_test(survey: JavaFile, declared: list[str]) -> bool:
    defined = {normalize_name(owner.name) for owner in survey.classes}
    is_wanted = survey.runs or not defined.isdisjoint(map(normalize_name, declared))
    return not is_wanted and any(map(_TEST_LIBRARY.match, survey.imports))
