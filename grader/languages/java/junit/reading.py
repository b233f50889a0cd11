"""Reads a suite once for a whole batch: its tests, its jars, and how to start a worker for it."""

import base64
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import msgspec

from grader.errors import GraderError
from grader.files.storage import PACKAGE, digest
from grader.intake.provided import Provided
from grader.intake.sources import source_text
from grader.intake.zipping import zipped
from grader.languages.java.compiler import Compiler
from grader.languages.java.junit.discovery import Discovery
from grader.languages.java.junit.messages import CompileParts, ReadSuite
from grader.languages.java.junit.surveys import SuiteFile
from grader.languages.java.junit_jars import (
    JUNIT_4,
    JUPITER,
    ClassPath,
    Library,
    libraries_for,
    library_of,
)
from grader.languages.suites import Suite
from grader.sandbox.process import Runtime
from grader.sandbox.sandbox import Sandbox

# No path of a submission starts with this, so the suite's files and the student's never clash.
CHECKS = "(checks)/"
NO_CLASSES = ("module-info.java", "package-info.java")
_ADAPTERS = PACKAGE / "workers" / "java" / "adapters"
# Matches a comment or a literal, so that a pattern can pass over the words in them.
NOT_CODE = r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'])\''
_LIBRARY_NAME = re.compile(rf"{NOT_CODE}|(?<![\w.])((?:org|junit)\.[\w.*]+)")


def java_texts(files: Mapping[str, bytes]) -> dict[str, str]:
    return {
        path: source_text(path, data)
        for path, data in files.items()
        if path.endswith(".java") and not path.endswith(NO_CLASSES)
    }


def needed_libraries(suite: Suite, provided: Provided) -> list[Library]:
    texts = [*java_texts(suite.files).values(), *java_texts(provided.files).values()]
    return libraries_for(name for text in texts for name in _LIBRARY_NAME.findall(text))


class LoadedSuite:
    """Raises GraderError if a jar is missing, or a file of tests does not parse."""

    def __init__(self, suite: Suite, provided: Provided, sandbox: Sandbox) -> None:
        self.files = suite.files
        self._libraries = needed_libraries(suite, provided)
        self._class_path = ClassPath(self._libraries, provided.jars)
        self._provided_jars = list(provided.jars)
        self._sandbox = sandbox
        self.compiler = sandbox.resident(Compiler, *provided.jars.values())
        self.jars = list(map(str, self._class_path.system))
        # The text of each file of tests as it was written, and as it is compiled.
        self.written = java_texts(suite.files)
        if not self.written:
            raise GraderError("The tests have no Java file, and the solution is in Java.")
        reply = self.compiler.ask(ReadSuite(self.written, self.jars))
        if reply.errors:
            firsts = {error.file: error for error in reversed(reply.errors)}
            raise GraderError(
                "\n".join(
                    f"{error.file}:{error.line}: this file of tests does not parse: {error.text}."
                    for _, error in sorted(firsts.items())
                )
            )
        self.texts = reply.rewritten
        self.surveys = msgspec.convert(reply.surveys or {}, dict[str, SuiteFile])
        self._refuse_duplicates()
        self._refuse_imports_that_fail()
        self.tests = Discovery(self.surveys).tests()

    def runtime(self, heap_mb: int) -> Runtime:
        jvm = self.compiler.jvm
        provided = [
            str(jvm.libraries[self._provided_jars.index(name)])
            for name in self._class_path.provided
        ]
        return jvm.runtime("runtime", heap_mb, [*provided, *self.jars, str(self._adapters_jar)])

    @cached_property
    def adapters(self) -> dict[str, str]:
        """The classes of the adapters for the frameworks in use, compiled against their jars."""
        names = [
            f"{name}.java"
            for name, library in (("JUnit4", JUNIT_4), ("Jupiter", JUPITER))
            if library in self._libraries
        ]
        sources = {name: (_ADAPTERS / name).read_text(encoding="utf-8") for name in names}
        parts = self.compiler.ask(CompileParts(sources, self.jars))
        if parts.faults:
            raise GraderError(
                "The grader needs JUnit 4.12 or later, or JUnit 5.8 or later, with all of its "
                f"jars of one version. With these, javac says: {_in_one_line(parts.faults[0].text)}"
            )
        return parts.classes

    @cached_property
    def _adapters_jar(self) -> Path:
        classes = {
            f"{name.replace('.', '/')}.class": base64.b64decode(code)
            for name, code in self.adapters.items()
        }
        # A running worker may have another suite's open, so that one is not overwritten.
        return self._sandbox.share(f"adapters-{digest(dict(self.files))[:16]}.jar", zipped(classes))

    def _refuse_duplicates(self) -> None:
        homes: dict[str, str] = {}
        for path, survey in self.surveys.items():
            for owner in survey.classes:
                if (first := homes.setdefault(owner.binary_name, path)) != path:
                    raise GraderError(
                        f"{path}: {first} has a class {owner.binary_name} too. Rename one of them."
                    )

    def _refuse_imports_that_fail(self) -> None:
        """Stop if the jars are too old for the suite, which would otherwise cost students."""
        probes = {
            path: "".join(
                f"import {static}{name};"
                for static, name in re.findall(r"(?m)^\s*import\s+(static\s+)?([\w.*]+)", text)
                if library_of(name)
            )
            for path, text in self.written.items()
        }
        for fault in self.compiler.ask(CompileParts(probes, self.jars)).faults[:1]:
            raise GraderError(
                f"{fault.file}: the jars in use lack what this imports: {_in_one_line(fault.text)}."
                " Put the jars that the tests were written for into provided/."
            )


class _LoadedSuites(dict[str, LoadedSuite]):
    def __init__(self, _sandbox: Sandbox) -> None:
        super().__init__()

    def close(self) -> None:
        self.clear()


def loaded(suite: Suite, provided: Provided, sandbox: Sandbox) -> LoadedSuite:
    known, key = sandbox.resident(_LoadedSuites), digest(dict(suite.files))
    if key not in known:
        known[key] = LoadedSuite(suite, provided, sandbox)
    return known[key]


def _in_one_line(message: str) -> str:
    return "; ".join(" ".join(line.split()) for line in message.split("\n"))
