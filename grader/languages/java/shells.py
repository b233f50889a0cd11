"""Java source for a class that is missing or beyond mending. A stand-in answers for its methods."""

from collections.abc import Iterable
from typing import Any

from grader.contract.names import CONSTRUCTOR, TEXT, camel_case, plain
from grader.languages.java.surveys import JavaMethod

UNWRITTEN = "{ throw new UnsupportedOperationException(); }"
_SPECIAL = {TEXT: "toString", "__len__": "size", "__getitem__": "get", "__eq__": "equals"}
_TYPES = {"None": "void", "bool": "boolean", "str": "String", "float": "double", "Any": "Object"}


def java_name(method: str) -> str:
    return _SPECIAL.get(method) or camel_case(method.strip("_"))


def java_type(declared: str) -> str:
    if declared.startswith("list["):
        return java_type(declared[len("list[") : -1]) + "[]"
    return "java.util.Map" if declared.startswith("dict") else _TYPES.get(declared, declared)


def shell(
    declaration: dict[str, Any],
    type_parameters: str,
    bases: list[str],
    borrowed: Iterable[JavaMethod],
) -> str:
    """`borrowed` are signatures of the student's, which their other classes may count on."""
    name = declaration["name"]
    if declaration["kind"] == "exception":
        taking_text = f"public {name}(String text) {{ super(text); }}"
        return (
            f"public class {name} extends RuntimeException {{ public {name}() {{}} {taking_text} }}"
        )
    is_interface = declaration["kind"] == "interface"
    own = list({(each.name, *each.types): each for each in borrowed if not each.private}.values())
    members = [copied(each, is_interface) for each in own]
    members += lacking(declaration, own, is_interface)
    heading = f"interface {name}" if is_interface else f"class {name}"
    implements = f" implements {', '.join(bases)}" if bases and not is_interface else ""
    return f"public {heading}{type_parameters}{implements} {{ {' '.join(members)} }}"


def lacking(declaration: dict[str, Any], own: list[JavaMethod], is_abstract: bool) -> list[str]:
    """Write each declared method that the student's class does not have."""
    spelt = {CONSTRUCTOR if each.is_constructor else plain(each.name) for each in own}
    members = []
    for method in declaration["methods"]:
        pairs = (
            [] if method["variadic"] else zip(method["types"], method["parameters"], strict=True)
        )
        parameters = ", ".join(f"{java_type(kind)} _{name}" for kind, name in pairs)
        names = {plain(java_name(each)) for each in (method["name"], *method["also"])}
        if method["name"] == CONSTRUCTOR and CONSTRUCTOR not in spelt:
            members.append(f"public {declaration['name']}({parameters}) {{}}")
        elif method["name"] != CONSTRUCTOR and not names & spelt:
            static = "static " * (declaration["kind"] == "module")
            heading = f"public {static}{java_type(method['returns'])} {java_name(method['name'])}"
            members.append(f"{heading}({parameters}) {';' if is_abstract else UNWRITTEN}")
    return members


def copied(method: JavaMethod, is_abstract: bool = False) -> str:
    pairs = zip(method.types, method.parameters, strict=True)
    parameters = ", ".join(f"{kind} {name}" for kind, name in pairs)
    throws = f" throws {', '.join(method.throws)}" * bool(method.throws)
    body = (
        "{}" if method.is_constructor else ";" if is_abstract and not method.static else UNWRITTEN
    )
    static = "static " * method.static
    return f"public {static}{method.returns} {method.name}({parameters}){throws} {body}"
