"""The names that a check forbids, and which uses they cover."""

import re
from collections.abc import Iterable

from grader.contract.usage import Use
from grader.errors import CheckError, suggest

_LOOPS = "for", "while", "comprehension"
# With what to call each in a sentence.
_CONSTRUCTS = {
    "loop": "a loop",
    "for": "a `for` loop",
    "while": "a `while` loop",
    "comprehension": "a comprehension or a generator expression",
    "recursion": "recursion",
    "break": "`break`",
    "continue": "`continue`",
    "lambda": "a lambda",
    "try": "`try`",
    "slice": "a slice",
    "global": "`global`",
}
_DOTTED_NAME = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*")


class Forbidden:
    def __init__(
        self,
        imports: Iterable[str],
        calls: Iterable[str],
        constructs: Iterable[str],
        allowed: Iterable[str],
    ) -> None:
        self._imports = [_checked(name, "imports") for name in imports]
        self._calls = [_checked(name, "calls") for name in calls]
        self._allowed = [_checked(name, "allowed") for name in allowed]
        self._constructs = list(constructs)
        for name in self._constructs:
            if name not in list(_CONSTRUCTS):
                advice = suggest(str(name), _CONSTRUCTS)
                raise CheckError(f"no construct is called {name!r}. {advice}")
        if not (self._imports or self._calls or self._constructs):
            raise CheckError("expect_without forbids nothing. Give it imports, calls or constructs")
        for name in self._allowed:
            if name in (*self._imports, *self._calls, *self._constructs):
                raise CheckError(f"{name!r} is both forbidden and allowed. Take it out of one")

    def objection(self, use: Use) -> str | None:
        """Return what to call a use that is forbidden, or else None."""
        name = use.name
        if use.kind == "construct":
            if self.forbids(name):
                return _CONSTRUCTS[name]
            is_loop = name in _LOOPS and "loop" in self._constructs and name not in self._allowed
            return f"a loop ({name})" if is_loop else None
        if any(_lies_in(name, other) or _ends_in(name, other) for other in self._allowed):
            return None
        if use.kind == "call":
            return next((f"`{rule}`" for rule in self._calls if _ends_in(name, rule)), None)
        if use.kind == "import" and any(_may_hold(name, other) for other in self._allowed):
            # It may be there for the sake of what is allowed, so its uses decide.
            return None
        return f"`{name}`" if any(_lies_in(name, rule) for rule in self._imports) else None

    def forbids(self, construct: str) -> bool:
        return construct in self._constructs


def _checked(name: object, argument: str) -> str:
    if not isinstance(name, str):
        raise CheckError(f"{argument} takes names as text, such as 'sorted', and not {name!r}")
    if not _DOTTED_NAME.fullmatch(name):
        found = list(_DOTTED_NAME.finditer(name))
        advice = f"Did you mean {found[-1][0]!r}?" if found else "Write one such as 'heapq'."
        raise CheckError(f"{name!r} in {argument} is not a name. {advice}")
    if argument == "calls" and name in ("for", "while", "loop", "lambda", "try", "recursion"):
        raise CheckError(f"{name!r} is not a call. Did you mean constructs=[{name!r}]?")
    return name


def _ends_in(name: str, rule: str) -> bool:
    return f".{name}".endswith(f".{rule}")


def _lies_in(name: str, rule: str) -> bool:
    """Return whether a name is a module, package or class, or is in it. A class needs no path."""
    return f".{rule}." in f".{name}." if rule[0].isupper() else f"{name}.".startswith(f"{rule}.")


def _may_hold(imported: str, allowed: str) -> bool:
    """Return whether an import may be of the module, package or class around an allowed name."""
    last = imported.rpartition(".")[2]
    is_short = allowed[0].isupper() and (last[0].islower() or allowed.startswith(f"{last}."))
    return is_short or allowed.startswith(f"{imported}.")
