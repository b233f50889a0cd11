"""Other spellings of a solution, which must earn what it earns."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath

from grader.audit.editing import Function, first_real_statement, insert_before, rename
from grader.contract.names import camel_case, is_special

Sources = dict[str, str]


@dataclass(frozen=True)
class Rewrite:
    name: str
    files: dict[str, bytes]
    # A rewrite that moves code about may spoil its layout, which is no unfairness of the checks.
    keeps_layout: bool = True


def rewrites_of(sources: Sources, program: str | None) -> Iterator[Rewrite]:
    yield Rewrite("camelCase names", _saved(_in_camel_case(sources)), keeps_layout=False)
    yield Rewrite("other private names", _saved(_with_other_private_names(sources)))
    yield Rewrite("debug prints", _saved(_each(sources, _with_debug_prints)), keeps_layout=False)
    yield Rewrite(
        "a deeper folder",
        _saved({f"My Project/src/{path}": text for path, text in sources.items()}),
    )
    if program and (merged := _merged(sources, program)):
        yield Rewrite("one file", _saved({program: merged}), keeps_layout=False)
    yield Rewrite("CRLF line ends", _saved(_each(sources, lambda text: text.replace("\n", "\r\n"))))
    accented = _each(sources, lambda text: f"# Zoë, 20 €\n{text}")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        try:
            yield Rewrite(f"saved as {encoding}", _saved(accented, encoding))
        except UnicodeEncodeError:
            continue


def _saved(sources: Sources, encoding: str = "utf-8") -> dict[str, bytes]:
    return {path: text.encode(encoding) for path, text in sources.items()}


def _each(sources: Sources, change: Callable[[str], str]) -> Sources:
    return {path: change(text) for path, text in sources.items()}


def _in_camel_case(sources: Sources) -> Sources:
    functions = {name for text in sources.values() for name in re.findall(r"\bdef (\w+)", text)}
    names = {name: camel_case(name) for name in functions if not is_special(name)}
    stems = [PurePosixPath(path).stem for path in sources]
    names |= {stem: stem.title().replace("_", "") for stem in stems if "_" in stem.strip("_")}
    # A file may take its class's name only if nothing else goes by the file's.
    if any(
        re.search(r"(?m)^import (" + "|".join(map(re.escape, stems)) + r")\b", text)
        for text in sources.values()
    ):
        names = {name: new for name, new in names.items() if name not in stems}
    return {rename(path, names): rename(text, names) for path, text in sources.items()}


def _with_other_private_names(sources: Sources) -> Sources:
    everything = "\n".join(sources.values())
    fields = set(re.findall(r"\bself\.(_+[a-z]\w*[a-z0-9])\b", everything))
    fields -= set(re.findall(r"\bdef (\w+)", everything))
    # Of the same length, so that no line moves.
    names = {
        name: name[: -len(name.lstrip("_"))] + name.lstrip("_")[::-1].upper() for name in fields
    }
    return _each(sources, lambda text: rename(text, names))


def _with_debug_prints(source: str) -> str:
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, Function)]
    for function in sorted(functions, key=lambda node: -node.lineno):
        if first := first_real_statement(function):
            is_refusal = isinstance(first, ast.Raise)
            statement = f'print("DEBUG in {function.name}, line {first.lineno}")'
            source = source if is_refusal else insert_before(source, first, statement)
    return source


def _merged(sources: Sources, program: str) -> str | None:
    """Put all the files into one, unless they use each other by their module names."""
    paths = {PurePosixPath(path).stem: path for path in sources}
    bodies: dict[str, list[ast.stmt]] = {path: [] for path in sources}
    needs: dict[str, list[str]] = {path: [] for path in sources}
    needs[program] = [path for path in sources if path != program]
    futures: list[ast.stmt] = []
    for path, text in sources.items():
        for node in ast.parse(text).body:
            module = (getattr(node, "module", None) or "").rpartition(".")[2]
            imported = node.names if isinstance(node, ast.Import | ast.ImportFrom) else []
            if module in paths and not any(alias.asname for alias in imported):
                needs[path].append(paths[module])
            elif module == "__future__":
                futures.append(node)
            elif module in paths or any(each.name.rpartition(".")[2] in paths for each in imported):
                return None
            elif path == program or "__name__" not in ast.unparse(
                getattr(node, "test", ast.Pass())
            ):
                bodies[path].append(node)
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError:
        return None
    defined = [
        node.name
        for path in order
        for node in bodies[path]
        if isinstance(node, Function | ast.ClassDef)
    ]
    if len(set(defined)) < len(defined):
        return None
    return ast.unparse(ast.Module(futures + [node for path in order for node in bodies[path]], []))
