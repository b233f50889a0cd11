"""What declared methods and types are called in Java, and how to read a Java type."""

import re

from grader.contract.declarations import Method
from grader.contract.names import TEXT, camel_case
from grader.contract.types import Type

# A Java type is a Type too. An array is one of this name, whose argument is the type of its items.
ARRAY = "[]"
OBJECT = Type("Object")
BOXES = {
    **{name: name.title() for name in ("boolean", "byte", "short", "long", "float", "double")},
    "int": "Integer",
    "char": "Character",
}

_SPECIAL_METHODS = {
    TEXT: "toString",
    "__len__": "size",
    "__getitem__": "get",
    "__eq__": "equals",
    "__hash__": "hashCode",
    "__iter__": "iterator",
}
_PLAIN_TYPES = {
    "None": "void",
    "bool": "boolean",
    "str": "String",
    "float": "double",
    "Any": "Object",
}
_GENERIC_TYPES = {
    "dict": "java.util.Map",
    "set": "java.util.Set",
    "deque": "java.util.Deque",
    "Iterator": "java.util.Iterator",
    "Iterable": "Iterable",
}
_TOKEN = re.compile(r"[\w$.]+|\[\]|[<>,?]")


def java_name(method: str) -> str:
    return _SPECIAL_METHODS.get(method) or camel_case(method.strip("_"))


def java_names(method: Method) -> list[str]:
    """Return the usual Java spelling of each name that a declared method accepts."""
    return [java_name(name) for name in method.names]


def java_type(declared: Type) -> Type:
    """Return the usual Java type for a declared one."""
    if declared.name == "list":
        return Type(ARRAY, (java_type(declared.argument(0)),))
    if declared.name == "tuple":
        items = set(declared.arguments)
        return Type(ARRAY, (java_type(items.pop()) if len(items) == 1 else OBJECT,))
    if declared.name == "Optional":
        return boxed(java_type(declared.argument(0)))
    if declared.name in _GENERIC_TYPES:
        count = 2 if declared.name == "dict" else 1
        arguments = (boxed(java_type(argument)) for argument in declared.arguments[:count])
        return Type(_GENERIC_TYPES[declared.name], tuple(arguments))
    return Type(_PLAIN_TYPES.get(declared.name, declared.name))


def boxed(java: Type) -> Type:
    return Type(BOXES[java.name]) if java.name in BOXES else java


def simple_name(java: Type) -> str:
    return java.name.rpartition(".")[2]


def write_type(java: Type) -> str:
    if java.name == ARRAY:
        return f"{write_type(java.argument(0))}[]"
    if java.arguments:
        return f"{java.name}<{', '.join(map(write_type, java.arguments))}>"
    return java.name


def read_type(text: str) -> Type:
    """Parse a type as it is written in Java. A wildcard is read as its bound."""
    tokens = _TOKEN.findall(re.sub(r"@[\w.]+(\([^)]*\))?", "", text).replace("...", "[]"))
    return _take_type(tokens[::-1])


def _take_type(tokens: list[str]) -> Type:
    """Remove one type from the end of a reversed list of tokens, and return it."""
    name = tokens.pop() if tokens else OBJECT.name
    if name == "?":
        if tokens[-1:] not in (["extends"], ["super"]):
            return OBJECT
        tokens.pop()
        return _take_type(tokens)
    arguments = []
    if tokens[-1:] == ["<"]:
        while tokens and tokens.pop() != ">":
            arguments.append(_take_type(tokens))
    found = Type(name, tuple(arguments))
    while tokens[-1:] == [ARRAY]:
        found = Type(tokens.pop(), (found,))
    return found
