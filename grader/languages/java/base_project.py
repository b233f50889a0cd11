"""What is the same for every Java submission, whether checks or a JUnit suite judge it."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from grader.contract.declarations import Declaration
from grader.contract.descriptions import CompileError, Trap
from grader.contract.messages import (
    Reset,
    Setup,
)
from grader.contract.problems import Location, Problem
from grader.languages.calls import Call
from grader.languages.facts import Definition, Example, LayoutFault
from grader.languages.java import style
from grader.languages.java.build import Build
from grader.languages.java.compiler import Compiler
from grader.languages.java.describing import written_methods
from grader.languages.java.examples import write_example
from grader.languages.java.hints import hint_for
from grader.languages.java.naming import java_name
from grader.languages.java.selection import Selection
from grader.languages.java.sources import Sources
from grader.languages.java.surveys import JavaClass, JavaMethod
from grader.languages.java.usage import survey_usage
from grader.languages.own_data import data_for_top, folders_from, import_root
from grader.languages.project import Project
from grader.languages.short_methods import only_java_statement
from grader.languages.usage import UsageMap
from grader.sandbox.worker import Worker

_RESOURCES = ("resources", "src/main/resources")
_LITERALS = {"True": "true", "False": "false", "None": "null"}
_COLLECTION = re.compile(r"[\[({].*[\])}]")
_TEXT_OR_WORD = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+""")


class BaseJavaProject(Project):
    language = "java"
    warm_up_seconds = 0.3

    # A subclass sets these in `prepare`.
    _selection: Selection
    _sources: Sources
    _build: Build

    def fresh_worker(self, setup: Setup) -> Worker:
        return self.workers.reset(Reset(setup))

    def write_example(self, calls: Sequence[Call], typed: Sequence[str]) -> Example:
        written = {declared.name: self._written_methods(declared) for declared in self.declarations}
        return write_example(calls, typed, self, self._selection, written)

    def definitions(self) -> Iterator[Definition]:
        selection = self._selection
        for path in selection.graded_files():
            for owner in selection.surveys[path].classes:
                if owner.name not in selection.chosen or not selection.chooser.is_stub(owner):
                    yield from style.definitions(path, owner)

    def classes_in(self, path: str) -> Sequence[JavaClass]:
        return self._selection.surveys[path].classes

    def layout_faults(self) -> Iterator[LayoutFault]:
        for path in self._selection.graded_files():
            yield from style.layout_faults(path, self.sources[path], self._selection.surveys[path])

    def survey_usage(self) -> UsageMap | Problem:
        compiler = self._sandbox.resident(Compiler, *self.requirements.provided.jars.values())
        texts = self._sources.texts
        return survey_usage(compiler, texts, self._selection, self._build.broken, self.template)

    def usual_spelling(self, method: str) -> str:
        return java_name(method)

    def as_literal(self, text: str) -> str:
        if not (text in _LITERALS or _COLLECTION.fullmatch(text)):
            return text
        return _TEXT_OR_WORD.sub(lambda token: _LITERALS.get(token[0], token[0]), text)

    def hint_for(self, trap: Trap, problem: Problem | None) -> str | None:
        return hint_for(trap, problem)

    def only_statement(self, method: Location) -> Location:
        return Location(method.file, only_java_statement(self.sources[method.file], method.line))

    def _own_data(self) -> dict[str, bytes]:
        """Return the data to add to the top. That at the project's root comes first."""
        selection = self._selection
        work = [path for path in selection.paths if path not in self.provided]
        roots = [_project_root(path, selection.surveys[path].package) for path in work]
        above = folders_from(work)
        resources = [posixpath.join(folder, name) for folder in above for name in _RESOURCES]
        folders = [*roots, *above, *resources]
        return data_for_top(self._submission.files, self.requirements.provided, work, folders)

    def _written_methods(self, declared: Declaration) -> dict[str, JavaMethod]:
        found = self._sources.find(declared.class_name)
        family = [found, *self._sources.ancestors(found[1])] if found else []
        return written_methods(declared, family)

    def _flag_missing_library(self, errors: Sequence[CompileError]) -> None:
        for error in errors[:1]:
            advice = "If students may use it, put its jar into provided/."
            self.flags.append(f"{error.file} imports what it is not given: {error.text}. {advice}")


def _project_root(path: str, package: str) -> str:
    """Return where a source's code is run from: above src/, or else above its package."""
    above, src, _ = f"/{path}".rpartition("/src/")
    return above.removeprefix("/") if src else import_root(path, package)
