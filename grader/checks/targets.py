"""Finds the pieces of a submission that a check points at."""

from collections.abc import Iterable
from typing import NamedTuple

from grader.contract.declarations import Declaration
from grader.contract.descriptions import MethodInfo
from grader.contract.names import CONSTRUCTOR, is_private
from grader.contract.problems import Location
from grader.contract.usage import Piece
from grader.errors import CheckError
from grader.languages.calls import Handle, link_of
from grader.languages.facts import ClassInfo, Unavailable
from grader.languages.project import Project
from grader.languages.usage import UsageMap
from grader.remote.failures import Blocked, NeedsReview
from grader.remote.modules import StudentModule
from grader.remote.proxies import Lazy
from grader.remote.required import Remote, Required, declaration_of


class Target(NamedTuple):
    # The subject of a sentence.
    name: str
    pieces: list[Piece]
    is_function: bool = False

    @property
    def location(self) -> Location | None:
        return Location(self.pieces[0].file, self.pieces[0].line) if self.pieces else None


class Targets:
    def __init__(self, project: Project, usage: UsageMap) -> None:
        self._project = project
        self._usage = usage

    def everything(self) -> Target:
        """Return the graded files. A part that is not written yet is charged elsewhere."""
        project = self._project
        states = [*project.classes.values(), *project.modules.values()]
        states += [project.program] if project.requirements.program else []
        causes = [state for state in states if isinstance(state, Unavailable)]
        for cause in causes:
            if not cause.unwritten or len(causes) == len(states):
                raise Blocked.by(cause)
        paths = [one.location.file if isinstance(one, ClassInfo) else one for one in states]
        files = [self._usage.in_file(path, "file") for path in paths if isinstance(path, str)]
        return Target("The code", self._graded_in(piece for found in files for piece in found))

    def find(self, given: object) -> Target:
        """Return a declared class or method, or an imported module, class or function."""
        if isinstance(given, StudentModule):
            return self._imported(given.__name__)
        if isinstance(given, Lazy):
            return self.find(given._grader_resolve())
        if isinstance(given, type) and Required in given.__mro__[1:]:
            return self._declared_class(declaration_of(given))
        if isinstance(given, Handle):
            if path := link_of(given).path:
                return self._imported(path)
        elif isinstance(remote := getattr(given, "remote", None), Remote):
            return self._declared_method(remote)
        elif self._project.modules and _is_plain(given):
            reason = f"There is only {given!r} where a function or a class should be."
            raise Blocked.by(Unavailable(reason, unwritten=True))
        raise CheckError(
            f"{given!r} is not the student's code. Name a declared class or method, as in "
            "Stack.push, or an imported module, class or function, as in lab.flatten"
        )

    def _info(self, name: str) -> ClassInfo:
        info = self._project.class_named(name)
        if isinstance(info, Unavailable):
            raise Blocked.by(info)
        return info

    def _declared_class(self, declared: Declaration) -> Target:
        info = self._info(declared.name)
        # A module's file may hold other work too.
        is_module = declared.kind == "module"
        methods = [method for method in info.methods if method.declared or not is_module]
        pieces = [piece for method in methods for piece in self._method(info, method)]
        pieces = pieces if is_module else [*self._class(info), *pieces]
        return Target(declared.name, self._graded_in(pieces))

    def _declared_method(self, remote: Remote) -> Target:
        info = self._info(remote.owner)
        method = info.method(remote.method)
        spelling = self._project.spelling(remote.owner, remote.method)
        if method is None or method.abstract or method.file in self._project.provided:
            reason = f"{remote.owner}.{spelling} is not written yet."
            raise Blocked.by(Unavailable(reason, info.location, unwritten=True))
        name, pieces = f"{remote.owner}.{spelling}", self._method(info, method)
        # The accessor of a record's field has no code.
        fields = self._usage.in_file(method.file, "statement")
        if not (pieces or any(piece.name.endswith(f".{method.name}") for piece in fields)):
            raise NeedsReview(f"The code of {name} could not be found.", at=info.location)
        return Target(name, pieces, is_function=True)

    def _class(self, info: ClassInfo) -> list[Piece]:
        classes = self._usage.in_file(info.location.file, "class")
        return _nearest(classes, info.name, info.location.line)

    def _method(self, info: ClassInfo, method: MethodInfo) -> list[Piece]:
        owners = self._class(info) or self._usage.in_file(info.location.file, "file")
        numbers = [number for owner in owners for number in owner.names.get(method.name, [])]
        functions = self._usage.in_file(method.file, "function")
        return self._usage.numbered(numbers) or _nearest(functions, method.name, method.line)

    def _imported(self, path: str) -> Target:
        modules = self._project.modules
        module = max((name for name in modules if f"{path}.".startswith(f"{name}.")), key=len)
        if isinstance(file := modules[module], Unavailable):
            raise Blocked.by(file)
        pieces = self._usage.in_file(file, "file")
        for name in path.removeprefix(module).split(".")[1:]:
            numbers = [number for piece in pieces for number in piece.names.get(name, [])]
            pieces = self._usage.numbered(numbers)
        if not pieces:
            raise NeedsReview(f"The code of {path} could not be found.", at=Location(file, 1))
        if not any(piece.kind in ("file", "class") for piece in pieces):
            pieces.sort(key=lambda piece: piece.kind != "function")
            return Target(path, pieces, is_function=True)
        named = [number for piece in pieces for found in piece.names.values() for number in found]
        more = [piece for piece in self._usage.numbered(named) if piece.kind != "file"]
        return Target(path, self._graded_in([*pieces, *more]))

    def _graded_in(self, containers: Iterable[Piece]) -> list[Piece]:
        """List all that is in some pieces, but for drivers and what only they need."""
        usage, required = self._usage, self._required()
        pieces = dict.fromkeys(piece for one in containers for piece in usage.contents(one))
        drivers = [piece for piece in usage.pieces.values() if piece.driver]
        for_drivers = set(usage.reached_from(drivers))
        return [piece for piece in pieces if piece in required or piece not in for_drivers]

    def _required(self) -> set[Piece]:
        """Return what checks may use: declared methods, and all that is public in a module."""
        usage, required = self._usage, set()
        for info in self._project.classes.values():
            if isinstance(info, ClassInfo):
                required.update(self._class(info))
                for method in info.methods:
                    if method.declared or method.name == CONSTRUCTOR:
                        required.update(self._method(info, method))
        for path in self._project.module_files().values():
            for file in usage.in_file(path, "file"):
                required.update(filter(_is_public, usage.contents(file)))
        return required


def _is_plain(given: object) -> bool:
    """Return whether it is what a student's `flatten = None` or `flatten = list` gives."""
    is_built_in = isinstance(given, type) and given.__module__ == "builtins"
    return is_built_in or given is None or isinstance(given, int | float)


def _is_public(piece: Piece) -> bool:
    is_hidden = any(map(is_private, piece.name.split(".")))
    return not (is_hidden or piece.driver or piece.kind == "import")


def _nearest(pieces: list[Piece], name: str, line: int) -> list[Piece]:
    """Return the innermost pieces of a name that span a line."""
    named = [piece for piece in pieces if piece.name.rpartition(".")[2] == name]
    spanning = [piece for piece in named if piece.line <= line <= piece.last_line]
    return [piece for piece in spanning if piece.line == max(one.line for one in spanning)]
