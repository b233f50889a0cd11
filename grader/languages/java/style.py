"""Javadoc and layout. The compiler's survey has read both from the syntax tree."""

from collections.abc import Iterator

from grader.contract.names import says_something
from grader.contract.problems import Location
from grader.languages.facts import Definition, LayoutFault
from grader.languages.java.surveys import JavaClass, JavaFile

_LONGEST_LINE = 120


def definitions(path: str, owner: JavaClass) -> Iterator[Definition]:
    """List a class and its methods, less the overrides, which inherit their Javadoc."""
    yield Definition(owner.name, Location(path, owner.line), says_something(owner.comment))
    for method in owner.methods:
        if not method.overrides:
            name, place = f"{owner.name}.{method.name}", Location(path, method.line)
            yield Definition(name, place, says_something(method.comment))


def layout_faults(path: str, text: str, survey: JavaFile) -> Iterator[LayoutFault]:
    for fault in sorted(survey.layout, key=lambda fault: fault.line):
        yield LayoutFault(fault.kind, fault.text, Location(path, fault.line))
    for number, line in enumerate(text.split("\n"), start=1):
        if (length := len(line.rstrip())) > _LONGEST_LINE:
            words = f"a line of {length} characters, and {_LONGEST_LINE} is the most"
            yield LayoutFault("length", words, Location(path, number))
