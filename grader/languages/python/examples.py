"""Writes the calls behind a failure as Python, in the student's own spelling."""

import builtins
import keyword
import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from textwrap import indent

from grader.contract.actions import ARITHMETIC, OPERATORS
from grader.contract.names import CONSTRUCTOR, TEXT
from grader.contract.notebooks import is_notebook
from grader.languages.calls import Call, Handle, Link, link_of
from grader.languages.examples import WHOLE_ITERATION, ExampleWriter, changed_argument
from grader.languages.facts import Example
from grader.languages.project import Project
from grader.languages.python.files import PythonFiles
from grader.languages.python.literals import LiteralWriter

_IN_PLACE = {f"__i{name}__" for name in ARITHMETIC}


def write_example(
    calls: Sequence[Call], typed: Sequence[str], project: Project, files: PythonFiles
) -> Example:
    """The whole program starts with the imports that it needs in the submission's top folder."""
    writer = _Writer(project, files)
    steps = writer.write(calls)
    if typed:
        steps = f"# When it asks, type: {', '.join(map(repr, typed))}\n{steps}"
    if not (writer.is_complete and writer.literals.is_complete):
        return Example(steps, None)
    imports = [*sorted(writer.literals.imports), *_own_imports(steps, project, files)]
    return Example(steps, "\n".join([*imports, steps]))


def _own_imports(steps: str, project: Project, files: PythonFiles) -> list[str]:
    """Return the lines that import the student's classes and modules that the steps use."""
    wanted: list[tuple[str, str, str | None]] = []
    for name, (path, survey) in files.classes.items():
        if survey.is_module:
            wanted.append((_module_alias(path), path, None))
        elif name not in project.unavailable_classes():
            wanted.append((name, path, survey.name))
    wanted += [(name.rpartition(".")[2], path, None) for name, path in files.modules.items()]
    roots, imports = [], []
    for alias, path, member in wanted:
        if not re.search(rf"(?<![\w.]){re.escape(alias)}[(.]", steps):
            continue
        if is_notebook(path):
            # The lines are pasted into the notebook itself.
            imports.append(_import_line(f"__main__.{member}" if member else "__main__", alias))
        else:
            root, module = files.import_path(path)
            roots.append(root)
            imports.append(_import_line(f"{module}.{member}" if member else module, alias))
    paths = [f"sys.path.insert(0, {root!r})" for root in dict.fromkeys(roots) if root]
    return list(dict.fromkeys([*(["import sys"] if paths else []), *paths, *imports]))


def _import_line(dotted: str, alias: str) -> str:
    package, _, name = dotted.rpartition(".")
    if not all(part.isidentifier() for part in dotted.split(".")):
        # As for lab (1).py.
        if package and name.isidentifier():
            return f"{alias} = __import__({package!r}).{name}"
        return f"{alias} = __import__({dotted!r})"
    line = f"from {package} import {name}" if package else f"import {name}"
    return line if name == alias else f"{line} as {alias}"


def _module_alias(path: str) -> str:
    return re.sub(r"\W+|^(?=\d)", "_", PurePosixPath(path).stem)


class _Writer(ExampleWriter):
    def __init__(self, project: Project, files: PythonFiles) -> None:
        super().__init__(project)
        self._files = files
        minds_identity = any(survey.compares_identity for survey in files.surveys.values())
        self.literals = LiteralWriter(self._handle, minds_identity)
        self._taken = {name.rpartition(".")[2] for name in files.modules}
        self._taken |= {
            _module_alias(path) for path, found in files.classes.values() if found.is_module
        }
        self._used: set[Link | None] = set()
        # The exception that the latest call raised.
        self._raised: Link | None = None
        # Whether the last call returned.
        self._ends_well = True

    def write(self, calls: Sequence[Call]) -> str:
        self._ends_well = not (calls and calls[-1].was_refused)
        self._used = {call.subject for call in calls}
        for call in calls:
            given = [*call.arguments, *call.keywords.values()]
            given += [item for value in given if type(value) in (list, tuple) for item in value]
            self._used.update(link_of(value) for value in given if isinstance(value, Handle))
        return super().write(calls)

    def _caught(self, line: str) -> str:
        handler = "except BaseException:\n    pass"
        if self._raised and self._raised in self._used:
            handler = (
                f"except BaseException as raised:\n    {self._add_name(self._raised)} = raised"
            )
        return f"try:\n{indent(line, '    ')}\n{handler}"

    def _loop(self, times: int, line: str) -> str:
        return f"for i in range({times}):\n    {line}"

    def _write_call(self, call: Call, is_last: bool) -> None:
        self._raised = call.result if call.was_refused else None
        if call.name == "__iter__" and call.result is call.subject and not is_last:
            return
        if call.action == "declared" and call.method == CONSTRUCTOR:
            if call.subject:
                self._name(call.subject)
            else:
                self._lines.append(f"{call.owner}({self._arguments(call)})")
        elif call.is_tally:
            self._write_tally(call)
        elif listed := self._listed_objects(call):
            self._lines.append(f"result = {self._expression(call)}")
            if is_last:
                self._lines += _listing(listed[0], listed[2])
        elif (place := changed_argument(call, is_last and self._ends_well)) is not None:
            self._lines.append(f"items = {self.literals.write(call.arguments[place])}")
            self._write_statement(call, self._expression(call, items_at=place), is_last)
            if not call.was_refused:
                self._lines.append("print(items)")
        else:
            self._write_statement(call, self._expression(call), is_last)

    def _write_statement(self, call: Call, expression: str, is_last: bool) -> None:
        result = None if call.was_refused else call.result
        is_statement = call.action in ("set", "delete") or call.name in (
            "__setitem__",
            "__delitem__",
        )
        if call.action == "operator" and call.name in _IN_PLACE:
            is_statement = True
            if result and call.subject in self._names:
                self._names[result] = self._names[call.subject]
        if result and result in self._used and not (is_statement or self._is_named(result)):
            expression = f"{self._add_name(result)} = {expression}"
        elif call.shows_result and not is_statement and (is_last or not result):
            expression = f"print({expression})"
        if call.times > 1:
            expression = f"for _ in range({call.times}):\n{indent(expression, '    ')}"
        self._lines.append(expression)

    def _write_tally(self, call: Call) -> None:
        self.literals.imports.add("from collections import Counter")
        if call.shows_result:
            outcome = f"str({self._expression(call)})"
            self._lines.append(f"print(Counter({outcome} for _ in range({call.times})))")
            return
        expression = self._expression(call, items_at=0)
        self._lines += [
            "orders = Counter()",
            f"for _ in range({call.times}):",
            f"    items = {self.literals.write(call.arguments[0])}",
            f"    {expression}",
            "    orders[tuple(items)] += 1",
            "print(orders)",
        ]

    def _expression(self, call: Call, items_at: int | None = None) -> str:
        """Write a call. The argument at `items_at` is in the variable `items`."""
        subject = self._name(call.subject) if call.subject else self._holder(call.owner)
        name = call.name or self._project.spelling(call.owner, call.method)
        if call.action == "declared" and name in (TEXT, "__repr__"):
            return subject
        if call.action in ("get", "delete"):
            return f"{subject}.{name}" if call.action == "get" else f"del {subject}.{name}"
        if call.action == "operator" and name == WHOLE_ITERATION:
            return f"list({subject})"
        arguments = self._argument_list(call, items_at)
        if call.action == "set":
            return f"{subject}.{name} = {arguments[0]}"
        if call.action != "operator" and name != "__len__":
            return f"{subject}.{name}({', '.join(arguments)})"
        if "copy." in OPERATORS[name]:
            self.literals.imports.add("import copy")
        parts = [subject, *arguments]
        return OPERATORS[name].format(*parts, all=", ".join(parts), rest=", ".join(arguments))

    def _arguments(self, call: Call) -> str:
        return ", ".join(self._argument_list(call))

    def _argument_list(self, call: Call, items_at: int | None = None) -> list[str]:
        write = self.literals.write
        by_position = [
            "items" if place == items_at else write(value)
            for place, value in enumerate(call.arguments)
        ]
        return [*by_position, *(f"{name}={write(value)}" for name, value in call.keywords.items())]

    def _holder(self, owner: str) -> str:
        """Name the module, or the class, that a declared function is found in."""
        path, survey = self._files.classes.get(owner, ("", None))
        return _module_alias(path) if survey and survey.is_module else owner

    def _is_named(self, link: Link) -> bool:
        return link in self._names or link.path is not None

    def _name(self, link: Link) -> str:
        """Return an object's name. A declared one is made first, if it has not been."""
        if link.path:
            packages = [
                name.rpartition(".")[0]
                for name in self._files.modules
                if f"{link.path}.".startswith(f"{name}.")
            ]
            return link.path.removeprefix(f"{max(packages, default='')}.")
        if link not in self._names:
            value = self._construction(link)
            self._lines.append(f"{self._add_name(link)} = {value}")
        return self._names[link]

    def _add_name(self, link: Link) -> str:
        name = self._new_name(link)
        if not name.isidentifier():
            name = f"result_{len(self._names) + 1}"
        while (
            name in self._taken
            or name in ("items", "i")
            or keyword.iskeyword(name)
            or name in vars(builtins)
        ):
            name = f"my_{name}"
        self._taken.add(name)
        self._names[link] = name
        return name

    def _handle(self, handle: Handle) -> str:
        link = link_of(handle)
        return self._name(link) if self._is_named(link) else self._construction(link)

    def _construction(self, link: Link) -> str:
        if link.made_by:
            return f"{link.class_name}({self._arguments(link.made_by)})"
        # It came inside an answer, or from a call that is not in the example.
        self.is_complete = False
        return f"{link.class_name}.{link.member}" if link.member else f"{link.class_name}(...)"


def _listing(depth: int, getters: list[str]) -> list[str]:
    loops = ["for row in result:", "    for it in row:"] if depth > 1 else ["for it in result:"]
    shown = ", ".join(f"it.{getter}()" for getter in getters) or "it"
    return [*loops, "    " * len(loops) + f"print({shown})"]
