"""Lets code that is not the student's, such as a test, import the student's modules."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from grader.contract.names import is_special, normalize_name

from ..loader import Loader


class NotWritten(BaseException):
    """A test has used a name that the student does not have. Its argument is that name."""


class _Missing(type):
    """The class of what is imported in place of such a name, so that other tests still run."""

    missing_name: str

    def __call__(cls, *_arguments: Any, **_keywords: Any) -> NoReturn:
        raise NotWritten(cls.missing_name)

    def __getattr__(cls, name: str) -> NoReturn:
        if name.startswith(("_", "pytest", "setup", "teardown")):
            raise AttributeError(name)
        raise NotWritten(cls.missing_name)


class StudentImports:
    """An import hook. `files` has the file of each module, or None for one that is missing."""

    def __init__(self, loader: Loader, files: Mapping[str, str | None]) -> None:
        self._loader = loader
        self._files = files
        self._packages = {
            name.rsplit(".", depth)[0] for name in files for depth in range(1, name.count(".") + 1)
        }
        # While tests are being imported, a missing name is an error only once it is used.
        self.is_lenient = False

    @contextmanager
    def installed(self) -> Iterator[None]:
        names = {*self._files, *self._packages}
        before = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            for name in names:
                sys.modules.pop(name, None)
            sys.modules.update(before)

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        if name not in self._files and name not in self._packages:
            return None
        return ModuleSpec(name, self, is_package=name in self._packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        file = self._files.get(spec.name)
        module = self._loader.module(file) if file else ModuleType(spec.name)
        usual = vars(module).get("__getattr__")

        def member(name: str) -> object:
            spelt = next((own for own in vars(module) if _same(own, name)), None)
            if spelt:
                return vars(module)[spelt]
            is_child = f"{spec.name}.{name}" in self._files
            if is_special(name) or is_child:
                raise AttributeError(name)
            if self.is_lenient:
                return _Missing(name, (Exception,), {"missing_name": f"{spec.name}.{name}"})
            if usual:
                return usual(name)
            raise NotWritten(f"{spec.name}.{name}")

        if spec.name in self._files:
            vars(module)["__getattr__"] = member
        return module

    def exec_module(self, _module: ModuleType) -> None:
        """Do nothing, since the loader has run it."""


def _same(own: str, wanted: str) -> bool:
    return not is_special(own) and normalize_name(own) == normalize_name(wanted)
