"""Writes the calls behind a failure as Python, in the student's own spelling."""

import re
from collections.abc import Mapping
from typing import Any

from grader.languages.facts import Call, ClassInfo, Reference, Unavailable
from grader.workers.names import CONSTRUCTOR, TEXT

_LONGEST_LINE = 72


def write_example(calls: list[Call], classes: Mapping[str, ClassInfo | Unavailable]) -> str:
    return "\n".join(_Writer(classes).write(_essential(calls)))


def spelling(owner: str, method: str, classes: Mapping[str, ClassInfo | Unavailable]) -> str:
    info = classes.get(owner)
    found = info.method(method) if isinstance(info, ClassInfo) else None
    return found.name if found else method


def _essential(calls: list[Call]) -> list[Call]:
    """Drop the looks taken along the way, and join each run of one call into a loop."""
    last_change = max((i for i, call in enumerate(calls) if call.method != TEXT), default=0)
    subjects = {call.subject for call in calls if call.method != CONSTRUCTOR}
    kept: list[Call] = []
    for index, call in enumerate(calls):
        is_last = index == len(calls) - 1
        if call.method == TEXT and index < last_change:
            continue
        if call.method == CONSTRUCTOR and call.subject not in subjects and not is_last:
            continue
        if kept and not call.shows_result and kept[-1][:4] == call[:4]:
            call = call._replace(times=kept.pop().times + call.times)
        kept.append(call)
    return kept


class _Writer:
    def __init__(self, classes: Mapping[str, ClassInfo | Unavailable]) -> None:
        self._classes = classes
        self._names: dict[Reference, str] = {}
        self._lines: list[str] = []

    def write(self, calls: list[Call]) -> list[str]:
        for call in calls:
            if call.subject is None:
                self._lines.append(self._invocation(call.owner, call.arguments))
                continue
            subject = self._name(call.subject)
            if call.method != CONSTRUCTOR:
                self._write_call(subject, call)
        return self._lines

    def _write_call(self, subject: str, call: Call) -> None:
        method = spelling(call.owner, call.method, self._classes)
        changes_list = not call.shows_result and [type(each) for each in call.arguments] == [list]
        if method in (TEXT, "__repr__"):
            self._lines.append(f"print({subject})")
        elif changes_list:
            self._lines.append(f"items = {self._value(call.arguments[0])}")
            self._lines += [f"{subject}.{method}(items)", "print(items)"]
        else:
            line = self._invocation(f"{subject}.{method}", call.arguments)
            line = f"print({line})" if call.shows_result else line
            loop = f"for _ in range({call.times}):\n    " if call.times > 1 else ""
            self._lines.append(loop + line)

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
        if not isinstance(value, list):
            return "..." if value is ... else repr(value)
        items = [self._value(item) for item in value]
        if len(", ".join(items)) <= _LONGEST_LINE - 20 or all(len(item) < 6 for item in items):
            return f"[{', '.join(items)}]"
        return (
            "[\n" + "".join("    " + item.replace("\n", "\n    ") + ",\n" for item in items) + "]"
        )
