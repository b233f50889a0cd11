"""Imports the `checks` package of an assignment's folder, and validates what it declares."""

import importlib.util
import re
import sys
from pathlib import Path

from grader.errors import CheckError, suggest
from grader.files.storage import shown
from grader.files.text import decode
from grader.judge.assignment import SUITE_LANGUAGES, Assignment, provided_for
from grader.judge.check_imports import imports_under
from grader.judge.mistakes import authors_error
from grader.remote.required import Required

NAME = "checks"
_OWN_PACKAGES = (NAME, "grader", "pytest", "hypothesis")


def load(start: Path) -> object:
    """Import the package under the name that pytest will give it, and return its ASSIGNMENT."""
    if getattr(sys.modules.get(NAME), "__file__", None) != str(start):
        for name in [name for name in sys.modules if name.partition(".")[0] == NAME]:
            del sys.modules[name]
        spec = importlib.util.spec_from_file_location(NAME, start)
        assert spec and spec.loader
        sys.modules[NAME] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[NAME])
        except Exception as error:
            del sys.modules[NAME]
            raise authors_error(error, start.parent, str(shown(start))) from None
    return getattr(sys.modules[NAME], "ASSIGNMENT", None)


def validated(declared: object, start: Path) -> Assignment:
    """Return what the file `start` has declared. Raise `CheckError` if it has a mistake."""
    if not isinstance(declared, Assignment):
        raise CheckError(f"{start}: it should set ASSIGNMENT = Assignment(...).")
    if mistake := _mistake_in(declared):
        raise CheckError(f"{start}: {mistake}")
    return declared


def _mistake_in(declared: Assignment) -> str | None:
    classes = declared.classes if isinstance(declared.classes, tuple | list) else [None]
    if not all(isinstance(owner, type) and issubclass(owner, Required) for owner in classes):
        return "`classes` should list classes that derive from Required."
    if undeclared := [owner.__name__ for owner in declared.stand_ins if owner not in classes]:
        return f"{undeclared[0]} has a stand-in, but is not among the classes."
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


def provided_in_use(assignment: Assignment) -> list[str]:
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
