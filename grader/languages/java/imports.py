"""Takes out the imports that do not compile and that nothing uses, as an IDE leaves them."""

import re
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

from grader.contract.descriptions import CompileError
from grader.languages.java.sources import Edit, Sources
from grader.languages.java.surveys import Import, JavaFile


class _Dropped(NamedTuple):
    statement: Import
    error: CompileError


class UnusedImports:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._dropped: dict[str, list[_Dropped]] = {}

    def drop(self, errors: Sequence[CompileError]) -> bool:
        """Take out each import that has an error and may be unused. Return whether any did."""
        found: dict[str, dict[Import, CompileError]] = {}
        for error in errors:
            survey = self._sources.surveys[error.file]
            for statement in survey.import_statements:
                if is_about(error, statement) and _may_be_unused(statement, survey):
                    found.setdefault(error.file, {}).setdefault(statement, error)
        for path, faulty in found.items():
            self._dropped.setdefault(path, []).extend(map(_Dropped._make, faulty.items()))
            self._sources.edit(path, [Edit(line.start, line.end, "") for line in faulty])
        return bool(found)

    def needed_for(self, path: str, errors: Sequence[CompileError]) -> list[CompileError]:
        """Return the errors of the dropped `*` imports that a file's unknown names may be from."""
        kept = self._sources.surveys[path].import_statements
        has_own_cause = any(is_about(error, statement) for error in errors for statement in kept)
        if has_own_cause or not any(map(_is_unknown_name, errors)):
            return []
        dropped = self._dropped.get(path, [])
        return [error for statement, error in dropped if statement.name.endswith(".*")]

    def notes(self, except_for: Collection[str]) -> list[str]:
        return [
            f"Line {statement.line} of {path} imports {statement.name}, which is not available "
            "here. Nothing uses it, so it costs nothing, but you should remove it."
            for path, dropped in self._dropped.items()
            if path not in except_for
            for statement, _ in sorted(dropped, key=lambda found: found.error.line)
        ]


def is_about(error: CompileError, statement: Import) -> bool:
    """Return whether an error is at an import's line, and names it. A line may hold several."""
    parts = statement.name.split(".")
    names = {*accumulate(parts, lambda start, part: f"{start}.{part}"), parts[-1]}
    words = re.findall(r"[\w$.]+", error.text.partition("location:")[0])
    return error.line == statement.line and not names.isdisjoint(words)


def _may_be_unused(statement: Import, survey: JavaFile) -> bool:
    name = statement.name.rpartition(".")[2]
    is_readable = survey.error is None and statement.end > statement.start
    return is_readable and not any(name in owner.mentions for owner in survey.classes)


def _is_unknown_name(error: CompileError) -> bool:
    return "cant.resolve" in error.code or error.code.endswith("doesnt.exist")
