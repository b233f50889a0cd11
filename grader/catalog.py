"""Finds assignments: those installed with the grader, and those in a folder of their own."""

import importlib.util
import pkgutil
import re
import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec

from grader import assignments
from grader.contract.names import normalize_name
from grader.errors import CheckError, GraderError, suggest
from grader.files.storage import PACKAGE, shipped, shown
from grader.files.text import decode
from grader.intake.sources import is_source
from grader.intake.submission import Submission
from grader.judge.assignment import (
    SUITE_LANGUAGES,
    Assignment,
    StarterCopy,
    provided_for,
    requirements_of,
)
from grader.judge.check_imports import imports_under
from grader.judge.mistakes import authors_error
from grader.known_languages import DEFAULT, LANGUAGES, for_language
from grader.languages.file_names import names_in
from grader.remote.required import Required
from grader.rubric.model import Rubric
from grader.rubric.packages import stated_packages
from grader.rubric.reading import assignment_names, read_rubric
from grader.sandbox.packages import find_packages

RUBRIC, CHECKS = "rubric.yaml", "checks"
_OWN_PACKAGES = (CHECKS, "grader", "pytest", "hypothesis")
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
        declared = _import_checks(start.resolve())
    except CheckError:
        # The checks may have failed for want of a package.
        find_packages(stated_packages(folder / RUBRIC, names[0]))
        raise
    if not isinstance(declared, Assignment):
        raise CheckError(f"{start}: it should set ASSIGNMENT = Assignment(...).")
    if mistake := _mistake_in(declared):
        raise CheckError(f"{start}: {mistake}")
    found = _located(declared, names[0], start.resolve().parent, folder.resolve())
    if (folder / STARTER_COPY).is_file():
        copy = msgspec.json.decode((folder / STARTER_COPY).read_bytes(), type=StarterCopy)
        found = replace(found, starter_copy=copy)
    return replace(found, modules=tuple(dict.fromkeys([*found.modules, *_provided_in_use(found)])))


def _provided_in_use(assignment: Assignment) -> list[str]:
    """List the provided modules that the checks import, and that run beside the student's."""
    modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): data
        for name, data in provided_for(assignment).files.items()
        if name.endswith(".py")
    }
    imported = {found.name for found in imports_under(assignment.checks)} if modules else set()
    if assignment.suite:
        # A suite keeps its own copy of plain data and functions, out of a student's reach.
        others = "|".join(map(re.escape, [*assignment.modules, *modules]))
        shares = re.compile(rf"(?m)^\s*(class\s|(from|import)\s+({others})\b)")
        imported = {name for name in imported if shares.search(decode(modules.get(name, b"")))}
    return [name for name in modules if name in imported and name not in _OWN_PACKAGES]


def _mistake_in(declared: Assignment) -> str | None:
    classes = declared.classes if isinstance(declared.classes, tuple | list) else [None]
    if not all(isinstance(owner, type) and issubclass(owner, Required) for owner in classes):
        return "`classes` should list classes that derive from Required."
    if strangers := [owner.__name__ for owner in declared.stand_ins if owner not in classes]:
        return f"{strangers[0]} has a stand-in, but is not among the classes."
    if declared.suite not in (None, *SUITE_LANGUAGES):
        return (
            f"`suite` cannot be {declared.suite!r}. {suggest(str(declared.suite), SUITE_LANGUAGES)}"
        )
    if not isinstance(declared.scripts, tuple | list):
        return '`scripts` should list names, as in scripts=("game",). Note the comma.'
    if not isinstance(declared.modules, tuple | list):
        return '`modules` should list names, as in modules=("lab",). Note the comma.'
    for name in declared.modules:
        parts = name.split(".") if isinstance(name, str) else [""]
        if not all(part.isidentifier() for part in parts) or parts[-1] == "py":
            return f"{name!r} is not the name of a module. For lab.py, write 'lab'."
        if parts[0] in _OWN_PACKAGES:
            return (
                f"a student's module cannot be called {parts[0]}, since the checks need that name."
            )
    return None


def _located(declared: Assignment, name: str, checks: Path, folder: Path | None) -> Assignment:
    archive = declared.archive or f"{name}_{{name}}"
    found = replace(declared, name=name, checks=checks, folder=folder, archive=archive)
    return replace(found, templates=tuple(template_of(found, language) for language in LANGUAGES))


def _import_checks(start: Path) -> object:
    """Import the package under the name that pytest will give it."""
    if getattr(sys.modules.get(CHECKS), "__file__", None) != str(start):
        for name in [name for name in sys.modules if name.partition(".")[0] == CHECKS]:
            del sys.modules[name]
        spec = importlib.util.spec_from_file_location(CHECKS, start)
        assert spec and spec.loader
        sys.modules[CHECKS] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[CHECKS])
        except Exception as error:
            del sys.modules[CHECKS]
            raise authors_error(error, start.parent, str(shown(start))) from None
    return getattr(sys.modules[CHECKS], "ASSIGNMENT", None)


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
    base = own[0].folder and shown(own[0].folder / RUBRIC)
    policies = {found.name: found.policies for found in own}
    rubric = read_rubric(path, policies, base)
    if own[0].starter_copy:
        # A student can pass or edit a rubric, and that must not show what is hidden.
        name = own[0].name
        hidden = read_rubric(None, policies, base).assignments[name].hidden
        given = rubric.assignments[name]
        kept = replace(given, hidden=tuple(dict.fromkeys([*hidden, *given.hidden])))
        rubric = replace(rubric, assignments={name: kept})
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


def criteria_called(words: str, known: Collection[str], where: str = "") -> list[str]:
    """Return the criteria whose names hold a run of parts, such as array or array.spin."""
    found = [name for name in known if f".{words.lower().strip('.')}." in f".{name}."]
    if not found:
        parts = [part for name in known for part in name.split(".")]
        likely = known if "." in words else dict.fromkeys(parts)
        raise GraderError(f"No criterion is called {words!r}{where}. {suggest(words, likely)}")
    return found
