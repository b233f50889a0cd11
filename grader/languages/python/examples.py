"""Writes the calls behind a failure as Python, in the student's own spelling."""

import re
from collections.abc import Mapping
from typing import Any

from grader.languages.facts import Call, ClassInfo, Reference, Unavailable
from grader.languages.python.project import PythonProject
from grader.workers.names import CONSTRUCTOR, TEXT


def write_example(calls: list[Call], project: PythonProject, runnable: bool) -> str:
    """A runnable example starts with the imports that it needs in the submission's top folder."""
    lines = "\n".join(_Writer(project).write(_essential(calls)))
    return "\n".join([*_imports(lines, project), lines]) if runnable else lines


def _imports(lines: str, project: PythonProject) -> list[str]:
    roots, imports = [], ["from collections import Counter"] if "Counter(" in lines else []
    for name, path in project.homes.items():
        info = project.classes[name]
        if isinstance(info, ClassInfo) and re.search(rf"\b{name}\(", lines):
            root, module = _module_of(path, project)
            written = info.description.name
            imports.append(f"from {module} import {written}" + f" as {name}" * (written != name))
            roots.append(root)
    paths = [f"sys.path.insert(0, {root!r})" for root in dict.fromkeys(roots) if root]
    return ["import sys"] * bool(paths) + paths + imports


def _module_of(path: str, project: PythonProject) -> tuple[str, str]:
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


def spelling(owner: str, method: str, classes: Mapping[str, ClassInfo | Unavailable]) -> str:
    info = classes.get(owner)
    found = info.method(method) if isinstance(info, ClassInfo) else None
    return found.name if found else method


def _essential(calls: list[Call]) -> list[Call]:
    """Drop the looks taken along the way, and join each run of one call into a loop."""
    last_change = max((i for i, call in enumerate(calls) if not _is_look(call)), default=0)
    subjects = {call.subject for call in calls if call.method != CONSTRUCTOR}
    kept: list[Call] = []
    for index, call in enumerate(calls):
        is_last = index == len(calls) - 1
        if _is_look(call) and index < last_change:
            continue
        if call.method == CONSTRUCTOR and call.subject not in subjects and not is_last:
            continue
        if kept and not (call.shows_result or call.arguments) and kept[-1][:4] == call[:4]:
            call = call._replace(times=kept.pop().times + call.times)
        kept.append(call)
    return kept


def _is_look(call: Call) -> bool:
    return call.shows_result and not call.arguments


class _Writer:
    def __init__(self, project: PythonProject) -> None:
        self._classes = project.classes
        self._methods = {each["name"]: each["methods"] for each in project.declarations}
        self._minds_identity = any(each.compares_identity for each in project.surveys.values())
        self._names: dict[Reference, str] = {}
        self._lines: list[str] = []

    def write(self, calls: list[Call]) -> list[str]:
        for call in calls:
            if call.subject is None:
                self._lines.append(self._invocation(call.owner, call.arguments))
                continue
            subject = self._name(call.subject)
            if call.method != CONSTRUCTOR:
                self._write_call(subject, call, is_last=call is calls[-1])
        return self._lines

    def _write_call(self, subject: str, call: Call, is_last: bool) -> None:
        method = spelling(call.owner, call.method, self._classes)
        takes_list = [type(each) for each in call.arguments] == [list]
        changes_list = takes_list and not (call.shows_result or _holds_objects(call.arguments[0]))
        if method in (TEXT, "__repr__"):
            self._lines.append(f"print({subject})")
        elif call.is_tally:
            self._lines += [
                "orders = Counter()",
                f"for _ in range({call.times}):",
                f"    items = {self._value(call.arguments[0])}",
                f"    {subject}.{method}(items)",
                "    orders[tuple(items)] += 1",
                "print(orders)",
            ]
        elif shown := self._listing(call):
            self._lines.append(
                f"result = {self._invocation(f'{subject}.{method}', call.arguments)}"
            )
            self._lines += shown if is_last else []
        elif changes_list:
            self._lines.append(f"items = {self._value(call.arguments[0])}")
            self._lines += [f"{subject}.{method}(items)", "print(items)"]
        else:
            line = self._invocation(f"{subject}.{method}", call.arguments)
            line = f"print({line})" if call.shows_result else line
            loop = f"for _ in range({call.times}):\n    " if call.times > 1 else ""
            self._lines.append(loop + line)

    def _listing(self, call: Call) -> list[str]:
        """Print a list, or rows, of a declared class's objects by their getters."""
        (returns,) = (
            each["returns"] for each in self._methods[call.owner] if each["name"] == call.method
        )
        found = re.fullmatch(r"(list\[)?list\[(?:\w+\.)*(\w+)\]+", returns)
        if not found or found[2] not in self._methods:
            return []
        getters = [
            f"it.{spelling(found[2], each['name'], self._classes)}()"
            for each in self._methods[found[2]]
            if each["returns"] == "int" and not each["parameters"]
        ]
        loops = ["for row in result:", "    for it in row:"] if found[1] else ["for it in result:"]
        return [*loops, "    " * len(loops) + f"print({', '.join(getters)})"]

    def _name(self, reference: Reference) -> str:
        if reference not in self._names:
            base = re.sub(
                r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", reference.class_name
            )
            twins = sum(each.class_name == reference.class_name for each in self._names)
            name = base.lower() + (f"_{twins + 1}" if twins else "")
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
        if not _holds_objects(value):
            return f"[{', '.join(items)}]"
        return (
            "[\n" + "".join("    " + item.replace("\n", "\n    ") + ",\n" for item in items) + "]"
        )


def _holds_objects(items: list[Any]) -> bool:
    return any(isinstance(item, Reference | list) for item in items)
