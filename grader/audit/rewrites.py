"""Functions that make rewrites: harmless changes to a solution, which must not change its score."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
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
    # False if the rewrite may spoil the layout. It is then allowed to lose style points.
    keeps_layout: bool = True


def rewrites_of(sources: Sources, data: dict[str, bytes], program: str | None) -> Iterator[Rewrite]:
    """Yield each rewrite of a solution. `data` holds the files that its code may open."""

    def with_data(changed: Sources, encoding: str = "utf-8") -> dict[str, bytes]:
        return data | {path: text.encode(encoding) for path, text in changed.items()}

    names = _camel_case_names(sources)
    renamed = with_data(_map_sources(sources, lambda text: rename(text, names)))
    renamed = {rename(path, names): content for path, content in renamed.items()}
    yield Rewrite("camelCase names", renamed, keeps_layout=False)
    yield Rewrite("other private names", with_data(_with_other_private_names(sources)))
    with_prints = _map_sources(sources, _with_debug_prints)
    yield Rewrite("debug prints", with_data(with_prints), keeps_layout=False)
    moved = {f"My Project/src/{path}": content for path, content in with_data(sources).items()}
    yield Rewrite("a deeper folder", moved)
    if program and (merged := _merged(sources, program)):
        yield Rewrite("one file", with_data({program: merged}), keeps_layout=False)
    with_crlf = _map_sources(sources, lambda text: text.replace("\n", "\r\n"))
    yield Rewrite("CRLF line ends", with_data(with_crlf))
    accented = _map_sources(sources, lambda text: f"# Zoë, 20 €\n{text}")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        with suppress(UnicodeEncodeError):
            yield Rewrite(f"saved as {encoding}", with_data(accented, encoding))


def _map_sources(sources: Sources, change: Callable[[str], str]) -> Sources:
    return {path: change(text) for path, text in sources.items()}


def _camel_case_names(sources: Sources) -> dict[str, str]:
    """Map the name of each function, and of each file, to its form in camel case."""
    functions = {name for text in sources.values() for name in re.findall(r"\bdef (\w+)", text)}
    names = {name: camel_case(name) for name in functions if not is_special(name)}
    stems = [PurePosixPath(path).stem for path in sources]
    names |= {stem: stem.title().replace("_", "") for stem in stems if "_" in stem.strip("_")}
    # Keep the file names if any file is imported as a module, whose name could then clash.
    if any(
        re.search(r"(?m)^import (" + "|".join(map(re.escape, stems)) + r")\b", text)
        for text in sources.values()
    ):
        names = {name: new for name, new in names.items() if name not in stems}
    return names


def _with_other_private_names(sources: Sources) -> Sources:
    everything = "\n".join(sources.values())
    fields = set(re.findall(r"\bself\.(_+[a-z]\w*[a-z0-9])\b", everything))
    fields -= set(re.findall(r"\bdef (\w+)", everything))
    # Each new name has the same length as the old one, so that the layout does not change.
    names = {}
    for name in fields:
        word = name.lstrip("_")
        underscores = name.removesuffix(word)
        names[name] = underscores + word[::-1].upper()
    return _map_sources(sources, lambda text: rename(text, names))


def _with_debug_prints(source: str) -> str:
    functions = [node for node in ast.walk(ast.parse(source)) if isinstance(node, Function)]
    for function in sorted(functions, key=lambda node: -node.lineno):
        first = first_real_statement(function)
        if first and not isinstance(first, ast.Raise):
            statement = f'print("DEBUG in {function.name}, line {first.lineno}")'
            source = insert_before(source, first, statement)
    return source


def _merged(sources: Sources, program: str) -> str | None:
    """Return all the files merged into one, or None if they cannot be merged safely."""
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
            elif module in paths or any(
                alias.name.rpartition(".")[2] in paths for alias in imported
            ):
                return None
            elif path == program or not _is_main_guard(node):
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


def _is_main_guard(node: ast.stmt) -> bool:
    """Return whether the statement is like `if __name__ == "__main__":`."""
    test = getattr(node, "test", None)
    return test is not None and "__name__" in ast.unparse(test)
