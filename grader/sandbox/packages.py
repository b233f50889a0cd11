"""Finds the rubric's packages on this machine, with all that they depend on."""

import csv
import sys
from functools import cache
from importlib import metadata
from inspect import getmodulename
from pathlib import Path
from typing import TYPE_CHECKING

from grader.contract.packages import Packages
from grader.errors import GraderError
from grader.files.cache import cache_folder
from grader.files.text import as_typed

if TYPE_CHECKING:
    from packaging.requirements import Requirement


@cache
def find_packages(wanted: tuple[str, ...]) -> Packages:
    """Return where the packages are. If any is missing, say how to install it."""
    if not wanted:
        return Packages()
    from packaging.requirements import Requirement

    named = [_installed(Requirement(text), wanted) for text in wanted]
    paths = [path for package in _with_dependencies(wanted) for path in _top_paths(package)]
    modules = [_module_at(path) for package in named for path in _top_paths(package)]
    return Packages(
        named=tuple(filter(None, modules)),
        homes={module: str(path.parent) for path in paths if (module := _module_at(path))},
        paths=tuple(map(str, paths)),
        cache=str(cache_folder() / "packages"),
    )


@cache
def package_versions(wanted: tuple[str, ...]) -> list[str]:
    """Return the installed versions, which a verdict may depend on."""
    return sorted(f"{package.name} {package.version}" for package in _with_dependencies(wanted))


@cache
def _with_dependencies(wanted: tuple[str, ...]) -> list[metadata.Distribution]:
    if not wanted:
        return []
    from packaging.requirements import Requirement

    found = {}
    requirements = list(map(Requirement, wanted))
    for requirement in requirements:
        package = _installed(requirement, wanted)
        found[package.name] = package
        extras = [{"extra": extra} for extra in ("", *requirement.extras)]
        for needed in map(Requirement, package.requires or ()):
            applies = needed.marker is None or any(map(needed.marker.evaluate, extras))
            if applies and needed not in requirements:
                requirements.append(needed)
    return list(found.values())


def _installed(requirement: "Requirement", wanted: tuple[str, ...]) -> metadata.Distribution:
    name = requirement.name
    try:
        package = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        _refuse_module_name(name)
        lack = f"{name} is not installed here"
    else:
        if requirement.specifier.contains(package.version, prereleases=True):
            return package
        lack = f"{name} {package.version} is installed here, and not {name}{requirement.specifier}"
    command = as_typed(sys.executable, "-m", "pip", "install", *wanted)
    raise GraderError(
        f"The rubric's packages are {', '.join(wanted)}, but {lack}. Nothing was graded. "
        f"To install them, run: {command}"
    )


def _refuse_module_name(name: str) -> None:
    """Refuse a name that is for `import`, since pip would fetch a stranger's package by it."""
    if name in sys.stdlib_module_names:
        raise GraderError(f"{name} is in the standard library. Take it out of `packages`.")
    if owners := metadata.packages_distributions().get(name):
        raise GraderError(f"In the rubric's `packages`, write {owners[0]} in place of {name}.")


def _top_paths(package: metadata.Distribution) -> list[Path]:
    """Return what a package has put in site-packages."""
    record = csv.reader((package.read_text("RECORD") or "").splitlines())
    names = {row[0].partition("/")[0] for row in record if row} - {"", "..", "__pycache__"}
    if not names:
        # Debian's packages have no such record.
        modules = (package.read_text("top_level.txt") or package.name).split()
        names = {*modules, *(f"{module}.py" for module in modules)}
    paths = (Path(str(package.locate_file(name))) for name in sorted(names))
    return [path for path in paths if path.exists()]


def _module_at(path: Path) -> str | None:
    name = path.name if path.is_dir() else getmodulename(path)
    return name if name and name.isidentifier() else None
