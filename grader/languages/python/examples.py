"""Writes the calls behind a failure as Python, in the student's own spelling."""

import re
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any

from grader.contract.names import CONSTRUCTOR, TEXT
from grader.languages.examples import ExampleWriter, changes_a_list, holds_objects, one_to_a_line
from grader.languages.facts import Call, ClassInfo, Reference

if TYPE_CHECKING:
    from grader.languages.python.project import PythonProject


def write_example(calls: list[Call], project: "PythonProject", runnable: bool) -> str:
    """A runnable example starts with the imports that it needs in the submission's top folder."""
    lines = _Writer(project).write(calls)
    return "\n".join([*_imports(lines, project), lines]) if runnable else lines


def _imports(lines: str, project: "PythonProject") -> list[str]:
    roots, imports = [], ["from collections import Counter"] if "Counter(" in lines else []
    for name, path in project.homes.items():
        info = project.classes[name]
        root, module = _module_of(path, project)
        package, _, stem = module.rpartition(".")
        if name in _modules_in(project) and re.search(rf"\b{re.escape(stem)}\.", lines):
            imports.append(f"from {package} " * bool(package) + f"import {stem}")
            roots.append(root)
        elif isinstance(info, ClassInfo) and re.search(rf"\b{name}[(.]", lines):
            written = info.name
            imports.append(f"from {module} import {written}" + f" as {name}" * (written != name))
            roots.append(root)
    paths = [f"sys.path.insert(0, {root!r})" for root in dict.fromkeys(roots) if root]
    return ["import sys"] * bool(paths) + paths + imports


def _modules_in(project: "PythonProject") -> set[str]:
    homes = [project.surveys[path] for path in project.homes.values()]
    return {each.name for survey in homes for each in survey.classes if each.is_module}


def _module_of(path: str, project: "PythonProject") -> tuple[str, str]:
    """Split a path into the folder to import from, and the module's dotted name there."""
    parts = path.removesuffix(".py").split("/")
    for depth, folder in enumerate(parts[:-1]):
        inside = "/".join(parts[: depth + 1]) + "/"
        if folder.isidentifier() and any(
            name.startswith(f"{folder}.")
            or (survey.has_relative_import and "/" not in other[len(inside) :])
            for other, survey in project.surveys.items()
            if other.startswith(inside)
            for name in survey.imports
        ):
            return "/".join(parts[:depth]), ".".join(parts[depth:])
    return "/".join(parts[:-1]), parts[-1]


class _Writer(ExampleWriter):
    def __init__(self, project: "PythonProject") -> None:
        super().__init__(project)
        self._modules = _modules_in(project)
        self._minds_identity = any(each.compares_identity for each in project.surveys.values())

    def _write_call(self, call: Call, is_last: bool) -> None:
        if call.method != CONSTRUCTOR:
            subject = self._name(call.subject) if call.subject else self._holder(call.owner)
            self._write_method(subject, call, is_last)
        elif call.subject:
            self._name(call.subject)
        else:
            self._lines.append(self._invocation(call.owner, call.arguments))

    def _holder(self, owner: str) -> str:
        """Name the module, or the class, that a function is found in."""
        path = self._project.homes.get(owner, "")
        return PurePosixPath(path).stem if owner in self._modules else owner

    def _caught(self, line: str) -> str:
        return f"try:\n    {line}\nexcept BaseException:\n    pass"

    def _write_method(self, subject: str, call: Call, is_last: bool) -> None:
        method = self._project.spelling(call.owner, call.method)
        invocation = self._invocation(f"{subject}.{method}", call.arguments)
        if method == "__len__":
            invocation = f"len({subject})"
        if method in (TEXT, "__repr__"):
            self._lines.append(f"print({subject})")
        elif call.is_tally and call.shows_result:
            self._lines.append(f"print(Counter(str({invocation}) for _ in range({call.times})))")
        elif call.is_tally:
            self._lines += [
                "orders = Counter()",
                f"for _ in range({call.times}):",
                f"    items = {self._value(call.arguments[0])}",
                f"    {subject}.{method}(items)",
                "    orders[tuple(items)] += 1",
                "print(orders)",
            ]
        elif listed := self._listed_objects(call):
            self._lines.append(f"result = {invocation}")
            self._lines += _listing(listed[0], listed[2]) if is_last else []
        elif changes_a_list(call):
            self._lines.append(f"items = {self._value(call.arguments[0])}")
            self._lines += [f"{subject}.{method}(items)", "print(items)"]
        else:
            loop = f"for _ in range({call.times}):\n    " if call.times > 1 else ""
            self._lines.append(loop + (f"print({invocation})" if call.shows_result else invocation))

    def _name(self, reference: Reference) -> str:
        if reference not in self._names:
            name = self._new_name(reference)
            self._lines.append(f"{name} = {self._value(reference)}")
            self._names[reference] = name
        return self._names[reference]

    def _invocation(self, function: str, arguments: list[Any]) -> str:
        return f"{function}({', '.join(map(self._value, arguments))})"

    def _value(self, value: Any) -> str:
        if isinstance(value, Reference):
            if value in self._names:
                return self._names[value]
            made_from = [...] if value.made_from is None else value.made_from
            return self._invocation(value.class_name, made_from)
        if self._minds_identity and type(value) is int and not -5 <= value <= 256:
            # Equal literals in one file are one object, which would hide a wrong use of `is`.
            return f'int("{value}")'
        if not isinstance(value, list):
            return "..." if value is ... else repr(value)
        if len(value) > 9 and value == list(range(len(value))):
            return f"list(range({len(value)}))"
        items = [self._value(item) for item in value]
        return one_to_a_line("[", items, "]") if holds_objects(value) else f"[{', '.join(items)}]"


def _listing(depth: int, getters: list[str]) -> list[str]:
    loops = ["for row in result:", "    for it in row:"] if depth > 1 else ["for it in result:"]
    shown = ", ".join(f"it.{each}()" for each in getters) or "it"
    return [*loops, "    " * len(loops) + f"print({shown})"]
