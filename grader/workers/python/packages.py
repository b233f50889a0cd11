"""Makes the rubric's packages importable, and no other that is installed."""

import importlib
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from grader.contract.packages import Packages

from . import scientific

_PACKAGE_MODULES: set[str] = set()


class PackageFinder:
    """An import hook. It finds every module at once, since a worker cannot list their folder."""

    def __init__(self, packages: Packages) -> None:
        self._specs = {
            name: PathFinder.find_spec(name, [home]) for name, home in packages.homes.items()
        }
        self._records = [Path(path) for path in packages.paths if path.endswith(".dist-info")]
        for spec in filter(None, self._specs.values()):
            # A namespace package would otherwise look for its folders again, on sys.path.
            if spec.submodule_search_locations is not None:
                spec.submodule_search_locations = list(spec.submodule_search_locations)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)

    def find_distributions(self, context: Any) -> Iterator[Any]:
        """Answer `importlib.metadata`, which many packages ask for their own version."""
        from importlib.metadata import PathDistribution

        wanted = (context.name or "").lower().replace("-", "_").replace(".", "_")
        for record in self._records:
            if wanted in ("", record.name.partition("-")[0].lower().replace(".", "_")):
                yield PathDistribution(record)


def is_installed(name: str) -> bool:
    """Return whether a top-level module is the standard library's or a package's."""
    return name in sys.stdlib_module_names or name in _PACKAGE_MODULES


def load_packages(packages: Packages) -> str | None:
    """Import the packages, so that no student's limits pay for it. Return why one failed."""
    if not packages.homes:
        return None
    _PACKAGE_MODULES.update(packages.homes)
    sys.meta_path.append(PackageFinder(packages))
    scientific.configure(packages.cache)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in packages.named:
            try:
                _import_whole(name)
            except Exception as error:
                return f"{name} cannot be imported here ({type(error).__name__}: {error})"
    scientific.prepare()
    return None


def _import_whole(name: str) -> None:
    """Import a module, and the parts that it would import only when they are first used."""
    if name.startswith("_"):
        return
    module = importlib.import_module(name)
    for part in getattr(module, "__all__", ()):
        # A part may need a package that is optional.
        with suppress(ImportError, AttributeError):
            getattr(module, part)
