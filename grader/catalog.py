"""Finds assignments: those installed with the grader, and those in a folder of their own."""

import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from grader import assignments
from grader.contract.names import normalize_name
from grader.errors import CheckError, GraderError, suggest
from grader.files.storage import PACKAGE, shipped, shown
from grader.intake.sources import is_source
from grader.intake.submission import Submission
from grader.judge import checks_package
from grader.judge.assignment import (
    Assignment,
    StarterCopy,
    requirements_of,
)
from grader.known_languages import DEFAULT, LANGUAGES, for_language
from grader.languages.file_names import names_in
from grader.rubric.model import Rubric
from grader.rubric.packages import stated_packages
from grader.rubric.reading import assignment_names, read_rubric
from grader.sandbox.packages import find_packages

RUBRIC = "rubric.yaml"
CHECKS = checks_package.NAME
# Where the grader in a starter or a bundle keeps the assignment that it was packed with.
CARRIED = "data/assignment"
STARTER_COPY = "starter-copy.json"


@cache
def installed() -> dict[str, Assignment]:
    if (PACKAGE / CARRIED).is_dir():
        carried = read_folder(PACKAGE / CARRIED)
        return {carried.name: carried}
    found = {}
    for _, name, _ in pkgutil.iter_modules(assignments.__path__):
        declared = importlib.import_module(f"{assignments.__name__}.{name}").ASSIGNMENT
        found[name] = _located(declared, name, PACKAGE / "assignments" / name, None)
    return found


def find(named: str) -> Assignment:
    """Find an assignment by name or by path.

    A name goes before a folder of that name, which may be a student's and must not be run.
    """
    if named.lower() in installed():
        if Path(named, CHECKS).is_dir():
            advice = f"For the folder of that name, write ./{named}"
            print(f"grader: using the installed {named}. {advice}", file=sys.stderr)
        return installed()[named.lower()]
    if not Path(named).is_dir():
        advice = suggest(named.lower(), installed())
        raise GraderError(f"No assignment is called {named!r}, and it is no folder. {advice}")
    return read_folder(Path(named))


def address_of(assignment: Assignment) -> str:
    """Return what `find` takes to find it again, from any folder."""
    return str(assignment.folder or assignment.name)


def holding(path: Path) -> Assignment:
    """Find the assignment whose checks a file or a folder belongs to."""
    for folder in (path, *path.parents):
        if folder.parent == PACKAGE / "assignments":
            return installed()[folder.name]
        if folder.name == CHECKS:
            return read_folder(folder.parent)
    raise GraderError(f"{path}: checks belong in the folder {CHECKS} of an assignment.")


def read_folder(folder: Path) -> Assignment:
    start = folder / CHECKS / "__init__.py"
    for needed in (folder / RUBRIC, start):
        if not needed.is_file():
            raise GraderError(
                f"{folder}: an assignment's folder needs {needed.relative_to(folder).as_posix()}. "
                "`grader new` writes one to start from."
            )
    names = assignment_names(folder / RUBRIC)
    if len(names) != 1:
        raise GraderError(f"{folder / RUBRIC}: `assignments` should hold exactly one, by its name.")
    try:
        loaded = checks_package.load(start.resolve())
    except CheckError:
        # The checks may have failed for want of a package.
        find_packages(stated_packages(folder / RUBRIC, names[0]))
        raise
    declared = checks_package.validated(loaded, start)
    found = _located(declared, names[0], start.resolve().parent, folder.resolve())
    if (folder / STARTER_COPY).is_file():
        copy = msgspec.json.decode((folder / STARTER_COPY).read_bytes(), type=StarterCopy)
        found = replace(found, starter_copy=copy)
    modules = [*found.modules, *checks_package.provided_in_use(found)]
    return replace(found, modules=tuple(dict.fromkeys(modules)))


def _located(declared: Assignment, name: str, checks: Path, folder: Path | None) -> Assignment:
    archive = declared.archive or f"{name}_{{name}}"
    found = replace(declared, name=name, checks=checks, folder=folder, archive=archive)
    return replace(found, templates=tuple(template_of(found, language) for language in LANGUAGES))


def template_of(assignment: Assignment, language: str) -> Path:
    return _part_of(assignment, "template", "student_template", language)


def reference_of(assignment: Assignment, language: str = "python") -> Path:
    """Return the folder of the reference solution. A built-in one is only in the repository."""
    return _part_of(assignment, "reference", "reference", language)


def usual_language(
    assignment: Assignment, part: Callable[[Assignment, str], Path] = template_of
) -> str:
    """Return the first language that has a template, or another part. Python comes first."""
    return next((name for name in LANGUAGES if part(assignment, name).is_dir()), DEFAULT)


def _part_of(assignment: Assignment, in_folder: str, built_in: str, language: str) -> Path:
    if assignment.folder:
        return assignment.folder / for_language(in_folder, language)
    return shipped(built_in) / for_language(assignment.name, language)


def rubric_in_force(
    assignment: Assignment | None = None, path: Path | None = None, seed: int | None = None
) -> Rubric:
    """Return the rubric of an assignment's folder, or else that of all the installed ones."""
    own = [assignment] if assignment and assignment.folder else list(installed().values())
    base = shown(own[0].folder / RUBRIC) if own[0].folder else None
    policies = {found.name: found.policies for found in own}
    rubric = read_rubric(path, policies, base)
    if own[0].starter_copy:
        # A student can pass or edit a rubric, and that must not show what is hidden.
        name = own[0].name
        hidden = read_rubric(None, policies, base).assignments[name].hidden
        rubric = replace(rubric, assignments={name: rubric.assignments[name].with_hidden(hidden)})
    return rubric if seed is None else rubric.with_seed(seed)


def refuse_incomplete_copy(assignment: Assignment, rubric: Rubric) -> None:
    """Refuse to go on with a starter's copy of an assignment, if anything was kept from it."""
    copy = assignment.starter_copy
    if copy and (copy.partly_private or rubric.assignments[assignment.name].hidden):
        raise GraderError(
            "This is a starter's grader, which cannot judge the hidden criteria. "
            "Install the whole one, and give --assignment your own."
        )


def recognise(
    submissions: Iterable[Submission], place: Path, usual: str | None = None
) -> Assignment:
    """Choose the installed assignment whose classes the files and their names mention most."""
    votes = dict.fromkeys(installed(), 0)
    for submission in submissions:
        names = set()
        for path, data in submission.files.items():
            if is_source(path):
                names |= names_in(path, data)
        for name, assignment in installed().items():
            wanted = requirements_of(assignment).names
            votes[name] += len(names.intersection(map(normalize_name, wanted)))
    leaders = [name for name, count in votes.items() if count == max(votes.values())]
    if usual in leaders or len(leaders) == 1:
        return installed()[usual if usual in leaders else leaders[0]]
    raise GraderError(
        f"{place}: the files do not tell which assignment this is. "
        f"Give --assignment its name ({', '.join(votes)}) or its folder."
    )
