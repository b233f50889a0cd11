"""Matches a Java class's methods with the declared ones, and describes it for the checks."""

from collections.abc import Sequence

from grader.contract.declarations import Declaration, Method
from grader.contract.descriptions import Description, MethodInfo
from grader.contract.names import CONSTRUCTOR, normalize_name
from grader.languages.java.naming import java_name, java_names
from grader.languages.java.surveys import Found, JavaMethod


def written_methods(declaration: Declaration, family: Sequence[Found]) -> dict[str, JavaMethod]:
    """Return the student's method for each declared one that they have.

    `family` is the class and then its ancestors.
    """
    matched = reversed(_matched(declaration, family))
    return {declared.name: method for _, method, declared in matched if declared}


def describe(declaration: Declaration, family: Sequence[Found], lineage: list[str]) -> Description:
    """Describe a class. `lineage` names it and all of its ancestors, the JDK's included."""
    methods = [
        MethodInfo(
            name=CONSTRUCTOR if method.is_constructor else method.name,
            declared=declared.name if declared else None,
            file=path,
            line=method.line,
            private=method.private,
            static=method.static,
            abstract=method.abstract,
            stub=method.stub,
            constant=method.placeholder is not None,
            parameters=list(method.parameters),
            returns_value=method.returns not in ("", "void"),
            changes=list(method.changes),
            calls=list(method.calls),
            outside_calls=list(method.outside_calls),
        )
        for path, method, declared in _matched(declaration, family)
    ]
    return Description(lineage[0], lineage[1:], False, "RuntimeException" in lineage, methods)


def _matched(
    declaration: Declaration, family: Sequence[Found]
) -> list[tuple[str, JavaMethod, Method | None]]:
    """List the methods, each with its file and its declaration, the likeliest overloads first."""
    methods: dict[tuple[str, ...], tuple[str, JavaMethod, Method | None]] = {}
    for path, owner in family:
        accessors = {part.name for part in owner.components}
        for method in owner.all_methods:
            names = [method.name]
            if method.name in accessors and not method.parameters:
                # A record has x() where another class would have getX().
                names += [f"get_{method.name}", f"is_{method.name}"]
            declared = _declaration_of(method, names, declaration)
            methods.setdefault(method.signature, (path, method, declared))
    return sorted(methods.values(), key=lambda found: _unlikeliness(found[1], found[2]))


def _declaration_of(method: JavaMethod, names: list[str], owner: Declaration) -> Method | None:
    if method.is_constructor:
        return owner.method(CONSTRUCTOR)
    for name in map(normalize_name, names):
        for declared in owner.methods:
            if declared.name != CONSTRUCTOR and name in map(normalize_name, java_names(declared)):
                return declared
    return None


def _unlikeliness(method: JavaMethod, declared: Method | None) -> tuple[bool, ...]:
    if declared is None:
        return (True,)
    differs = not declared.is_variadic and len(method.parameters) != len(declared.parameters)
    is_helper = declared.is_variadic and method.private
    is_unwritten = method.stub and not method.abstract
    is_respelt = method.name != java_name(declared.name)
    return False, is_unwritten, differs, method.abstract, is_helper, is_respelt
