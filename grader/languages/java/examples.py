"""Writes the calls behind a failure as Java, in the student's own spelling."""

import json
import re
from collections.abc import Mapping, Sequence
from textwrap import indent

from grader.contract.names import CONSTRUCTOR, TEXT, camel_case
from grader.contract.types import ANY, Type
from grader.languages.calls import Call, Handle, Link, link_of
from grader.languages.examples import WHOLE_ITERATION, ExampleWriter, changed_argument
from grader.languages.facts import Example
from grader.languages.java.literals import LiteralWriter
from grader.languages.java.naming import ARRAY, OBJECT, java_name, java_type, read_type, write_type
from grader.languages.java.programs import as_program
from grader.languages.java.selection import Selection
from grader.languages.java.surveys import JavaMethod
from grader.languages.project import Project

# The student's method for each declared one, by the declared class and method.
WrittenMethods = Mapping[str, Mapping[str, JavaMethod]]

_COMPARISONS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}
_PRINT = "System.out.println({});"
# The names that every example may use, and the keywords that a class is likely to be named after.
_RESERVED = {"args", "expected", "i", "it", "row", "case", "class", "switch", "package", "double"}


def write_example(
    calls: Sequence[Call],
    typed: Sequence[str],
    project: Project,
    selection: Selection,
    methods: WrittenMethods,
) -> Example:
    """Write the steps, and a whole program in the package of the class that was called last."""
    writer = _Writer(project, selection, methods)
    steps = writer.write(calls)
    if typed:
        text = json.dumps("".join(f"{line}\n" for line in typed))
        steps = f"System.setIn(new ByteArrayInputStream({text}.getBytes()));\n{steps}"
    if not (calls and writer.is_complete and writer.literals.is_complete):
        return Example(steps, None)
    paths = [project.class_files[call.owner] for call in calls if call.owner in project.class_files]
    package = selection.surveys[paths[-1]].package if paths else ""
    return Example(steps, as_program(steps, package, selection))


class _Writer(ExampleWriter):
    def __init__(self, project: Project, selection: Selection, methods: WrittenMethods) -> None:
        super().__init__(project)
        self._selection = selection
        self._methods = methods
        classes = {name: owner for name, (_, owner) in selection.used.items()}
        self.literals = LiteralWriter(classes, self._handle, self._declare, self._lines.append)
        self._variables = set(_RESERVED)
        self._used: set[Link | None] = set()
        self._iterators: set[Link | None] = set()

    def write(self, calls: Sequence[Call]) -> str:
        self._iterators = {call.subject for call in calls if call.name == "__next__"}
        # An object whose methods are all static need not be made, and perhaps cannot be.
        uses = [call for call in calls if call.method != CONSTRUCTOR]
        self._used = {call.subject for call in uses if not self._is_static(call)}
        unneeded = {call.subject for call in uses} - self._used - {None}
        for call in calls:
            given = [*call.arguments, *call.keywords.values()]
            given += [item for value in given if type(value) in (list, tuple) for item in value]
            self._used.update(link_of(value) for value in given if isinstance(value, Handle))
        return super().write(
            [call for call in calls if call.method != CONSTRUCTOR or call.subject not in unneeded]
        )

    def _caught(self, line: str) -> str:
        return f"try {{ {line} }} catch (Exception expected) {{ }}"

    def _loop(self, times: int, line: str) -> str:
        return f"for (int i = 0; i < {times}; i++) {line}"

    def _write_call(self, call: Call, is_last: bool) -> None:
        self.literals.begin_call()
        if call.method == CONSTRUCTOR and call.subject:
            self._name(call.subject)
        elif call.method == CONSTRUCTOR:
            self._lines.append(f"{self._construction(call)};")
        elif self._is_own_iterator(call):
            return
        elif call.action == "operator" and call.name == WHOLE_ITERATION:
            self._write_iteration(call)
        elif call.ended_iteration and call.subject:
            self._lines.append(_PRINT.format(f"{self._name(call.subject)}.hasNext()"))
        elif call.is_tally:
            self._write_tally(call)
        elif listed := self._listed_objects(call):
            self._write_listing(call, listed, is_last)
        elif (place := changed_argument(call, is_last)) is not None:
            self._write_change(call, place)
        else:
            self._write_statement(call, self._expression(call))

    def _write_statement(self, call: Call, expression: str) -> None:
        """Write a call as often as it was made, and keep or print what it returns."""
        result = call.result
        is_kept = result is not None and result in self._used and result not in self._names
        statement = f"{expression};"
        returns = self._return_type(call)
        if call.shows_result and not is_kept and returns.name != "void":
            statement = _PRINT.format(_as_text(expression, returns))
        repeats = call.times - 1 if is_kept else call.times
        if repeats > 1:
            self._lines.append(self._loop(repeats, statement))
        elif repeats == 1:
            self._lines.append(statement)
        if result and is_kept:
            self._names[result] = self._declare("var", self._new_name(result), expression)

    def _write_iteration(self, call: Call) -> None:
        """Write a loop that prints each item. The class need not be an Iterable."""
        start = call.replace(action="declared", name="", method="__iter__")
        target, written = self._target(call), self._written(start)
        is_iterator = call.subject in self._iterators
        source = target if is_iterator else f"{target}.{written.name if written else 'iterator'}()"
        self._lines.append(f"for (var it = {source}; it.hasNext(); ) {_PRINT.format('it.next()')}")

    def _write_change(self, call: Call, place: int) -> None:
        """Write a call, and print the argument that it is there to change."""
        self._target(call)
        java, value = self._argument(call, place)
        is_variable = value in self._variables
        items = value if is_variable else self._declare(write_type(java), "items", value)
        self._write_statement(call, self._expression(call, {place: items}))
        if not call.was_refused:
            self._lines.append(_PRINT.format(_as_text(items, java)))

    def _write_tally(self, call: Call) -> None:
        if call.shows_result:
            outcome = _as_text(self._expression(call), self._return_type(call))
            name, body = "counts", []
        else:
            java, value = self._argument(call, 0)
            items = self._new_variable("items")
            name, outcome = "orders", _as_text(items, java)
            body = [f"{write_type(java)} {items} = {value};"]
            body.append(f"{self._expression(call, {0: items})};")
        counts = self._declare("Map<String, Integer>", name, "new TreeMap<>()")
        body.append(f'{counts}.merge("" + {outcome}, 1, Integer::sum);')
        self._lines.append(f"for (int i = 0; i < {call.times}; i++) {{")
        self._lines += [*(indent(line, "    ") for line in body), "}", _PRINT.format(counts)]

    def _write_listing(self, call: Call, listed: tuple[int, str, list[str]], is_last: bool) -> None:
        """Write a call that returns a list or rows of objects. The last call prints them."""
        expression = self._expression(call)
        if not is_last:
            self._write_statement(call.replace(shows_result=False), expression)
            return
        if call.times > 1:
            self._lines.append(f"for (int i = 1; i < {call.times}; i++) {expression};")
        depth, owner, getters = listed
        result = self._declare("var", "result", expression)
        loops = [f"for ({self._class_name(owner)} it : {result if depth == 1 else 'row'})"]
        if depth > 1:
            loops.insert(0, f"for (var row : {result})")
        shown = _PRINT.format(' + " " + '.join(f"it.{getter}()" for getter in getters) or "it")
        self._lines += ["    " * level + line for level, line in enumerate([*loops, shown])]

    def _expression(self, call: Call, variables: Mapping[int, str] | None = None) -> str:
        """Write a call. `variables` hold some of its arguments, by their place."""
        target = self._target(call)
        name = call.name or call.method
        if name in (TEXT, "__repr__") and call.subject:
            return target if call.shows_result else f"{target}.toString()"
        arguments = self._arguments(call, variables or {})
        written = self._written(call)
        if name in _COMPARISONS and not written:
            return f"{target}.compareTo({arguments}) {_COMPARISONS[name]} 0"
        if call.action in ("get", "set") and not self._is_method(name):
            return f"{target}.{name} = {arguments}" if arguments else f"{target}.{name}"
        if name in ("__call__", "__setitem__") and not written:
            # The name of the method that the worker chose for it is not known here.
            self.is_complete = False
        if call.action in ("declared", "operator"):
            name = written.name if written else java_name(name)
        return f"{target}.{name}({arguments})"

    def _arguments(self, call: Call, variables: Mapping[int, str]) -> str:
        places = range(len(call.arguments) + len(call.keywords))
        return ", ".join(variables.get(place) or self._argument(call, place)[1] for place in places)

    def _argument(self, call: Call, place: int) -> tuple[Type, str]:
        """Return the Java type of an argument, and the argument as Java."""
        values = [*call.arguments, *call.keywords.values()]
        written, declared = self._written(call), self._declared(call.owner, call.method)
        java = OBJECT
        if written and len(written.types) == len(values):
            java = read_type(written.types[place])
            if java.name == ARRAY and isinstance(values[place], int | float | Handle):
                # The one value of a varargs parameter.
                java = java.argument(0)
        elif declared and not declared.is_variadic and place < len(declared.types):
            java = java_type(declared.types[place])
        value = values[place]
        return self.literals.concrete_type(value, java), self.literals.write(value, java)

    def _return_type(self, call: Call) -> Type:
        if written := self._written(call):
            return read_type(written.returns)
        declared = self._declared(call.owner, call.method)
        return java_type(declared.returns if declared and call.action == "declared" else ANY)

    def _written(self, call: Call) -> JavaMethod | None:
        if call.action == "declared":
            return self._methods.get(call.owner, {}).get(call.method)
        _, owner = self._selection.used.get(call.owner, ("", None))
        named = (
            [method for method in owner.all_methods if method.name == call.name] if owner else []
        )
        return named[0] if named else None

    def _is_method(self, name: str) -> bool:
        """Return whether what the worker found for an attribute is a getter or a setter."""
        classes = [owner for _, owner in self._selection.used.values()]
        is_written = any(method.name == name for owner in classes for method in owner.all_methods)
        return is_written or bool(re.match(r"(get|is|set)[A-Z]", name))

    def _is_own_iterator(self, call: Call) -> bool:
        """Return whether a call asks an iterator for itself, which Java has no method for."""
        is_iteration = (call.name or call.method) == "__iter__"
        return is_iteration and call.result is call.subject and not self._written(call)

    def _is_static(self, call: Call) -> bool:
        written = self._written(call)
        return written is not None and written.static

    def _target(self, call: Call) -> str:
        if self._is_static(call):
            return self._class_name(call.owner)
        if call.subject:
            return self._name(call.subject)
        # A function may be written as a method of an object that needs nothing to be made.
        owner = self._class_name(call.owner)
        return f"new {owner}()" if self._written(call) else owner

    def _class_name(self, declared: str) -> str:
        chosen = self._selection.chosen.get(declared)
        return chosen[1].name if chosen else declared

    def _name(self, link: Link) -> str:
        """Return an object's variable. It is declared first, if it has not been."""
        if link not in self._names:
            value = self._object(link)
            kind = self._class_name(link.class_name)
            self._names[link] = self._declare(kind, self._new_name(link), value)
        return self._names[link]

    def _handle(self, handle: Handle) -> str:
        link = link_of(handle)
        return self._names.get(link) or self._object(link)

    def _object(self, link: Link) -> str:
        if link.made_by:
            return self._construction(link.made_by)
        if link.member:
            return self.literals.enum_constant(link.class_name, link.member)
        # It came inside an answer, or from a call that is not in the example.
        self.is_complete = False
        return f"new {self._class_name(link.class_name)}(...)"

    def _construction(self, call: Call) -> str:
        return f"new {self._class_name(call.owner)}({self._arguments(call, {})})"

    def _declare(self, kind: str, name: str, value: str) -> str:
        variable = self._new_variable(name)
        self._lines.append(f"{kind} {variable} = {value};")
        return variable

    def _new_variable(self, wanted: str) -> str:
        """Return a name that no variable has yet."""
        base = name = camel_case(wanted)
        number = 1
        while name in self._variables:
            number += 1
            name = f"{base}{number}"
        self._variables.add(name)
        return name


def _as_text(expression: str, java: Type) -> str:
    """Wrap an expression so that an array prints its items."""
    if java.name != ARRAY:
        return expression
    method = "deepToString" if java.argument(0).name == ARRAY else "toString"
    return f"Arrays.{method}({expression})"
