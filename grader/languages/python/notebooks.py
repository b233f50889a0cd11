"""The parts of a notebook that are passed over, as a student passes over a cell that fails."""

import re
from collections.abc import Collection, Iterator

from grader.contract.names import normalize_name
from grader.contract.notebooks import cells_in, is_notebook
from grader.contract.problems import Location, Problem
from grader.contract.surveys import ParseError
from grader.languages.facts import Unavailable
from grader.languages.python.load_faults import parse_fault

_MOST_SKIPPED = 100
# Each of these takes a second or more to find.
_MOST_PAST_A_LIMIT = 10
_MOST_NOTES = 5


class SkippedParts:
    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources
        # The indexes of the top-level statements to skip, by file.
        self.statements: dict[str, list[int]] = {}
        # For each part: why it is skipped, and the names that it would have defined.
        self._parts: dict[str, list[tuple[Unavailable, set[str]]]] = {}
        self._past_a_limit = 0

    def add_cell(self, path: str, error: ParseError) -> None:
        cell = [cell for cell in cells_in(self._sources[path]) if cell.start <= error.line][-1]
        self._add(path, parse_fault(path, self._sources[path], error), cell.lines)

    def add_statement(
        self, start: Location, index: int, problem: Problem, cause: Unavailable
    ) -> bool:
        """Skip a statement from now on, if it is a notebook's. Return whether it is skipped."""
        path = start.file
        known = self.statements.get(path, [])
        if problem.needs_new_worker:
            self._past_a_limit += 1
        is_full = len(known) >= _MOST_SKIPPED or self._past_a_limit > _MOST_PAST_A_LIMIT
        if not is_notebook(path) or index in known or is_full:
            return False
        self.statements[path] = [*known, index]
        self._add(path, cause, self._sources[path].split("\n")[start.line - 1 : start.line])
        return True

    def why_missing(self, path: str | None, names: Collection[str]) -> Unavailable | None:
        """Return the cause, if a skipped part of a file, or of any, would have defined a name."""
        wanted = set(map(normalize_name, names))
        parts = [
            part for file, found in self._parts.items() if path in (file, None) for part in found
        ]
        return next((cause for cause, defined in reversed(parts) if wanted & defined), None)

    def notes(self, paths: Collection[str]) -> Iterator[str]:
        for path in sorted(paths):
            for cause, _ in self._parts.get(path, [])[:_MOST_NOTES]:
                yield f"{cause.reason} The rest of the notebook was graded."

    def _add(self, path: str, cause: Unavailable, lines: list[str]) -> None:
        defined = re.findall(r"(?m)^\s*(?:def|class)\s+(\w+)|^(\w+)\s*[:=]", "\n".join(lines))
        names = {normalize_name("".join(groups)) for groups in defined}
        self._parts.setdefault(path, []).append((cause, names))
