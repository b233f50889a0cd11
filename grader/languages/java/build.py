"""Compiles as much of a submission as can be compiled.

A class with an error loses its own criteria, but the others must still compile against it. So its
faulty imports and method bodies are taken out, and if that is not enough a shell replaces it.
"""

import re
from collections import Counter
from collections.abc import Sequence

from grader.contract.declarations import Declaration
from grader.contract.descriptions import CompileError
from grader.contract.names import normalize_name
from grader.contract.problems import Location
from grader.errors import GraderFault
from grader.languages.facts import Unavailable
from grader.languages.java.compiler import Compiler
from grader.languages.java.imports import is_about
from grader.languages.java.naming import read_type
from grader.languages.java.shells import UNWRITTEN, Shell, borrowable, copied, missing_members
from grader.languages.java.sources import Edit, Sources
from grader.languages.java.surveys import JavaClass, JavaFile

_MOST_REPAIRS = 4
_SHELLS = "(stand-in)/"


class Build:
    def __init__(
        self, compiler: Compiler, sources: Sources, declarations: Sequence[Declaration]
    ) -> None:
        # Why each top-level class that is at fault cannot be judged, by its name.
        self.broken: dict[str, Unavailable] = {}
        self.missing_libraries: list[CompileError] = []
        self._compiler = compiler
        self._sources = sources
        self._declared = {normalize_name(found.class_name): found for found in declarations}
        self._shells: dict[str, Shell] = {}
        self._repairs: Counter[str] = Counter()

    def compile(self) -> str:
        """Repair the sources until they compile, and return the code for a worker."""
        while (reply := self._compiler.compile(self._sources.texts)).errors:
            self._repair(reply.errors)
        return reply.code

    def add_missing(self, declaration: Declaration) -> None:
        """Put in a shell for a declared class that no file defines, unless the JDK provides it."""
        name = declaration.class_name
        if declaration.kind == "interface" and self._comes_from_jdk(name):
            return
        interfaces = declaration.bases if declaration.kind != "interface" else ()
        self._write_shell(
            Shell(
                declaration,
                name,
                self._package_for(name),
                type_parameters=self._type_parameters_in_use(name),
                own_interfaces=interfaces,
                borrowed=borrowable(
                    method
                    for base in filter(None, map(self._sources.find, interfaces))
                    for method in base[1].methods
                    if method.abstract and not base[1].type_parameters
                ),
            )
        )

    def replace(self, path: str, owner: JavaClass, whole_file: bool = False) -> None:
        """Take a class out, and put in shells for the declared classes that go with it."""
        survey = self._sources.surveys[path]
        shells = [
            self._shell_for(leaving, survey, declaration)
            for leaving in survey.classes
            if whole_file or survey.outermost(leaving) == owner
            if (declaration := self._declared.get(normalize_name(leaving.name)))
            if declaration.kind != "helper"
        ]
        if whole_file:
            self._sources.remove_file(path)
        else:
            self._sources.remove_class(path, owner)
        for shell in shells:
            self._write_shell(shell)

    def _comes_from_jdk(self, name: str) -> bool:
        """Return whether the name means one of the JDK's interfaces, given what is imported."""
        candidates = {f"java.lang.{name}"}
        for survey in self._sources.surveys.values():
            for imported in survey.imports:
                package, _, last = imported.rpartition(".")
                if package.startswith(("java.", "javax.")) and last in ("*", name):
                    candidates.add(f"{package}.{name}")
        return any(map(self._compiler.has_interface, sorted(candidates)))

    def _package_for(self, name: str) -> str:
        """Return the package that a missing class is imported from, or else the commonest one."""
        surveys = self._sources.surveys.values()
        for imported in (imported for survey in surveys for imported in survey.imports):
            if imported.endswith(f".{name}") and not imported.startswith("java."):
                return imported.rpartition(".")[0]
        commonest = Counter(survey.package for survey in surveys).most_common(1)
        return commonest[0][0] if commonest else ""

    def _type_parameters_in_use(self, name: str) -> tuple[str, ...]:
        """Return as many type parameters as the code that uses a class gives it."""
        text = "\n".join(self._sources.texts.values())
        uses = re.findall(rf"\b{name}\s*<[\w\s.,?\[\]<>]*>", text)
        counts = [len(read_type(use).arguments) for use in uses]
        return tuple(f"T{number}" for number in range(max(counts, default=0)))

    def _shell_for(self, owner: JavaClass, file: JavaFile, declaration: Declaration) -> Shell:
        inherited = self._sources.inheritance(owner)
        imports = [found for found in file.import_statements if found.name.startswith("java.")]
        return Shell(
            declaration,
            owner.name,
            file.package,
            imports=tuple(map(str, imports)),
            type_parameters=owner.type_parameters,
            own_interfaces=tuple(inherited.own_interfaces),
            other_superclass=inherited.other_superclass,
            other_interfaces=tuple(inherited.other_interfaces),
            borrowed=borrowable([*inherited.methods, *owner.all_methods]),
        )

    def _write_shell(self, shell: Shell) -> None:
        path = f"{_SHELLS}{shell.name}.java"
        packages = {survey.package for survey in self._sources.surveys.values()}
        self._shells[path] = shell
        self._sources.write(path, shell.source(sorted(packages - {"", shell.package})))

    def _repair(self, errors: Sequence[CompileError]) -> None:
        if faulty_shells := sorted({error.file for error in errors} & self._shells.keys()):
            for path in faulty_shells:
                self._simplify_shell(path, [error for error in errors if error.file == path])
            return
        if any(error.file not in self._sources.texts for error in errors):
            raise GraderFault(f"javac failed: {errors[0].text}")
        by_class: dict[tuple[str, str], list[CompileError]] = {}
        for error in errors:
            by_class.setdefault((error.file, self._class_at(error)), []).append(error)
        # An error may only follow from one in a class that is used, so those are repaired first.
        faulty = {name for path, name in by_class for name in self._names_at(path, name)}
        roots = [
            (path, name)
            for path, name in by_class
            if not name or self._mentions(path, name).isdisjoint(faulty - {name})
        ]
        # A repair moves the rest of a file, so each file has one at a time, its imports first.
        chosen = dict(sorted(roots or by_class, key=lambda root: not root[1]))
        for path, name in chosen.items():
            self._repair_class(path, name, by_class[path, name])

    def _simplify_shell(self, path: str, errors: list[CompileError]) -> None:
        simpler = self._shells[path].simplified({error.line for error in errors})
        if simpler is None:
            name = self._shells[path].name
            raise GraderFault(f"the shell of {name} does not compile: {errors[0].text}")
        self._write_shell(simpler)

    def _class_at(self, error: CompileError) -> str:
        """Return the name of an error's top-level class. It is empty if the file is at fault."""
        around = [
            owner
            for owner in self._sources.surveys[error.file].classes
            if not owner.is_nested and owner.line <= error.line <= owner.last_line
        ]
        return around[0].name if len(around) == 1 else ""

    def _names_at(self, path: str, name: str) -> list[str]:
        return [name] if name else [owner.name for owner in self._sources.surveys[path].classes]

    def _mentions(self, path: str, name: str) -> frozenset[str]:
        classes = self._sources.surveys[path].classes
        return next(owner.mentions for owner in classes if owner.name == name)

    def _repair_class(self, path: str, name: str, errors: list[CompileError]) -> None:
        survey, first = self._sources.surveys[path], errors[0]
        top_level = [owner for owner in survey.classes if not owner.is_nested]
        owners = [owner for owner in top_level if name in ("", owner.name)]
        reason = f"Line {first.line} of {path} does not compile: {_one_line(first.text)}"
        cause = Unavailable(reason, Location(path, first.line))
        for lost in [owner.name for owner in owners] or [path]:
            self.broken.setdefault(lost, cause)
        self.missing_libraries += [error for error in errors if lacks_library(error, survey)]
        self._repairs[path] += 1
        if self._repairs[path] <= _MOST_REPAIRS and self._remove_faults(path, owners, errors):
            return
        whole_file = not name or survey.error is not None
        if whole_file:
            for owner in top_level:
                self.broken.setdefault(owner.name, cause)
        if owners:
            self.replace(path, owners[0], whole_file)
        else:
            self._sources.remove_file(path)

    def _remove_faults(
        self, path: str, owners: list[JavaClass], errors: list[CompileError]
    ) -> bool:
        """Make the smallest edit that might remove the errors. Return whether there was one."""
        before, survey = self._sources.texts[path], self._sources.surveys[path]
        lines = {error.line for error in errors}
        named = [
            found
            for found in survey.import_statements
            if any(is_about(error, found) for error in errors)
        ]
        edits = [
            Edit(statement.start, statement.end, "")
            for statement in survey.import_statements
            if statement.end > statement.start
            if statement in named or (statement.line in lines and not named)
        ]
        edits += [
            Edit(method.body_start, method.body_end, UNWRITTEN)
            for owner in survey.classes
            for method in owner.methods
            if method.body_start >= 0
            and any(method.line <= line <= method.last_line for line in lines)
        ]
        if errors[0].code.endswith("premature.eof"):
            self._sources.write(path, before + "}")
        elif edits:
            self._sources.edit(path, edits)
        elif len(owners) == 1 and not survey.error:
            self._sources.add_members(owners[0].name, self._unwritten_members(owners[0]))
        return self._sources.texts[path] != before

    def _unwritten_members(self, owner: JavaClass) -> list[str]:
        """Write the inherited abstract methods and the declared ones that a class lacks."""
        inherited = self._sources.inheritance(owner).methods
        methods = [*owner.all_methods, *inherited]
        written = {method.signature for method in methods if not method.abstract}
        members = [copied(method) for method in inherited if method.signature not in written]
        declaration = self._declared.get(normalize_name(owner.name))
        if declaration and declaration.kind == "class":
            members += missing_members(declaration, owner.name, methods)
        return members


def lacks_library(error: CompileError, survey: JavaFile) -> bool:
    """Return whether an imported package is absent. javac says the same of system.out."""
    found = re.match(r"package (\S+) does not exist", error.text)
    return bool(found and any(name.startswith(f"{found[1]}.") for name in survey.imports))


def _one_line(message: str) -> str:
    return "; ".join(" ".join(line.split()) for line in message.split("\n")[:3]).rstrip(".") + "."
