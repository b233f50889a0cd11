"""Loads the student's files as modules, each as far as it is known to load."""

import builtins
import sys
from collections.abc import Callable
from contextlib import suppress
from posixpath import basename, dirname
from types import CodeType, ModuleType
from typing import Any

from grader.contract.names import is_special, plain

from .channel import Message
from .compiling import ADOPT_CLASS
from .functions import Functions
from .hooks import Hooks
from .imports import ImportMap
from .reflection import STUDENT_CLASS

_real_import = builtins.__import__


class Loader:
    def __init__(
        self,
        project: Message,
        setup: Message,
        import_map: ImportMap,
        statements_of: Callable[[str], list[CodeType]],
        hooks: Hooks,
        extra_builtins: dict[str, object],
    ) -> None:
        self._folder = project["folder"]
        self._surveys = project["surveys"]
        self._declarations = {plain(each["name"]): each for each in project["declarations"]}
        self._stops = setup["stops"]
        self._imports = import_map
        self._statements_of = statements_of
        self._hooks = hooks
        self._modules: dict[str, ModuleType] = {}
        self._classes: dict[tuple[str, str], type] = {}
        self._shells: dict[str, type] = {}
        self._registered: dict[str, ModuleType | None] = {}
        self.on_statement: Callable[[str, int], None] | None = None
        self.failed_at: tuple[str, int] | None = None
        self._running: list[tuple[str, int]] = []

        defined = {
            plain(each["name"]) for survey in self._surveys.values() for each in survey["classes"]
        }
        self._absent = {
            name: declaration
            for name, declaration in self._declarations.items()
            if name not in defined and declaration["kind"] != "helper"
        }
        # Student code gets builtins of its own, so that patching them leaves the worker's alone.
        self._builtins = ModuleType("builtins")
        names = vars(self._builtins)
        names.update(vars(builtins), **extra_builtins, __import__=self._import)
        names[ADOPT_CLASS] = self._adopter
        for declaration in self._absent.values():
            if declaration["kind"] == "exception":
                names[declaration["name"]] = self._shell(declaration)

    def find_class(self, name: str, file: str | None) -> type:
        """Give the student's class from that file, or its shell if there is none."""
        if file is not None:
            self.module(file)
        found = self._classes.get((file or "", plain(name)))
        return found or self._shell(self._declarations[plain(name)])

    def module(self, path: str) -> ModuleType:
        self._load_package_of(path)
        if path not in self._modules:
            name = path[: -len(".py")].removesuffix("/__init__").replace("/", ".")
            taken = name in sys.modules or name in sys.stdlib_module_names
            self._load(path, f"submission.{name}" if taken else name, self._stops.get(path))
        return self._modules[path]

    def run_as_main(self, path: str, arguments: list[str]) -> None:
        sys.argv[:] = [self._folder + path, *arguments]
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

    def _load(self, path: str, name: str, stop: Message | None) -> None:
        module = ModuleType(name)
        names = vars(module)
        names.update(__file__=self._folder + path, __builtins__=vars(self._builtins))
        # A program that its own helper imports is loaded again under its name, as Python does.
        if name != "__main__":
            self._modules[path] = module
        self._registered.setdefault(name, sys.modules.get(name))
        sys.modules[name] = module
        statements = self._statements_of(path)
        for salvaged in statements if "error" in self._surveys[path] else ():
            with suppress(Exception):
                exec(salvaged, names)
        functions = self._functions_in(path, names)
        for index, code in enumerate(statements[: stop["index"] if stop else None]):
            self._execute(code, names, (path, index))
            for each in functions:
                each.adopt_new()
        for each in functions:
            each.add_missing()
        self._fill_gaps(module, path, stop)

    def _functions_in(self, path: str, names: dict[str, Any]) -> list[Functions]:
        found = []
        for source in self._surveys[path]["classes"]:
            if source.get("is_module"):
                declaration = self._declarations[plain(source["name"])]
                found.append(Functions({**source, "file": path}, declaration, names, self._hooks))
                self._classes[path, plain(source["name"])] = found[-1].owner
        return found

    def _execute(self, code: CodeType, names: dict[str, Any], place: tuple[str, int]) -> None:
        self._running.append(place)
        self._report_place()
        try:
            self.failed_at = None
            exec(code, names)
            self.failed_at = None
        except BaseException:
            self.failed_at = self.failed_at or place
            self._modules.pop(place[0], None)
            raise
        finally:
            self._running.pop()
        self._report_place()

    def _report_place(self) -> None:
        if self.on_statement and self._running:
            self.on_statement(*self._running[-1])

    def _fill_gaps(self, module: ModuleType, path: str, stop: Message | None) -> None:
        """Put shells where a file should have had classes, so that its importers still load."""
        owed = [plain(each["name"]) for each in self._surveys[path]["classes"]] if stop else []
        named_after = plain(basename(path)[: -len(".py")])
        for name in [*owed, named_after] if named_after in self._absent else owed:
            declaration = self._declarations.get(name)
            if declaration and declaration["kind"] != "helper":
                self._offer_shell(module, declaration)

        def missing(name: str) -> type:
            if plain(name) in self._absent and name[0].isupper():
                return self._shell(self._absent[plain(name)])
            if stop and not is_special(name):
                raise ImportError(f"{name} cannot be had, because {stop['reason']}")
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module).setdefault("__getattr__", missing)

    def _offer_shell(self, module: ModuleType, declaration: Message) -> None:
        shell = self._shell(declaration)
        vars(module).setdefault(declaration["name"], shell)
        for name, raw in vars(shell).items() if declaration["kind"] == "module" else ():
            if isinstance(raw, staticmethod):
                vars(module).setdefault(name, raw.__func__)

    def _shell(self, declaration: Message) -> type:
        if declaration["name"] not in self._shells:
            self._shells[declaration["name"]] = self._hooks.shell(declaration)
        return self._shells[declaration["name"]]

    def _adopter(self, line: int) -> Callable[[Any], Any]:
        path = self._path_of(sys._getframe(1).f_globals) or ""

        def adopt(made: Any) -> Any:
            if not isinstance(made, type):
                return made
            source = next(each for each in self._surveys[path]["classes"] if each["line"] == line)
            type.__setattr__(made, STUDENT_CLASS, {**source, "file": path})
            if declaration := self._declarations.get(plain(source["name"])):
                made = self._hooks.install(made, declaration)
                self._classes[path, plain(source["name"])] = made
            return made

        return adopt

    def _path_of(self, names: dict[str, Any] | None) -> str | None:
        path = str((names or {}).get("__file__")).removeprefix(self._folder)
        return path if path in self._surveys else None

    def _import(
        self,
        name: str,
        names: dict[str, Any] | None = None,
        local_names: Any = None,
        fromlist: tuple[str, ...] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if name == "builtins":
            return self._builtins
        importer = self._path_of(names)
        if importer is None:
            return _real_import(name, names, local_names, fromlist, level)
        if not name:
            return self._package(dirname(importer), importer)
        module = self._own_module(name, importer, fromlist or ())
        if module is None:
            if name.partition(".")[0] in sys.stdlib_module_names or not self._holds(
                fromlist, importer
            ):
                return _real_import(name, None, None, fromlist, 0)
            # The package's folder was lost on the way here, but its files are present.
            return self._package(dirname(importer), importer)
        for child in [] if fromlist else reversed(name.split(".")[1:]):
            module, inner = self._package(dirname(importer), importer), module
            setattr(module, child, inner)
        return module

    def _holds(self, fromlist: tuple[str, ...] | None, importer: str) -> bool:
        return bool(fromlist) and all(self._imports.find(each, importer) for each in fromlist or ())

    def _own_module(self, name: str, importer: str, fromlist: tuple[str, ...]) -> ModuleType | None:
        place = self._imports.find(name, importer)
        if place is not None:
            is_file = f"{place}.py" in self._surveys
            return self.module(f"{place}.py") if is_file else self._package(place, importer)
        wanted = {plain(each) for each in (name.rpartition(".")[2], *fromlist)} & set(self._absent)
        if not wanted:
            return None
        module = ModuleType(name)
        for declaration in map(self._absent.__getitem__, wanted):
            self._offer_shell(module, declaration)
        return module

    def _package(self, folder: str, importer: str) -> ModuleType:
        """Give a view of a folder: what its __init__.py defines, and its files on demand."""
        initialiser = self._imports.file_of(folder) if f"{folder}.py" not in self._surveys else None
        defined = vars(self.module(initialiser)) if initialiser else {}

        def member(name: str) -> object:
            if name in defined and name != "__getattr__":
                return defined[name]
            if name == "__all__":
                return [each for each in defined if not each.startswith("_")]
            dotted = f"{basename(folder)}.{name}".lstrip(".")
            found = None if is_special(name) else self._own_module(dotted, importer, ())
            if found is None:
                raise AttributeError(f"package {basename(folder)!r} has no attribute {name!r}")
            return found

        package = ModuleType(basename(folder))
        vars(package)["__getattr__"] = member
        return package
