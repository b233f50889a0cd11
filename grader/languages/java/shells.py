"""Writes a shell: a class with no working code, in place of one that is missing or cannot compile.

The student's other classes compile against it, and a stand-in answers for its methods.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from grader.contract.declarations import Declaration, Method
from grader.contract.names import CONSTRUCTOR, normalize_name
from grader.languages.java.naming import java_name, java_names, java_type, write_type
from grader.languages.java.sources import type_variables
from grader.languages.java.surveys import JavaMethod

UNWRITTEN = "{ throw new UnsupportedOperationException(); }"
# The heading is on the first line and each borrowed method on its own, so an error names one.
_FIRST_METHOD_LINE = 2


@dataclass(frozen=True)
class Shell:
    declaration: Declaration
    name: str
    package: str
    imports: tuple[str, ...] = ()
    type_parameters: tuple[str, ...] = ()
    own_interfaces: tuple[str, ...] = ()
    # The superclass and the interfaces that are not the student's.
    other_superclass: str = ""
    other_interfaces: tuple[str, ...] = ()
    # Signatures of the student's, which their other classes may rely on.
    borrowed: tuple[JavaMethod, ...] = ()

    def source(self, other_packages: Iterable[str]) -> str:
        preamble = [f"package {self.package};"] if self.package else []
        preamble += [*self.imports, *(f"import {package}.*;" for package in other_packages)]
        if self.declaration.kind == "exception":
            return " ".join([*preamble, _exception(self.name)])
        is_interface = self.declaration.kind == "interface"
        members = [copied(method, is_interface) for method in self.borrowed]
        members += missing_members(self.declaration, self.name, self.borrowed)
        return "\n".join([" ".join([*preamble, self._heading(), "{"]), *members, "}"])

    def simplified(self, error_lines: Collection[int]) -> "Shell | None":
        """Return a shell with less of the student's code in it, or None if this one has none."""
        kept = tuple(
            method
            for line, method in enumerate(self.borrowed, _FIRST_METHOD_LINE)
            if line not in error_lines
        )
        simpler = [
            replace(self, borrowed=kept),
            replace(self, other_superclass=""),
            replace(self, other_interfaces=()),
            replace(self, type_parameters=tuple(type_variables(self.type_parameters))),
            replace(self, own_interfaces=()),
            replace(self, imports=()),
            replace(self, borrowed=()),
        ]
        return next((shell for shell in simpler if shell != self), None)

    def _heading(self) -> str:
        is_interface = self.declaration.kind == "interface"
        words = ["public", "interface" if is_interface else "class", self.name]
        words += _angled(self.type_parameters)
        if self.other_superclass:
            words += ["extends", self.other_superclass]
        if interfaces := (*self.own_interfaces, *self.other_interfaces):
            words += ["extends" if is_interface else "implements", ", ".join(interfaces)]
        return " ".join(words)


def borrowable(methods: Iterable[JavaMethod]) -> tuple[JavaMethod, ...]:
    """Return the methods that other classes can call. Of two with one signature, the later wins."""
    return tuple({method.signature: method for method in methods if not method.private}.values())


def missing_members(
    declaration: Declaration, class_name: str, written: Sequence[JavaMethod]
) -> list[str]:
    """Write each declared method that is not among those written."""
    spelt = {normalize_name(method.name) for method in written if not method.is_constructor}
    members = []
    for method in declaration.methods:
        if method.name == CONSTRUCTOR:
            if not any(method.is_constructor for method in written):
                members.append(f"public {class_name}({_parameters(method)}) {{}}")
        elif spelt.isdisjoint(map(normalize_name, java_names(method))):
            modifiers = "public static" if declaration.kind == "module" else "public"
            returns = write_type(java_type(method.returns))
            body = ";" if declaration.kind == "interface" else UNWRITTEN
            signature = f"{java_name(method.name)}({_parameters(method)})"
            members.append(f"{modifiers} {returns} {signature} {body}")
    return members


def copied(method: JavaMethod, in_interface: bool = False) -> str:
    """Write a method with the student's signature and no working code, on one line."""
    pairs = zip(method.types, method.parameters, strict=True)
    parameters = ", ".join(f"{kind} {name}" for kind, name in pairs)
    words = ["public"]
    if method.static:
        words.append("static")
    elif in_interface and not method.abstract:
        words.append("default")
    words += [*_angled(method.type_parameters), method.returns, f"{method.name}({parameters})"]
    if method.throws:
        words += ["throws", ", ".join(method.throws)]
    if method.is_constructor:
        words.append("{}")
    else:
        words.append(";" if in_interface and method.abstract else UNWRITTEN)
    return " ".join(words).replace("\n", " ")


def _parameters(method: Method) -> str:
    if method.is_variadic:
        return ""
    pairs = zip(method.types, method.parameters, strict=True)
    return ", ".join(f"{write_type(java_type(kind))} _{name}" for kind, name in pairs)


def _angled(type_parameters: Sequence[str]) -> list[str]:
    return [f"<{', '.join(type_parameters)}>"] if type_parameters else []


def _exception(name: str) -> str:
    constructors = f"public {name}() {{}} public {name}(String text) {{ super(text); }}"
    return f"public class {name} extends RuntimeException {{ {constructors} }}"
