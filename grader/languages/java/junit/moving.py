"""Moves a student's classes into the packages where the tests expect them."""

import re
from collections.abc import Collection, Mapping

from grader.intake.provided import without_package
from grader.languages.java.junit.subjects import top_level
from grader.languages.java.surveys import JavaFile

_QUALIFIED = re.compile(
    r"(?P<import>\bimport\s+(?P<static>static\s+)?)?"
    r"(?<![\w.])(?P<package>(?:\w+\.)+?)(?P<name>[A-Z]\w*|\*)(?P<end>\s*;)?"
)


def moved(
    texts: Mapping[str, str],
    surveys: Mapping[str, JavaFile],
    expected: Mapping[str, str],
    provided: Collection[str],
    own_packages: Collection[str],
) -> dict[str, str]:
    """Return the new text of each of the student's files, or nothing if none has to change.

    `expected` has the package for each file that holds a class which the tests use.
    `own_packages` are all those that the hand-in has.
    """
    # A helper goes where the classes beside it go.
    with_neighbours = {surveys[path].package: expected[path] for path in reversed([*expected])}
    homes = {
        path: expected.get(path, with_neighbours.get(survey.package, survey.package))
        for path, survey in surveys.items()
        if path not in provided
    }
    if all(home == surveys[path].package for path, home in homes.items()):
        return {}
    classes = {
        owner.name: homes.get(path, survey.package)
        for path, survey in surveys.items()
        for owner in top_level(survey)
    }
    return {
        path: _rewritten(texts[path], surveys[path], home, classes, own_packages)
        for path, home in homes.items()
    }


def _rewritten(
    text: str, survey: JavaFile, home: str, classes: Mapping[str, str], old: Collection[str]
) -> str:
    def renamed(found: re.Match[str]) -> str:
        name = found["name"]
        if found["package"][:-1] not in old or not (name in classes or name == "*"):
            return found[0]
        if found["import"] and found["end"] and not found["static"]:
            return ""
        full_name = ".".join(filter(None, [classes.get(name), name]))
        return f"{found['import'] or ''}{full_name}{found['end'] or ''}"

    foreign = {name.rpartition(".")[2] for name in survey.imports if name.startswith("java")}
    own = {owner.name for owner in survey.classes}
    used = sorted((classes.keys() & set(survey.mentions)) - foreign - own)
    imports = [
        f"import {classes[name]}.{name}; " for name in used if classes[name] not in ("", home)
    ]
    heading = f"package {home}; " if home else ""
    return heading + "".join(imports) + _QUALIFIED.sub(renamed, without_package(text))
