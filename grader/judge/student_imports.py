"""Makes the student's modules importable by the checks, before there is any submission."""

import builtins
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from grader.remote.modules import StudentModule


@contextmanager
def importable(names: Mapping[str, Collection[str]], checks: Path) -> Iterator[None]:
    """Make the student's modules importable. Each comes with the names that its template has.

    The judge may need a standard module of the same name, so only the checks get such a one.
    """
    modules = _modules_with_packages(names)
    for name in names:
        modules[name].__known_names__ = names  # type: ignore[attr-defined]
    shadowing = {name for name in modules if name.partition(".")[0] in sys.stdlib_module_names}
    real_import = builtins.__import__

    def import_for_checks(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        importer = str(globals.get("__file__")) if globals else ""
        if name in shadowing and level == 0 and importer.startswith(str(checks)):
            return modules[name if fromlist else name.partition(".")[0]]
        return real_import(name, globals, locals, fromlist, level)

    with pytest.MonkeyPatch.context() as patch:
        for name in modules.keys() - shadowing:
            patch.setitem(sys.modules, name, modules[name])
        if shadowing:
            patch.setattr(builtins, "__import__", import_for_checks)
        yield


def _modules_with_packages(names: Collection[str]) -> dict[str, ModuleType]:
    modules: dict[str, ModuleType] = {name: StudentModule(name) for name in names}
    for name in names:
        while "." in name:
            package, _, child = name.rpartition(".")
            parent = modules.setdefault(package, ModuleType(package))
            vars(parent).update({"__path__": [], child: modules[name]})
            name = package
    return modules
