"""Works out what a suite of Python tests needs of students, and of the machine."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from importlib.metadata import packages_distributions
from typing import NamedTuple

from grader.errors import GraderError
from grader.intake.sources import source_text
from grader.known_languages import LANGUAGES

# The judge has these, or stands in for them.
_ALWAYS_THERE = {"pytest", "_pytest", "pexpect", "hypothesis", "gradescope_utils", "grader"}


class StudentsPart(NamedTuple):
    modules: list[str]
    scripts: list[str]
    # The solution's file for each of those.
    files: dict[str, str]


def texts_of(files: Mapping[str, bytes]) -> dict[str, str]:
    suffixes = LANGUAGES["python"].suffixes
    return {
        name: source_text(name, data) for name, data in files.items() if name.endswith(suffixes)
    }


def students_part(suite: Mapping[str, str], solution: Mapping[str, str]) -> StudentsPart:
    """Find the solution's files that the suite imports, runs, or names in any string."""
    imported = {name for text in suite.values() for name in imports_in(text)}
    strings = [found for text in suite.values() for found in _strings_in(text)]
    imported |= {name for code in strings if "import " in code for name in imports_in(code)}
    words = {word for text in strings for word in re.findall(r"[\w./-]+", text)}
    part = StudentsPart([], [], {})
    for path in solution:
        parts = path.rpartition(".")[0].removesuffix("/__init__").split("/")
        # The suite may see the solution's folder, one inside it, or the one above.
        names = [".".join(parts[start:]) for start in range(len(parts))]
        names += [
            name
            for name in sorted(imported)
            if name.endswith(f".{names[0]}") and _is_folder(name, [*suite, *solution])
        ]
        as_import = [name for name in names if name in imported]
        as_string = [
            name
            for name in names
            if any(f"{word}.".startswith(f"{name}.") and word != f"{name}.py" for word in words)
        ]
        is_run = any(f"/{word}".endswith(f"/{parts[-1]}.py") for word in words)
        found = as_import or as_string
        if found and all(name.isidentifier() for name in found[0].split(".")):
            part.modules.extend(as_import or found[:1])
            part.files[found[0]] = path
        elif is_run or (parts[-1] == "__main__" and ".".join(parts[:-1]) in words):
            name = names[0] if parts[-1] == "__main__" else names[-1]
            part.scripts.append(name)
            part.files[name] = path
    return part


def _is_folder(name: str, files: list[str]) -> bool:
    """Return whether an import starts with a folder that the solution lay in, and nothing else."""
    top = name.partition(".")[0]
    own = {part.removesuffix(".py") for path in files for part in path.split("/")}
    return (
        top not in own
        and top not in sys.stdlib_module_names
        and top not in packages_distributions()
    )


def packages_needed(
    users: Mapping[str, str], own_files: Iterable[str], modules: Iterable[str]
) -> list[str]:
    """Return the installed packages that some files import. Refuse one that is not installed."""
    own = {part.rpartition(".")[0] or part for path in own_files for part in path.split("/")}
    known = own | _ALWAYS_THERE | {name.partition(".")[0] for name in modules}
    packages, missing = [], []
    installed: Mapping[str, list[str]] = {}
    for path, text in users.items():
        for name in dict.fromkeys(found.partition(".")[0] for found in imports_in(text)):
            if name in known or name in sys.stdlib_module_names:
                continue
            installed = installed or packages_distributions()
            if name in installed:
                packages.append(installed[name][0])
            elif not re.search(r"except.*(ImportError|ModuleNotFoundError)", text):
                missing.append(
                    f"{path} imports {name}, which is neither installed nor among the files given."
                )
    if missing:
        advice = "Install each package beside the grader, with pip, or give --provided its folder."
        raise GraderError("\n".join([*missing, advice]))
    return sorted(set(packages))


def imports_in(text: str) -> Iterator[str]:
    for node in _nodes(text):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _strings_in(text: str) -> list[str]:
    """List a file's strings, without its docstrings."""
    nodes = _nodes(text)
    alone = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in alone
    ]


def _nodes(text: str) -> list[ast.AST]:
    with suppress(SyntaxError, ValueError):
        return list(ast.walk(ast.parse(text)))
    return []
