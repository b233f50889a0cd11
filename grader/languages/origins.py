"""Tells the student's own work from the course's files and from leftover blank starters."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from grader.contract.names import normalize_name
from grader.contract.surveys import FileSurvey
from grader.languages.facts import Requirements
from grader.languages.file_names import has_words, is_test, module_path, stem_of, words_of_disuse
from grader.languages.outline import bare_code, blocks_of

# All that differs between a notebook and the script that is exported from it.
_MAGIC_LINE = re.compile(r"(?m)^[ \t]*(?:[%!]|get_ipython\(\)).*")
# Each file is compared with every file of the template, which is the same for a whole batch.
_blocks_of = lru_cache(maxsize=32)(blocks_of)


class Origins:
    def __init__(
        self,
        sources: Mapping[str, str],
        surveys: Mapping[str, FileSurvey],
        template: Mapping[str, str],
        provided: Collection[str],
        requirements: Requirements,
    ) -> None:
        self.provided = provided
        self._sources = sources
        self._surveys = surveys
        self._template = template
        pinned = [declared.module for declared in requirements.declarations if declared.module]
        modules = [
            name.rpartition(".")[2]
            for name in (*requirements.modules, *requirements.scripts, *pinned)
        ]
        self._set_names = {*map(normalize_name, modules), *map(stem_of, template)}
        self._later: dict[str, list[str]] = {}

    def may_stand_for(self, path: str, name: str) -> bool:
        """Return whether a file could be the student's file of another name, renamed."""
        is_another = stem_of(path) != name and stem_of(path) in self._set_names
        return not (path in self.provided or is_test(path) or is_another)

    def later_versions(self, path: str) -> list[str]:
        """List the files that have work in them which this one leaves blank."""
        if path not in self._later:
            others = [] if path in self.provided else list(self._surveys)
            self._later[path] = [
                other
                for other in others
                if other != path and self._is_version(other, path) and self._fills_in(other, path)
            ]
        return self._later[path]

    def versions(self, path: str) -> list[str]:
        """List the other files that define most of what this one does."""
        others = self._surveys if _definitions_in(self._surveys[path]) else ()
        return [other for other in others if other != path and self._is_version(other, path)]

    def are_rivals(self, path: str, other: str) -> bool:
        """Return whether two files both hold work, and not the same."""
        if not (self._holds_work(path) and self._holds_work(other)):
            return False
        first, second = (
            bare_code(file, _MAGIC_LINE.sub("", self._sources[file])) for file in (path, other)
        )
        return first != second

    def is_blank_starter(self) -> bool:
        """Return whether all the student's code is the template's, which has gaps to fill.

        With no gap, it may be code to debug.
        """
        outlines = {}
        for path, text in self._sources.items():
            if path not in self.provided:
                outlines[path] = _blocks_of(path, text)
                if outlines[path] and not self._is_untouched(path):
                    return False
        has_stubs = any(
            _methods_of(self._surveys[path])[1] for path in outlines.keys() & self._surveys.keys()
        )
        return has_stubs or any("pass" in block for blocks in outlines.values() for block in blocks)

    def _holds_work(self, path: str) -> bool:
        is_for_tests = is_test(path) or not {"test", "tests"}.isdisjoint(module_path(path))
        if path in self.provided or is_for_tests or self.later_versions(path):
            return False
        survey = self._surveys[path]
        return bool(survey.error or _methods_of(survey)[0]) and not self._is_untouched(path)

    def _is_version(self, other: str, path: str) -> bool:
        name = stem_of(path)
        starts = {self._started_from(path), self._started_from(other)} - {None}
        if len(starts) > 1 or not self.may_stand_for(other, name):
            return False
        defined = _definitions_in(self._surveys[path])
        if defined and not self._surveys[other].error:
            return len(defined & _definitions_in(self._surveys[other])) > len(defined) / 2
        # A script defines nothing, and a file that does not parse shows nothing.
        is_named_so = stem_of(other) == name or has_words(other, name)
        return is_named_so and not path.endswith("__init__.py")

    def _started_from(self, path: str) -> str | None:
        """Return the template's file that has this file's name and folders."""
        names = [name for name in self._template if f"/{path}".endswith(f"/{name}")]
        return max(names, key=len, default=None)

    def _fills_in(self, other: str, path: str) -> bool:
        written, stubs = _methods_of(self._surveys[path])
        written_there, stubs_there = _methods_of(self._surveys[other])
        is_in_use = words_of_disuse(other) <= words_of_disuse(path)
        if self._is_untouched(other):
            return False
        if self._is_untouched(path):
            # With no stub, it may be a file that needs no change.
            return bool(stubs) or is_in_use or stem_of(other) == stem_of(path)
        if not written:
            return bool(stubs and (written_there or self._surveys[other].error))
        # It may be a starter that came with some code, or the work beside a fuller old copy.
        has_more = len(stubs & written_there) > len(written - written_there)
        return is_in_use and has_more and written.isdisjoint(stubs_there)

    def _is_untouched(self, path: str) -> bool:
        """Return whether a file is the template's, but for names, comments and layout."""
        blocks = _blocks_of(path, self._sources[path])
        return any(blocks == _blocks_of(name, text) for name, text in self._template.items())


def _definitions_in(survey: FileSurvey) -> set[str]:
    return {*survey.defines, *(owner.name for owner in survey.classes if not owner.is_module)}


def _methods_of(survey: FileSurvey) -> tuple[set[str], set[str]]:
    """Return the names of the methods that are written, and of those that are stubs."""
    methods = [(function.name, function) for function in survey.functions]
    for owner in survey.classes:
        if not owner.is_module:
            methods += [(f"{owner.name}.{method.name}", method) for method in owner.methods]
    written = {name for name, method in methods if not method.stub}
    return written, {name for name, _ in methods} - written
