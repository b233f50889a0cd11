"""What `grader new` and the judge need to know of a JUnit suite, before any submission."""

import re
from collections.abc import Mapping

from grader.errors import GraderError
from grader.intake.provided import Provided
from grader.languages.java.junit.messages import CompileParts, WriteStubs
from grader.languages.java.junit.reading import LoadedSuite, java_texts, loaded, needed_libraries
from grader.languages.java.junit.subjects import is_not_work, subjects, top_level
from grader.languages.java.junit_jars import ClassPath
from grader.languages.suites import Suite, SuiteTest
from grader.sandbox.sandbox import Sandbox

_FULL_NAME = re.compile(r"(?<![\w.])((?:[a-z_]\w*\.)+)([A-Z]\w*)")
_IMPORT = re.compile(r"((?:[a-z_]\w*\.)+)[A-Z*]")


def list_tests(suite: Suite, provided: Provided, sandbox: Sandbox) -> list[SuiteTest]:
    """List the tests in source order. Raise GraderError for a missing jar or a syntax error."""
    return [test.listed for test in loaded(suite, provided, sandbox).tests.values()]


def system_jars(suite: Suite, provided: Provided) -> dict[str, bytes]:
    """Return the jars that the suite takes from the system, by their names."""
    paths = ClassPath(needed_libraries(suite, provided), provided.jars).system
    return {path.name: path.read_bytes() for path in paths}


def template_for(
    solution: Mapping[str, bytes], suite: Suite, provided: Provided, sandbox: Sandbox
) -> dict[str, bytes]:
    """Return stubs of the classes that the suite uses, and of those that their headings name."""
    tests = loaded(suite, provided, sandbox)
    texts, given = java_texts(provided.without_copies(solution)), java_texts(provided.files)
    surveys = {
        path: survey
        for path, survey in tests.compiler.survey(texts).items()
        if not is_not_work(survey, tests.surveys, ())
    }
    sources = {path: texts[path] for path in surveys} | given
    reply = tests.compiler.ask(WriteStubs(sources, tests.jars))
    for error in reply.errors[:1]:
        cause = " ".join(error.text.split())
        advice = "If it is in a jar, give that with --provided." if "not exist" in cause else ""
        message = f"{error.file}:{error.line}: this does not compile: {cause}. {advice}"
        raise GraderError(message.strip())
    _refuse_unknown_packages(tests, {name.rpartition(".")[0] for name in reply.rewritten})
    homes = {owner.binary_name: path for path in surveys for owner in top_level(surveys[path])}
    used = subjects(surveys, tests.surveys)
    wanted = [name for name in homes if name.rpartition(".")[2] in used]
    for name in wanted:
        wanted += [
            other
            for other in homes
            if other not in wanted and re.search(rf"\b{re.escape(other)}\b", reply.rewritten[name])
        ]
    return {
        path: _as_file(
            [reply.rewritten[name] for name in homes if name in wanted and homes[name] == path],
            surveys[path].package,
            {name.rpartition(".")[2]: name for name in reply.rewritten},
        ).encode()
        for path in sorted({homes[name] for name in wanted})
    }


def _refuse_unknown_packages(tests: LoadedSuite, known: set[str]) -> None:
    known = known | {survey.package for survey in tests.surveys.values()}
    probes = {
        path: "".join(
            f"import {found[1]}*;"
            for found in filter(None, map(_IMPORT.match, survey.imports))
            if found[1][:-1] not in known
        )
        for path, survey in tests.surveys.items()
    }
    for fault in tests.compiler.ask(CompileParts(probes, tests.jars)).faults[:1]:
        raise GraderError(
            f"{fault.file}: {fault.text}. It is neither in the solution nor in a jar. "
            "Give its jar with --provided."
        )


def _as_file(classes: list[str], package: str, own: Mapping[str, str]) -> str:
    """Put stubs into one file, with imports in place of full names wherever no two clash."""
    meanings = dict(own)
    imports: set[str] = set()

    def shortened(found: re.Match[str]) -> str:
        if meanings.setdefault(found[2], found[0]) != found[0]:
            return found[0]
        if found[1][:-1] not in ("java.lang", package):
            imports.add(f"import {found[0]};\n")
        return found[2]

    body = re.sub(r",(?=\S)", ", ", _FULL_NAME.sub(shortened, "\n".join(classes)))
    heading = f"package {package};\n" if package else ""
    return "\n".join(filter(None, [heading, "".join(sorted(imports)), body]))
