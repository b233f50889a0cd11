"""The source files that go to the compiler, which the grader may edit to make them compile."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.contract.names import normalize_name
from grader.languages.java.compiler import Compiler
from grader.languages.java.naming import read_type, simple_name, write_type
from grader.languages.java.surveys import Found, JavaClass, JavaFile, JavaMethod


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Inheritance(NamedTuple):
    """What a class has from its ancestors, in terms of its own type parameters."""

    methods: list[JavaMethod]
    own_interfaces: list[str]
    # The interfaces and the superclass that are not the student's.
    other_interfaces: list[str]
    other_superclass: str


class Sources:
    def __init__(
        self,
        compiler: Compiler,
        texts: Mapping[str, str],
        surveys: Mapping[str, JavaFile],
        class_files: Mapping[str, str],
        placeholders: Sequence[str],
    ) -> None:
        self.texts = dict(texts)
        self.surveys = {path: surveys[path] for path in texts}
        self._compiler = compiler
        self._class_files = class_files
        self._placeholders = placeholders

    def find(self, name: str) -> Found | None:
        """Return the class of this name, however it is spelt."""
        found = [
            (path, owner)
            for path, survey in self.surveys.items()
            for owner in survey.classes
            if normalize_name(owner.name) == normalize_name(name)
        ]

        def unlikeliness(candidate: Found) -> tuple[bool, ...]:
            path, owner = candidate
            return path != self._class_files.get(name), owner.is_nested, owner.name != name

        return min(found, key=unlikeliness, default=None)

    def ancestors(self, owner: JavaClass) -> list[Found]:
        """Return the student's classes and interfaces that a class derives from, nearest first."""
        found: list[Found] = []
        names = list(owner.bases)
        for name in names:
            if (base := self.find(name)) and base not in found and base[1] is not owner:
                found.append(base)
                names += base[1].bases
        return found

    def inheritance(self, owner: JavaClass) -> Inheritance:
        methods: list[JavaMethod] = []
        own_interfaces, other_interfaces, other_superclass = [], [], ""
        seen = {owner.name}
        bases = _written_bases(owner, {})
        for text, is_superclass in bases:
            written = read_type(text)
            if simple_name(written) in seen:
                continue
            seen.add(simple_name(written))
            found = self.find(simple_name(written))
            if found is None:
                if is_superclass:
                    other_superclass = text
                else:
                    other_interfaces.append(text)
                continue
            base = found[1]
            given = [*map(write_type, written.arguments), *["Object"] * len(base.type_parameters)]
            arguments = dict(zip(type_variables(base.type_parameters), given, strict=False))
            if base.is_interface:
                own_interfaces.append(text)
            inherited = [method for method in base.methods if not method.is_constructor]
            methods += [_specialised(method, arguments) for method in inherited]
            bases += _written_bases(base, arguments)
        return Inheritance(methods, own_interfaces, other_interfaces, other_superclass)

    def add_members(self, name: str, members: list[str]) -> None:
        found = self.find(name)
        if found and members and not self.surveys[found[0]].error:
            path, owner = found
            self.edit(path, [Edit(owner.end - 1, owner.end - 1, " ".join(members))])

    def remove_class(self, path: str, unwanted: JavaClass) -> None:
        self.edit(path, [Edit(unwanted.start, unwanted.end, "")])

    def remove_file(self, path: str) -> None:
        del self.texts[path], self.surveys[path]

    def edit(self, path: str, edits: list[Edit]) -> None:
        """Replace stretches of a file, and keep every other line where it was."""
        units = self.texts[path].encode("utf-16-le", "surrogatepass")
        for start, end, text in sorted(edits, reverse=True):
            line_ends = units[2 * start : 2 * end].decode("utf-16-le", "replace").count("\n")
            inserted = (text[:-1] + "\n" * line_ends + text[-1:]).encode("utf-16-le")
            units = units[: 2 * start] + inserted + units[2 * end :]
        self.write(path, units.decode("utf-16-le", "surrogatepass"))

    def write(self, path: str, text: str) -> None:
        self.texts[path] = text
        self.surveys |= self._compiler.survey({path: text}, self._placeholders)


def type_variables(type_parameters: Sequence[str]) -> list[str]:
    """Return the names of type parameters, without their bounds."""
    return [read_type(parameter).name for parameter in type_parameters]


def _written_bases(owner: JavaClass, arguments: Mapping[str, str]) -> list[tuple[str, bool]]:
    """Return a class's direct bases, each with whether it is the superclass."""
    bases = [(owner.superclass, True), *((interface, False) for interface in owner.interfaces)]
    return [(_substituted(text, arguments), is_superclass) for text, is_superclass in bases if text]


def _specialised(method: JavaMethod, arguments: Mapping[str, str]) -> JavaMethod:
    hidden = type_variables(method.type_parameters)
    visible = {name: text for name, text in arguments.items() if name not in hidden}
    return replace(
        method,
        types=tuple(_substituted(text, visible) for text in method.types),
        returns=_substituted(method.returns, visible),
    )


def _substituted(text: str, arguments: Mapping[str, str]) -> str:
    return re.sub(r"[\w$.]+", lambda word: arguments.get(word[0], word[0]), text)
