"""What one side can ask the other to do with an object that it has a handle to."""

import copy
from collections.abc import Sequence
from typing import Any, Literal

# `declared` calls a declared method, and `import` fetches one of the student's modules.
Action = Literal["declared", "import", "method", "get", "set", "delete", "operator"]

ARITHMETIC = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "matmul": "@",
    "truediv": "/",
    "floordiv": "//",
    "mod": "%",
    "pow": "**",
    "lshift": "<<",
    "rshift": ">>",
    "and": "&",
    "or": "|",
    "xor": "^",
}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FUNCTIONS = (
    *("abs", "bool", "bytes", "complex", "divmod", "float", "format", "hash", "int", "iter", "len"),
    *("next", "repr", "reversed", "round", "str"),
)
# Each special method that a handle passes on, with how it is written: {0} is the object.
OPERATORS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in (ARITHMETIC | COMPARISONS).items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in ARITHMETIC.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in ARITHMETIC.items()},
    **{f"__{name}__": f"{name}({{all}})" for name in _FUNCTIONS},
    **{
        f"__{name}__": f"{{0}}.__{name}__({{rest}})"
        for name in ("enter", "exit", "index", "floor", "ceil", "trunc", "rdivmod", "fspath")
    },
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
    "__call__": "{0}({rest})",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
    "__copy__": "copy.copy({0})",
    "__deepcopy__": "copy.deepcopy({0})",
}


def operators_of(owner: type) -> list[str]:
    """List the special methods that a class has, apart from those that every object has."""
    defined = {name for ancestor in owner.__mro__[:-1] for name in vars(ancestor)}
    return sorted(name for name in defined & OPERATORS.keys() if getattr(owner, name) is not None)


def perform(
    action: Action, subject: Any, name: str, arguments: Sequence[Any], keywords: dict[str, Any]
) -> Any:
    """Do an action to an object of this side's own."""
    if action == "method":
        return getattr(subject, name)(*arguments, **keywords)
    if action == "get":
        return getattr(subject, name)
    if action == "set":
        return setattr(subject, name, *arguments)
    if action == "delete":
        return delattr(subject, name)
    if name == "__copy__":
        return copy.copy(subject)
    if name == "__deepcopy__":
        return copy.deepcopy(subject)
    if name == "__call__":
        return subject(*arguments, **keywords)
    # Looked up as Python does, on the class and not on the object.
    owner = type(subject)
    for base in owner.__mro__:
        if name in base.__dict__:
            found = base.__dict__[name]
            is_method = hasattr(type(found), "__get__")
            return (found.__get__(subject, owner) if is_method else found)(*arguments)
    raise TypeError(f"{owner.__name__!r} object has no {name}")
