"""Writes the calls behind a failure as Java, in the student's own spelling."""

import json
import re
from textwrap import indent
from typing import TYPE_CHECKING, Any

from grader.contract.names import CONSTRUCTOR, TEXT, camel_case
from grader.languages.examples import ExampleWriter, changes_a_list, holds_objects, one_to_a_line
from grader.languages.facts import Call, ClassInfo, Reference
from grader.languages.java.shells import java_type

if TYPE_CHECKING:
    from grader.languages.java.project import JavaProject

_UTILITIES = ("ArrayList", "Arrays", "HashSet", "LinkedList", "Map", "TreeMap")
# What to make for a parameter of each of these types.
_COLLECTIONS = {
    **dict.fromkeys(("List", "ArrayList", "Collection", "Iterable"), "ArrayList"),
    **dict.fromkeys(("LinkedList", "Queue", "Deque"), "LinkedList"),
    **dict.fromkeys(("Set", "HashSet"), "HashSet"),
}
_PRINT = "System.out.println({});"


def write_example(
    calls: list[Call], project: "JavaProject", packages: dict[str, str] | None
) -> str:
    """Given each class's package, this writes a whole program, in the package of the first."""
    steps = _Writer(project).write(calls)
    if packages is None:
        return steps
    used = [name for name in packages if re.search(rf"\b{name}\b", steps)]
    own = packages.get(calls[-1].owner, "")
    imports = [f"java.util.{name}" for name in _UTILITIES if re.search(rf"\b{name}[.<]", steps)]
    imports += [f"{packages[name]}.{name}" for name in used if packages[name] not in ("", own)]
    lines = [f"package {own};"] * bool(own) + [f"import {each};" for each in imports]
    lines += [
        "public class Example {",
        "    public static void main(String[] args) throws Exception {",
    ]
    return "\n".join([*lines, indent(steps, " " * 8), "    }", "}"])


class _Writer(ExampleWriter):
    _project: "JavaProject"

    def _write_call(self, call: Call, is_last: bool) -> None:
        if call.method == CONSTRUCTOR and call.subject is None:
            self._lines.append(f"{self._construction(call.owner, call.arguments)};")
        elif call.method == CONSTRUCTOR and call.subject:
            self._name(call.subject)
        elif call.method == TEXT and call.subject:
            self._lines.append(_PRINT.format(self._name(call.subject)))
        else:
            self._write_method(call, is_last)

    def _caught(self, line: str) -> str:
        return f"try {{ {line} }} catch (Exception expected) {{ }}"

    def _write_method(self, call: Call, is_last: bool) -> None:
        declared = self._methods[call.owner][call.method]
        method = f"{self._target(call)}.{self._project.spelling(call.owner, call.method)}"
        written = self._project.signature(call.owner, call.method)
        arguments = self._arguments(call.owner, call.method, call.arguments)
        invocation = f"{method}({', '.join(arguments)})"
        if call.is_tally and call.shows_result:
            self._lines += [
                self._once("Map<String, Integer>", "counts", "new TreeMap<>()"),
                f"for (int i = 0; i < {call.times}; i++)",
                f'    counts.merge("" + {invocation}, 1, Integer::sum);',
                _PRINT.format("counts"),
            ]
        elif call.is_tally or changes_a_list(call):
            is_array = "asList(" not in arguments[0]
            shown = "Arrays.toString(items)" if is_array else "items.toString()"
            if call.is_tally:
                self._lines += [
                    self._once("Map<String, Integer>", "orders", "new TreeMap<>()"),
                    f"for (int i = 0; i < {call.times}; i++) {{",
                    f"    var items = {arguments[0]};",
                    f"    {method}(items);",
                    f"    orders.merge({shown}, 1, Integer::sum);",
                    "}",
                    _PRINT.format("orders"),
                ]
            else:
                making = self._once("var", "items", arguments[0])
                self._lines += [making, f"{method}(items);", _PRINT.format(shown)]
        elif (listed := self._listed_objects(call)) and is_last:
            self._lines += [f"var result = {invocation};", *_listing(*listed)]
        elif call.shows_result and not listed:
            depth = written.returns.count("[]") if written else declared["returns"].count("list[")
            shown = ["{}", "Arrays.toString({})", "Arrays.deepToString({})"][min(depth, 2)]
            self._lines.append(_PRINT.format(shown.format(invocation)))
        else:
            loop = f"for (int i = 0; i < {call.times}; i++) " if call.times > 1 else ""
            self._lines.append(f"{loop}{invocation};")

    def _once(self, kind: str, name: str, value: str) -> str:
        """Java lets a variable be declared only once."""
        is_declared = any(line.startswith(f"{kind} {name} = ") for line in self._lines)
        return f"{kind} " * (not is_declared) + f"{name} = {value};"

    def _target(self, call: Call) -> str:
        if call.subject is None or self._is_static(call):
            return self._class_name(call.owner)
        return self._name(call.subject)

    def _name(self, reference: Reference) -> str:
        if reference not in self._names:
            name = camel_case(self._new_name(reference))
            kind = self._class_name(reference.class_name)
            self._lines.append(f"{kind} {name} = {self._value(reference, '')};")
            self._names[reference] = name
        return self._names[reference]

    def write(self, calls: list[Call]) -> str:
        # An object whose methods are all static need not be made, and perhaps cannot be.
        needed = {
            call.subject
            for call in calls
            if call.method != CONSTRUCTOR and not self._is_static(call)
        }
        made_for_nothing = {call.subject for call in calls if call.method != CONSTRUCTOR} - needed
        return super().write(
            [
                each
                for each in calls
                if each.method != CONSTRUCTOR or each.subject not in made_for_nothing
            ]
        )

    def _is_static(self, call: Call) -> bool:
        info = self._project.classes.get(call.owner)
        method = info.method(call.method) if isinstance(info, ClassInfo) else None
        return bool(method and method.static)

    def _class_name(self, declared: str) -> str:
        info = self._project.classes.get(declared)
        return info.name if isinstance(info, ClassInfo) else declared

    def _construction(self, owner: str, arguments: list[Any]) -> str:
        listed = ", ".join(self._arguments(owner, CONSTRUCTOR, arguments))
        return f"new {self._class_name(owner)}({listed})"

    def _arguments(self, owner: str, method: str, values: list[Any]) -> list[str]:
        declared = self._methods.get(owner, {}).get(method)
        types = declared["types"] if declared and not declared["variadic"] else []
        written = self._project.signature(owner, method)
        theirs = written.types if written else []
        return [
            self._collection(each, "".join(theirs[n : n + 1]))
            or self._value(each, "".join(types[n : n + 1]))
            for n, each in enumerate(values)
        ]

    def _collection(self, value: Any, written: str) -> str | None:
        made = _COLLECTIONS.get(written.partition("<")[0].rpartition(".")[2])
        if not (made and isinstance(value, list | tuple)) or written.endswith("]"):
            return None
        inner = written.partition("<")[2][:-1]
        items = (self._collection(each, inner) or self._value(each, "") for each in value)
        return f"new {made}<>(Arrays.asList({', '.join(items)}))"

    def _value(self, value: Any, declared: str) -> str:
        if isinstance(value, Reference):
            if value in self._names:
                return self._names[value]
            return self._construction(value.class_name, value.made_from or [])
        if isinstance(value, list | tuple):
            return f"new {java_type(declared or _type_of(value))} {self._items(value)}"
        if isinstance(value, dict):
            parts = (self._value(each, "") for pair in value.items() for each in pair)
            return f"Map.of({', '.join(parts)})"
        is_long = type(value) is int and not -(2**31) <= value < 2**31
        return json.dumps(value) + "L" * is_long

    def _items(self, values: Any) -> str:
        items = [
            self._items(each) if isinstance(each, list) else self._value(each, "")
            for each in values
        ]
        return (
            one_to_a_line("{", items, "}") if holds_objects(values) else f"{{{', '.join(items)}}}"
        )


def _type_of(value: Any) -> str:
    if isinstance(value, list):
        return f"list[{_type_of(value[0]) if value else 'Any'}]"
    return value.class_name if isinstance(value, Reference) else "Any"


def _listing(depth: int, kind: str, getters: list[str]) -> list[str]:
    shown = _PRINT.format(' + " " + '.join(f"it.{each}()" for each in getters) or "it")
    if depth == 1:
        return [f"for ({kind} it : result)", f"    {shown}"]
    return ["for (var row : result)", f"    for ({kind} it : row)", f"        {shown}"]
