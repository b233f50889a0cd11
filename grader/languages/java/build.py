"""Compiles as much of a submission as can be compiled.

A class with an error is lost to its own criteria, but the others must still compile against it. So
its faulty methods are emptied, and if that is not enough it is replaced by a shell.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from grader.contract.names import plain
from grader.errors import GraderFault
from grader.languages.facts import Unavailable
from grader.languages.java.compiler import Compiler
from grader.languages.java.shells import UNWRITTEN, copied, lacking, shell
from grader.languages.java.surveys import JavaClass, JavaFile, JavaMethod
from grader.result.model import Location
from grader.sandbox.messages import CompileError

_MOST_MENDS = 4
_SHELLS = "(stand-in)/"


@dataclass
class _Shell:
    package: str
    own: list[JavaMethod]
    bases: list[str]
    imports: list[str]
    type_parameters: str


class Build:
    def __init__(
        self,
        compiler: Compiler,
        texts: dict[str, str],
        surveys: dict[str, JavaFile],
        declarations: list[dict[str, Any]],
        homes: dict[str, str],
    ) -> None:
        self._homes = homes
        self._compiler = compiler
        self._texts = dict(texts)
        self.surveys = {path: surveys[path] for path in texts}
        self._declared = {plain(each["name"]): each for each in declarations}
        self._shells: dict[str, _Shell] = {}
        self._mends: Counter[str] = Counter()
        # By the name of a top-level class.
        self.broken: dict[str, Unavailable] = {}
        self.lacks_library: list[CompileError] = []

    def compiled(self) -> str:
        while (reply := self._compiler.compile(self._texts)).errors:
            self._mend(reply.errors)
        return reply.code

    def find(self, name: str) -> tuple[str, JavaClass] | None:
        found = [
            (path, each)
            for path, survey in self.surveys.items()
            for each in survey.classes
            if plain(each.name) == plain(name)
        ]
        return min(
            found,
            key=lambda pair: (
                pair[0] != self._homes.get(name),
                pair[1].is_nested,
                pair[1].name != name,
            ),
            default=None,
        )

    def ancestors(self, of: JavaClass) -> list[tuple[str, JavaClass]]:
        found: list[tuple[str, JavaClass]] = []
        names = list(of.bases)
        for name in names:
            if (base := self.find(name)) and base not in found and base[1] is not of:
                found.append(base)
                names += base[1].bases
        return found

    def add_members(self, name: str, members: list[str]) -> None:
        found = self.find(name)
        if found and members and not self.surveys[found[0]].error:
            self._splice(found[0], [(found[1].end - 1, found[1].end - 1, " ".join(members))])

    def remove(self, path: str, unwanted: JavaClass) -> None:
        self._splice(path, [(unwanted.start, unwanted.end, "")])

    def add_shell(self, name: str, package: str) -> None:
        self._shells[name] = _Shell(
            package, [], self._declared[plain(name)]["bases"], [], self._type_parameters(name)
        )
        self._write_shell(name)

    def replace(self, path: str, owner: JavaClass, whole_file: bool = False) -> None:
        """Take a class out, and put in shells for the declared classes that go with it."""
        survey = self.surveys[path]
        leaving = [each for each in survey.classes if whole_file or survey.outermost(each) == owner]
        inherited = {each.name: self.ancestors(each) for each in leaving}
        generics = {each.name: self._type_parameters(each.name) for each in leaving}
        if whole_file:
            del self._texts[path], self.surveys[path]
        else:
            self.remove(path, owner)
        for each in leaving:
            declaration = self._declared.get(plain(each.name))
            if declaration and declaration["kind"] != "helper":
                bases = inherited[each.name]
                methods = [m for _, base in bases for m in base.methods if not m.is_constructor]
                interfaces = [base.name for _, base in bases if base.is_interface]
                self._shells[each.name] = _Shell(
                    survey.package,
                    [*methods, *each.methods],
                    interfaces or [name for name in declaration["bases"] if name in each.bases],
                    [name for name in survey.imports if name.startswith("java.")],
                    generics[each.name],
                )
                self._write_shell(each.name)

    def _type_parameters(self, name: str) -> str:
        """Give those that a class was written with, or else as many as its users give it."""
        text = "\n".join(self._texts.values())
        if written := re.search(rf"(?:class|interface|record)\s+{name}\s*<(\w+)([^{{(]*)>", text):
            bounds_aside = re.sub(r"<[^<>]*>", "", written[2].partition("> ")[0] + ">")
            return "<{}>".format(", ".join([written[1], *re.findall(r",\s*(\w+)", bounds_aside)]))
        used = re.search(rf"(?:implements|new)\s+{name}\s*<([\w\s,]*)>", text)
        return "<{}>".format(", ".join("TUVW"[: used[1].count(",") + 1])) if used else ""

    def _mend(self, errors: tuple[CompileError, ...]) -> None:
        if shell_names := {_shell_name(e.file) for e in errors if e.file.startswith(_SHELLS)}:
            for name in sorted(shell_names):
                self._simplify_shell(name, errors)
            return
        if any(each.file not in self._texts for each in errors):
            raise GraderFault(f"javac failed: {errors[0].text}")
        by_class: dict[tuple[str, str], list[CompileError]] = {}
        for error in errors:
            by_class.setdefault((error.file, self._class_at(error)), []).append(error)
        # An error may only follow from one in a class that is used, so those are mended first.
        faulty = {name for _, name in by_class}
        roots = [key for key in by_class if not self._mentions(*key) & (faulty - {key[1]})]
        # Mending moves the rest of a file, so each file has one class mended at a time.
        for path, name in dict(roots or list(by_class)).items():
            self._mend_class(path, name, by_class[path, name])

    def _class_at(self, error: CompileError) -> str:
        """Name the top-level class of an error. An error outside any is the whole file's."""
        survey = self.surveys[error.file]
        tops = [each for each in survey.classes if not each.is_nested]
        around = [each for each in tops if each.line <= error.line <= each.last_line]
        return around[0].name if len(around) == 1 else ""

    def _mentions(self, path: str, name: str) -> set[str]:
        own = [each for each in self.surveys[path].classes if each.name == name]
        return set(own[0].mentions if own else self.surveys[path].mentions)

    def _mend_class(self, path: str, name: str, errors: list[CompileError]) -> None:
        survey, first = self.surveys[path], errors[0]
        owners = [each for each in survey.classes if not each.is_nested and name in ("", each.name)]
        reason = f"Line {first.line} of {path} does not compile: {_one_line(first.text)}"
        for lost in [each.name for each in owners] or [path]:
            self.broken.setdefault(lost, Unavailable(reason, Location(path, first.line)))
        self.lacks_library += [each for each in errors if _lacks_import(each, survey)]
        self._mends[path] += 1
        if self._mends[path] <= _MOST_MENDS and self._empty_faulty_parts(path, owners, errors):
            return
        whole_file = not name or survey.error is not None
        for each in [each for each in survey.classes if whole_file and not each.is_nested]:
            self.broken.setdefault(each.name, Unavailable(reason, Location(path, first.line)))
        if owners:
            self.replace(path, owners[0], whole_file)
        else:
            del self._texts[path], self.surveys[path]

    def _empty_faulty_parts(
        self, path: str, owners: list[JavaClass], errors: list[CompileError]
    ) -> bool:
        before, survey = self._texts[path], self.surveys[path]
        methods = [method for each in survey.classes for method in each.methods]
        faulty = [
            (method.body_start, method.body_end, UNWRITTEN)
            for method in methods
            if method.body_start >= 0
            and any(method.line <= e.line <= method.last_line for e in errors)
        ]
        if errors[0].code.endswith("premature.eof"):
            self._set_text(path, before + "}")
        elif faulty:
            self._splice(path, faulty)
        elif len(owners) == 1 and not survey.error:
            self.add_members(owners[0].name, self._unwritten_members(owners[0]))
        return self._texts[path] != before

    def _unwritten_members(self, owner: JavaClass) -> list[str]:
        inherited = [method for _, base in self.ancestors(owner) for method in base.methods]
        methods = [*owner.methods, *(each for each in inherited if not each.is_constructor)]
        written = {(each.name, *each.types) for each in methods if not each.abstract}
        owed = [each for each in inherited if (each.name, *each.types) not in written]
        declaration = self._declared.get(plain(owner.name))
        is_class = declaration is not None and declaration["kind"] == "class"
        absent = lacking(declaration, methods, False) if declaration and is_class else []
        return [copied(each) for each in owed if not each.is_constructor] + absent

    def _simplify_shell(self, name: str, errors: tuple[CompileError, ...]) -> None:
        """Give up the student's own signatures, and then the interfaces."""
        own = self._shells[name]
        if own.own:
            owed = [
                each
                for base in own.bases
                if (found := self.find(base))
                for each in found[1].methods
            ]
            own.own, own.imports = ([] if own.own == owed else owed), []
        elif own.bases:
            own.bases = []
        else:
            raise GraderFault(f"the shell of {name} does not compile: {errors[0].text}")
        self._write_shell(name)

    def _write_shell(self, name: str) -> None:
        own = self._shells[name]
        packages = {each.package for each in self.surveys.values()} - {"", own.package}
        imports = [*own.imports, *(f"{each}.*" for each in sorted(packages))]
        lines = [f"package {own.package};"] * bool(own.package)
        lines += [f"import {each};" for each in imports]
        declaration = {**self._declared[plain(name)], "name": name}
        self._set_text(
            f"{_SHELLS}{name}.java",
            " ".join([*lines, shell(declaration, own.type_parameters, own.bases, own.own)]),
        )

    def _splice(self, path: str, changes: list[tuple[int, int, str]]) -> None:
        """Replace stretches of a file, and keep every other line where it was."""
        units = self._texts[path].encode("utf-16-le", "surrogatepass")
        for start, end, new in sorted(changes, reverse=True):
            line_ends = units[2 * start : 2 * end].decode("utf-16-le", "replace").count("\n")
            inserted = (new[:-1] + "\n" * line_ends + new[-1:]).encode("utf-16-le")
            units = units[: 2 * start] + inserted + units[2 * end :]
        self._set_text(path, units.decode("utf-16-le", "surrogatepass"))

    def _set_text(self, path: str, text: str) -> None:
        self._texts[path] = text
        self.surveys |= self._compiler.survey({path: text})


def _lacks_import(error: CompileError, survey: JavaFile) -> bool:
    """javac also takes a misspelt name, as in system.out, for a package that is not there."""
    found = re.match(r"package (\S+) does not exist", error.text)
    return bool(found and any(each.startswith(f"{found[1]}.") for each in survey.imports))


def _shell_name(path: str) -> str:
    return path.removeprefix(_SHELLS).removesuffix(".java")


def _one_line(message: str) -> str:
    return "; ".join(" ".join(line.split()) for line in message.split("\n")[:3]).rstrip(".") + "."
