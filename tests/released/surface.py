"""Prints the public names and commands of whichever grader is on the path, as JSON.

Its argument is a docs/api.md, which says which members of a class are public.
"""

import inspect
import json
import re
import sys
import typing
from contextlib import suppress
from pathlib import Path

from grader import api
from grader.cli import grader

DEEPEST = 2


def parameters_of(function):
    """Return each parameter's name, kind and default. Return None for what cannot be called."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else shown(each.default)]
        for each in parameters
        if each.name != "self"
    ]


def shown(default):
    """Return a plain default as code. A sentinel or a function has no spelling to compare."""
    return "..." if " at 0x" in repr(default) else repr(default)


def classes_in(hint):
    """Yield the grader's own classes that a type hint mentions."""
    if arguments := typing.get_args(hint):
        for argument in arguments:
            yield from classes_in(argument)
    elif inspect.isclass(hint) and hint.__module__.startswith("grader."):
        yield hint


def hints_of(owner):
    with suppress(TypeError, NameError):
        return typing.get_type_hints(owner)
    return getattr(owner, "__annotations__", {})


def members_of(owner):
    own = [base for base in owner.__mro__ if base.__module__.startswith("grader.")]
    source = "".join(map(inspect.getsource, own))
    declared = {name for base in own for name in vars(base)}
    return {*declared, *hints_of(owner), *re.findall(r"self\.(\w+)(?:: .*)? =", source)}


def names_under(path, value, hint, words):
    """Yield a name with its parameters, and then the documented members of what it gives.

    A member is named by the way that a check reaches it, since a private class may be renamed.
    """
    # A property gives what its function returns.
    function = getattr(value, "fget", None) or getattr(value, "func", value)
    yield path, parameters_of(value)
    if path.count(".") == DEEPEST:
        return
    hint = function if inspect.isclass(function) else hints_of(function).get("return", hint)
    for owner in classes_in(hint):
        for name in sorted(members_of(owner) & words):
            member = getattr(owner, name, None)
            yield from names_under(f"{path}.{name}", member, hints_of(owner).get(name), words)


def commands_under(path, command):
    described = [parameter.to_info_dict() for parameter in command.params]
    keys = ("param_type_name", "opts", "required", "nargs", "multiple", "is_flag")
    yield (
        path,
        [
            {key: each.get(key) for key in keys} | {"choices": each["type"].get("choices")}
            for each in described
        ],
    )
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands_under(f"{path} {name}", inner)


if __name__ == "__main__":
    quoted = re.findall(r"`([^`\n]+)`", Path(sys.argv[1]).read_text("utf-8"))
    words = set(re.findall(r"\b[a-z]\w*", " ".join(quoted)))
    names = [
        found
        for name in api.__all__
        for found in names_under(name, getattr(api, name), None, words)
    ]
    print(json.dumps({"names": dict(names), "commands": dict(commands_under("grader", grader))}))
