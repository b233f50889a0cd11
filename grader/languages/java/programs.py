"""Turns the steps of an example into a whole Java program."""

import re
from textwrap import indent

from grader.languages.java.selection import Selection

_LIBRARY = {
    "java.io": "ByteArrayInputStream File",
    "java.math": "BigDecimal BigInteger",
    "java.nio.file": "Path",
    "java.time": "LocalDate LocalDateTime LocalTime",
    "java.util": """
        AbstractMap ArrayDeque ArrayList Arrays Collection Collections Deque EnumMap EnumSet HashMap
        HashSet Hashtable LinkedHashMap LinkedHashSet LinkedList List Map NavigableMap NavigableSet
        Optional OptionalDouble OptionalInt OptionalLong PriorityQueue Queue Set SortedMap SortedSet
        Stack TreeMap TreeSet Vector
    """,
}


def as_program(steps: str, package: str, selection: Selection) -> str:
    """Return a class Example in the package, which imports what the steps use and runs them."""
    lines = [f"package {package};"] if package else []
    code, imports = _with_imports(steps, package, selection)
    lines += [f"import {name};" for name in imports]
    lines += [
        "public class Example {",
        "    public static void main(String[] args) throws Exception {",
        indent(code, " " * 8),
        "    }",
        "}",
    ]
    return "\n".join(lines)


def _with_imports(steps: str, package: str, selection: Selection) -> tuple[str, list[str]]:
    """Return the steps with nested classes named in full, and the classes to import for them."""
    tokens = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|(?<![\w.])[A-Za-z_]\w*""")
    imports: set[str] = set()

    def qualified(token: re.Match[str]) -> str:
        name = token[0]
        if name not in selection.used:
            imports.update(f"{home}.{name}" for home in _LIBRARY if name in _LIBRARY[home].split())
            return name
        home, _, nested = selection.used[name][1].binary_name.rpartition(".")
        if home not in ("", package):
            imports.add(f"{home}.{nested.partition('$')[0]}")
        return nested.replace("$", ".")

    return tokens.sub(qualified, steps), sorted(imports)
