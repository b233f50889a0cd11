"""Moves the course's Java sources into the package where the student's code expects them.

An IDE often puts the whole project into a package of its own, or takes it out of the course's.
"""

import re
from collections.abc import Collection, Mapping

from grader.intake.provided import without_package
from grader.languages.java.surveys import JavaFile


def moved_sources(
    texts: Mapping[str, str],
    surveys: Mapping[str, JavaFile],
    provided: Collection[str],
    own_packages: Collection[str],
) -> dict[str, str]:
    """Return the new text of each provided file, or nothing if none has to move.

    `surveys` has the files in use. `own_packages` are all those that the hand-in has.
    """
    homes = {}
    for package in sorted({surveys[path].package for path in provided if path in surveys}):
        names = {
            owner.name
            for path, survey in surveys.items()
            if path in provided and survey.package == package
            for owner in survey.classes
        }
        places = [
            _place_expected(texts[path], survey, package, names, own_packages)
            for path, survey in surveys.items()
            if path not in provided and names.intersection(survey.mentions)
        ]
        if places and package not in places:
            homes[package] = places[0]
    if not homes:
        return {}
    in_use = [path for path in provided if path in surveys]
    return {path: _moved(texts[path], surveys[path].package, homes) for path in in_use}


def _place_expected(
    text: str, user: JavaFile, package: str, names: set[str], own_packages: Collection[str]
) -> str:
    """Return the package in which a file of the student's looks for some provided classes."""
    imported = [name.rpartition(".") for name in user.imports]
    wildcards = [home for home, _, last in imported if last == "*"]
    is_named_in_full = package and any(f"{package}.{name}" in text for name in names)
    if user.package == package or package in wildcards or is_named_in_full:
        return package
    homes = [*(home for home, _, last in imported if last in names), *wildcards]
    return next((home for home in homes if home in own_packages), user.package)


def _moved(text: str, package: str, homes: Mapping[str, str]) -> str:
    def import_statement(found: re.Match[str]) -> str:
        home = homes.get(found["package"], found["package"])
        return f"import {found['static'] or ''}{home}.{found['rest']};" if home else ""

    statement = (
        r"\bimport +(?P<static>static +)?(?P<package>[a-z][\w.]*?)\.(?P<rest>[A-Z*][\w.*]*);"
    )
    text = re.sub(statement, import_statement, without_package(text))
    home = homes.get(package, package)
    return f"package {home}; {text}" if home else text
