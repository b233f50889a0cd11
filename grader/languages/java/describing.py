"""Describes a Java class as the checks see any class."""

from typing import Any

from grader.contract.names import CONSTRUCTOR, plain
from grader.languages.java.shells import java_name
from grader.languages.java.surveys import JavaClass, JavaMethod
from grader.sandbox.messages import Description, MethodInfo

# A class and then its ancestors, each with its file.
Family = list[tuple[str, JavaClass]]


def spellings(declaration: dict[str, Any], family: Family) -> dict[str, str]:
    """Give the student's name for each declared method that they have."""
    matched = reversed(_matched(declaration, family))
    return {declared: method.name for _, method, declared in matched if declared}


def describe(declaration: dict[str, Any], family: Family, lineage: list[str]) -> Description:
    methods = [
        MethodInfo(
            name=CONSTRUCTOR if method.is_constructor else method.name,
            declared=declared,
            file=path,
            line=method.line,
            private=method.private,
            static=method.static,
            abstract=method.abstract,
            stub=method.stub,
            parameters=method.parameters,
            returns_value=method.returns not in ("", "void"),
            changes=method.changes,
            calls=method.calls,
            outside_calls=method.outside_calls,
        )
        for path, method, declared in _matched(declaration, family)
    ]
    return Description(lineage[0], lineage[1:], False, "RuntimeException" in lineage, methods)


def _matched(
    declaration: dict[str, Any], family: Family
) -> list[tuple[str, JavaMethod, str | None]]:
    """List the methods with the declared name of each, the likeliest of any overloads first."""
    methods: dict[tuple[str, ...], tuple[str, JavaMethod]] = {}
    for path, owner in family:
        for each in owner.methods:
            methods.setdefault((each.name, *each.types), (path, each))

    def answers_to(method: JavaMethod) -> dict[str, Any] | None:
        for wanted in declaration["methods"]:
            names = {plain(java_name(each)) for each in (wanted["name"], *wanted["also"])}
            is_constructor = wanted["name"] == CONSTRUCTOR
            if method.is_constructor if is_constructor else plain(method.name) in names:
                return dict(wanted)
        return None

    def unlikeliness(method: JavaMethod) -> tuple[bool, ...]:
        wanted = answers_to(method)
        if wanted is None:
            return (True,)
        differs = not wanted["variadic"] and len(method.parameters) != len(wanted["parameters"])
        is_helper = wanted["variadic"] and method.private
        is_unwritten = method.stub and not method.abstract
        return (
            False,
            is_unwritten,
            differs,
            method.abstract,
            is_helper,
            method.name != java_name(wanted["name"]),
        )

    ranked = sorted(methods.values(), key=lambda pair: unlikeliness(pair[1]))
    return [(path, each, (answers_to(each) or {}).get("name")) for path, each in ranked]
