"""Works out which of a submission's classes a suite is about, and which files they need."""

from collections.abc import Collection, Mapping

from grader.languages.java.junit.surveys import SuiteFile
from grader.languages.java.junit_jars import library_of
from grader.languages.java.selection import Selection
from grader.languages.java.surveys import JavaClass, JavaFile

Tests = Mapping[str, SuiteFile]


def top_level(survey: JavaFile) -> list[JavaClass]:
    return [owner for owner in survey.classes if not owner.is_nested]


def is_not_work(survey: JavaFile, tests: Tests, template: Collection[str]) -> bool:
    """Return whether a file is a copy of one of the suite's, or poses as part of a library."""
    if library_of(f"{survey.package}.") or survey.package.startswith("puzzle_grader"):
        return True
    ours = [owner for file in tests.values() for owner in file.classes]
    is_test = any(map(library_of, survey.imports))
    return any(
        owner.binary_name == own.binary_name
        or (owner.name == own.name and is_test and owner.name not in template)
        for owner in top_level(survey)
        for own in ours
    )


def library_names(file: SuiteFile, expected: Collection[str]) -> dict[str, str]:
    """Return the classes of the JDK and the jars that a class of the student's must not hide.

    `expected` are the names of all the classes that the tests may mean instead, if they are known.
    """
    return {
        name: full_name
        for name, full_name in file.library_classes.items()
        if (library_of(full_name) and name in file.annotation_names)
        or (expected and name not in expected)
    }


def subjects(
    surveys: Mapping[str, JavaFile], tests: Tests, expected: Collection[str] = ()
) -> dict[str, str | None]:
    """Return the package in which the tests expect each class, or None if they do not say."""
    defined = {owner.name for survey in surveys.values() for owner in top_level(survey)}
    packages = {survey.package for survey in surveys.values()}
    suites_own = {owner.name for file in tests.values() for owner in file.all_classes}
    found: dict[str, str | None] = {}
    for file in tests.values():
        imported = {name.rpartition(".")[2]: name.rpartition(".")[0] for name in file.imports}
        named = file.mentions - suites_own - library_names(file, expected).keys()
        for name in sorted(named & defined):
            if name not in imported:
                found.setdefault(name, None)
            elif imported[name] in packages or not imported[name].startswith(("java", "org.")):
                found[name] = imported[name]
        # A test that uses reflection names a class in a string.
        for text in sorted(file.strings):
            if text.rpartition(".")[2] in defined:
                found.setdefault(text.rpartition(".")[2], None)
    return found


def files_needed(selection: Selection) -> list[str]:
    """Return the selection's files, and any that hold another class of a name that is in use."""
    surveys, paths = selection.surveys, list(selection.paths)
    for path in paths:
        user = surveys[path]
        for name in sorted(user.mentions):
            taken = {owner.binary_name for used in paths for owner in surveys[used].classes}
            if name not in selection.used:
                continue
            for other, owner in selection.chooser.definitions(name):
                package = surveys[other].package
                is_imported = not {owner.binary_name, f"{package}.*"}.isdisjoint(user.imports)
                is_visible = (package == user.package or is_imported) and not owner.is_nested
                is_own = any(one.name == name for one in user.classes)
                if is_visible and owner.name == name and not is_own:
                    if owner.binary_name not in taken and not _is_replaced(other, name, selection):
                        paths.append(other)
                    break
    return paths


def _is_replaced(path: str, name: str, selection: Selection) -> bool:
    """Return whether a file is a blank starter, or the student's version of a provided class."""
    origins = selection.chooser.origins
    return bool(origins.later_versions(path)) or selection.used[name][0] in origins.provided
