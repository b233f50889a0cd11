"""Compiles a submission, and then a suite against it, each as far as it can be compiled.

The submission comes first and alone, so that it can read no constant of the tests.
"""

import json
import re
from pathlib import Path

from grader.contract.descriptions import CompileError
from grader.languages.java.junit.discovery import JUnitTest
from grader.languages.java.junit.finding import Work
from grader.languages.java.junit.messages import CompileParts
from grader.languages.java.junit.reading import CHECKS, NOT_CODE, LoadedSuite
from grader.languages.java.junit.subjects import library_names
from grader.languages.suites import is_private

# Added to the name of a class that the student lacks, so that it cannot mean java.util's.
ABSENT = "$absent"
_TEXT_OR_NAME = re.compile(rf"{NOT_CODE}|\.?\w+")
_FIRST_IMPORT = re.compile(r"(?m)^(?=\s*import\s)")


class SuiteBuild:
    def __init__(self, suite: LoadedSuite, work: Work) -> None:
        texts = work.sources.texts
        own = suite.compiler.ask(CompileParts(dict(texts), suite.jars, is_students=True))
        compiled = {name.rpartition(".")[2] for name in own.classes}
        sources = {CHECKS + path: _fitted(suite, path, compiled, work) for path in suite.texts}
        lost = {name + end: fault for name, fault in own.lost.items() for end in ("", ABSENT)}
        classes = own.classes | suite.adapters
        self._tests = suite.compiler.ask(
            CompileParts(
                sources, suite.jars, classes=classes, lost=lost, first_fault=len(own.faults)
            )
        )
        self._own = own
        self.sites = own.sites
        # The names of the classes and methods that have been compiled.
        self.names = sorted(compiled | {site.function for site in own.sites})
        self.own_faults = own.faults
        self.faults: list[CompileError] = [*own.faults, *self._tests.faults]

    def fault_that_stops(self, test: JUnitTest) -> int | None:
        """Return the number of the fault for which a test cannot even be started."""
        dropped = self._tests.dropped
        return next((dropped[part] for part in test.parts if part in dropped), None)

    def code(self, with_private: bool) -> str:
        """Return the code for a worker."""
        files = self._own.files | {
            name: path
            for name, path in self._tests.files.items()
            if with_private or not is_private(Path(path))
        }
        classes = self._own.classes | self._tests.classes
        code = {name: classes[name] for name in files}
        sites = [vars(site) for site in self.sites]
        whole = {"classes": code, "files": files, "sites": sites, "has_suite": True}
        return json.dumps(whole, separators=(",", ":"))


def _fitted(suite: LoadedSuite, path: str, compiled: set[str], work: Work) -> str:
    """Return a file of tests, in which each name means what it did beside the solution."""
    text, file = suite.texts[path], suite.surveys[path]
    libraries = library_names(file, work.expected)
    imports = "".join(f"import {libraries[name]}; " for name in sorted(compiled & libraries.keys()))
    absent = (file.library_classes.keys() & work.template.keys()) - compiled - libraries.keys()
    if absent:
        marked = {name: name + ABSENT for name in absent}
        text = _TEXT_OR_NAME.sub(lambda found: marked.get(found[0], found[0]), text)
    return _FIRST_IMPORT.sub(imports, text, count=1)
