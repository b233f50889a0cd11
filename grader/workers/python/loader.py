"""Loads the student's files as modules, each as far as it is known to load."""

import builtins
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from posixpath import basename, dirname
from types import CodeType, ModuleType
from typing import Any

from grader.contract.declarations import Declaration
from grader.contract.messages import InstallPython, Reset, Stop
from grader.contract.names import is_special, normalize_name
from grader.contract.notebooks import is_notebook

from .annotations import ANNOTATION, keep_annotations, value_or_text
from .compiling import ADOPT_CLASS
from .functions import Functions
from .hooks import Hooks
from .imports import ImportMap, without_suffix
from .packages import is_installed
from .reflection import Source, set_source

_real_import = builtins.__import__


class Loader:
    def __init__(
        self,
        project: InstallPython,
        reset: Reset,
        import_map: ImportMap,
        statements_of: Callable[[str], list[CodeType]],
        hooks: Hooks,
        extra_builtins: dict[str, object],
    ) -> None:
        self._folder = project.folder
        self._surveys = project.surveys
        self._declarations = project.declarations
        self._class_files = reset.class_files
        self._stops = reset.stops
        self._skipped = reset.skipped
        self._imports = import_map
        self._statements_of = statements_of
        self._hooks = hooks
        self._modules: dict[str, ModuleType] = {}
        # By file and declared name.
        self._classes: dict[tuple[str, str], type] = {}
        self._shells: dict[str, type] = {}
        self._registered: dict[str, ModuleType | None] = {}
        self._on_statement: Callable[[str, int], None] | None = None
        self.failed_at: tuple[str, int] | None = None
        self._running: list[tuple[str, int]] = []

        defined = {
            normalize_name(owner.name) for file in self._surveys.values() for owner in file.classes
        }
        self._absent = {
            normalize_name(declared.class_name): declared
            for declared in self._declarations
            if normalize_name(declared.class_name) not in defined and declared.kind != "helper"
        }
        # Student code gets builtins of its own, so that patching them leaves the worker's alone.
        self.builtins = ModuleType("builtins")
        names = vars(self.builtins)
        names.update(vars(builtins), **extra_builtins, __import__=self._import)
        names[ADOPT_CLASS] = self._adopter
        names[ANNOTATION] = value_or_text
        for declaration in self._absent.values():
            if declaration.kind == "exception":
                names[declaration.class_name] = self._shell(declaration)

    def share_builtins(self) -> None:
        """Give student code this process's own built-ins, for good, so that a patch reaches it."""
        vars(builtins).update(vars(self.builtins))
        self.builtins = builtins

    def follow_statements(self, on_statement: Callable[[str, int], None]) -> None:
        """Call a function with the file and the index of each top-level statement that runs."""
        self._on_statement = on_statement

    def find_class(self, declaration: Declaration) -> type:
        """Return the student's class, or its shell if there is none."""
        file = self._class_files.get(declaration.name)
        if file is not None:
            self.module(file)
        return self._classes.get((file or "", declaration.name)) or self._shell(declaration)

    def _declaration_for(self, class_name: str, path: str) -> Declaration | None:
        """Return what a class in a file is declared as. A pinned one must be in its own file."""
        for declared in self._declarations:
            is_in_place = declared.module is None or self._class_files.get(declared.name) == path
            if is_in_place and normalize_name(declared.class_name) == normalize_name(class_name):
                return declared
        return None

    def module(self, path: str) -> ModuleType:
        self._load_package_of(path)
        if path not in self._modules:
            name = without_suffix(path).removesuffix("/__init__").replace("/", ".")
            taken = name in sys.modules or is_installed(name)
            self._load(path, f"submission.{name}" if taken else name, self._stops.get(path))
        return self._modules[path]

    def run_as_main(self, path: str, arguments: Sequence[str], name: str = "") -> None:
        sys.argv[:] = [name or self._folder + path, *arguments]
        self._load_package_of(path)
        self._load(path, "__main__", None)

    def unload(self) -> None:
        for name, earlier in self._registered.items():
            sys.modules.pop(name, None)
            if earlier:
                sys.modules[name] = earlier

    def _load_package_of(self, path: str) -> None:
        """Run a package's __init__.py before its files, as Python does."""
        folders = path.split("/")[:-1]
        for depth in range(1, len(folders) + 1):
            initialiser = "/".join([*folders[:depth], "__init__.py"])
            if initialiser in self._surveys and initialiser != path:
                self.module(initialiser)

    def _load(self, path: str, name: str, stop: Stop | None) -> None:
        module = ModuleType(name)
        names = vars(module)
        names.update(__file__=self._folder + path, __builtins__=vars(self.builtins))
        if is_notebook(path):
            names["display"] = print
        # A program that its own helper imports is loaded again under its name, as Python does.
        if name != "__main__":
            self._modules[path] = module
        self._registered.setdefault(name, sys.modules.get(name))
        sys.modules[name] = module
        statements = self._statements_of(path)
        if self._surveys[path].error:
            for salvaged in statements:
                with suppress(Exception):
                    exec(salvaged, names)
        functions = self._functions_in(path, names)
        for index, code in enumerate(statements[: stop.index if stop else None]):
            if index not in self._skipped.get(path, ()):
                self._execute(code, names, (path, index))
            for group in functions:
                group.adopt_new()
        for group in functions:
            group.add_missing()
        self._fill_gaps(module, path, stop)
        # The statement that has imported this file goes on.
        self._report_place()

    def _functions_in(self, path: str, names: dict[str, Any]) -> list[Functions]:
        found = []
        for survey in self._surveys[path].classes:
            if survey.is_module and (declaration := self._declaration_for(survey.name, path)):
                found.append(Functions(Source(path, survey), declaration, names, self._hooks))
                self._classes[path, declaration.name] = found[-1].owner
        return found

    def _execute(self, code: CodeType, names: dict[str, Any], place: tuple[str, int]) -> None:
        self._running.append(place)
        self._report_place()
        try:
            self.failed_at = None
            exec(code, names)
            keep_annotations(names)
            self.failed_at = None
        except BaseException:
            self.failed_at = self.failed_at or place
            self._modules.pop(place[0], None)
            raise
        finally:
            self._running.pop()

    def _report_place(self) -> None:
        if self._on_statement and self._running:
            self._on_statement(*self._running[-1])

    def _fill_gaps(self, module: ModuleType, path: str, stop: Stop | None) -> None:
        """Put shells where a file should have had classes, so that its importers still load."""
        owed = [self._absent.get(normalize_name(without_suffix(basename(path))))]
        if stop:
            owed += [
                self._declaration_for(owner.name, path) for owner in self._surveys[path].classes
            ]
        for declaration in owed:
            if declaration and declaration.kind != "helper":
                self._offer_shell(module, declaration)

        def missing(name: str) -> type:
            if normalize_name(name) in self._absent and name[0].isupper():
                return self._shell(self._absent[normalize_name(name)])
            if stop and not is_special(name):
                raise ImportError(f"{name} cannot be had, because {stop.reason}")
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module).setdefault("__getattr__", missing)

    def _offer_shell(self, module: ModuleType, declaration: Declaration) -> None:
        shell = self._shell(declaration)
        vars(module).setdefault(declaration.class_name, shell)
        if declaration.kind == "module":
            for name, raw in vars(shell).items():
                if isinstance(raw, staticmethod):
                    vars(module).setdefault(name, raw.__func__)

    def _shell(self, declaration: Declaration) -> type:
        if declaration.name not in self._shells:
            self._shells[declaration.name] = self._hooks.shell(declaration)
        return self._shells[declaration.name]

    def _adopter(self, line: int) -> Callable[[Any], Any]:
        """Return the decorator that every class of the student's is given, by its line."""
        path = self._path_of(sys._getframe(1).f_globals) or ""

        def adopt(made: Any) -> Any:
            if not isinstance(made, type):
                return made
            survey = next(owner for owner in self._surveys[path].classes if owner.line == line)
            set_source(made, Source(path, survey))
            declaration = self._declaration_for(survey.name, path)
            made = self._hooks.install(made, declaration)
            if declaration:
                self._classes[path, declaration.name] = made
            return made

        return adopt

    def _path_of(self, names: dict[str, Any] | None) -> str | None:
        path = str((names or {}).get("__file__")).removeprefix(self._folder)
        return path if path in self._surveys else None

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: Any = None,
        fromlist: tuple[str, ...] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Replace `__import__` for student code. The parameters must keep its names."""
        if name == "builtins" and not level:
            return self.builtins
        importer = self._path_of(globals)
        if importer is None:
            return _real_import(name, globals, locals, fromlist, level)
        if not name:
            return self._package(dirname(importer), importer)
        module = self._own_module(name, importer, fromlist or ())
        if module is None:
            if is_installed(name.partition(".")[0]) or not self._holds(fromlist, importer):
                return _real_import(name, None, None, fromlist, 0)
            # The package's folder was lost on the way here, but its files are present.
            return self._package(dirname(importer), importer)
        if not fromlist:
            for child in reversed(name.split(".")[1:]):
                module, inner = self._package(dirname(importer), importer), module
                setattr(module, child, inner)
        return module

    def _holds(self, fromlist: tuple[str, ...] | None, importer: str) -> bool:
        return bool(fromlist) and all(self._imports.find(name, importer) for name in fromlist or ())

    def _own_module(self, name: str, importer: str, fromlist: tuple[str, ...]) -> ModuleType | None:
        place = self._imports.find(name, importer)
        if place is not None:
            file = self._imports.module_at(place)
            return self.module(file) if file else self._package(place, importer)
        wanted = {normalize_name(part) for part in (name.rpartition(".")[2], *fromlist)} & set(
            self._absent
        )
        if not wanted:
            return None
        module = ModuleType(name)
        for declaration in map(self._absent.__getitem__, wanted):
            self._offer_shell(module, declaration)
        return module

    def _package(self, folder: str, importer: str) -> ModuleType:
        """Return a view of a folder: what its __init__.py defines, and its files on demand."""
        initialiser = None if self._imports.module_at(folder) else self._imports.file_of(folder)
        defined = vars(self.module(initialiser)) if initialiser else {}

        def member(name: str) -> object:
            if name in defined and name != "__getattr__":
                return defined[name]
            if name == "__all__":
                return [public for public in defined if not public.startswith("_")]
            dotted = f"{basename(folder)}.{name}".lstrip(".")
            found = None if is_special(name) else self._own_module(dotted, importer, ())
            if found is None:
                raise AttributeError(f"package {basename(folder)!r} has no attribute {name!r}")
            return found

        package = ModuleType(basename(folder))
        vars(package)["__getattr__"] = member
        return package
