"""Builds the assignment's folder, tries it, and writes it only if the suite passes."""

import re
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from textwrap import indent

from grader import catalog
from grader.errors import GraderError
from grader.files.storage import refuse_full_folder, write_new_folder, write_tree
from grader.files.text import decode
from grader.intake.provided import Provided
from grader.intake.submission import Submission
from grader.judge.assignment import PROVIDED
from grader.known_languages import for_language
from grader.languages.java.suite import template_for
from grader.languages.suites import Suite
from grader.packaging.adopting import doctests
from grader.packaging.adopting.parts import Parts, read_parts
from grader.packaging.adopting.python_code import (
    imports_in,
    packages_needed,
    students_part,
    texts_of,
)
from grader.packaging.adopting.rubric_text import rubric_text
from grader.packaging.adopting.stubs import stub_of
from grader.packaging.adopting.trial import PythonTrial, Trial, try_junit
from grader.packaging.new_assignment import name_for
from grader.sandbox.sandbox import Sandbox

_TRIAL_RUBRIC = """\
limits: {{cpu_seconds: 60, submission_seconds: 3600}}
assignments:
  trial:
    packages: [{packages}]
    criteria: {{all: 1}}
"""


@dataclass
class Adopted:
    """What `grader new` has made of a suite."""

    parts: Parts
    # The files that students write.
    template: dict[str, bytes]
    # The fields of the Assignment.
    declaration: dict[str, object]
    packages: list[str]
    trial: Trial = field(default_factory=Trial)


def adopt(
    folder: Path, tests: Path, solution: Path, provided: Path | None, runs_skipped: bool
) -> Adopted:
    refuse_full_folder(folder)
    parts = read_parts(tests, solution, provided)
    adopt_parts = _from_java if parts.language == "java" else _from_python
    adopted = adopt_parts(parts, tests, solution)
    files = _files_of(adopted)
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary).resolve()
        rubric = _TRIAL_RUBRIC.format(packages=", ".join(adopted.packages))
        write_tree(top, {**files, catalog.RUBRIC: rubric.encode()})
        try:
            adopted.trial = _try(top, adopted, runs_skipped)
            _refuse_failures(adopted.trial, tests, solution)
        except GraderError as error:
            raise GraderError(_without_folder(str(error), top)) from None
        trial = adopted.trial
        trial.in_worker = {name: _without_folder(why, top) for name, why in trial.in_worker.items()}
    rubric = rubric_text(name_for(folder), trial, adopted.packages, parts.language == "java")
    write_new_folder(folder, {**files, catalog.RUBRIC: rubric.encode()})
    return adopted


def _from_java(parts: Parts, tests: Path, solution_path: Path) -> Adopted:
    with Sandbox(seed=0) as sandbox:
        suite, provided = Suite("java", parts.suite), Provided(parts.provided)
        template = template_for(parts.solution, suite, provided, sandbox)
    if not template:
        raise GraderError(f"{tests}: no test uses any of the classes in {solution_path}.")
    stubbed = {PurePosixPath(path).name for path in parts.stubs}
    template = {
        path: data for path, data in template.items() if PurePosixPath(path).name not in stubbed
    }
    return Adopted(parts, template | parts.stubs, {"suite": "junit"}, [])


def _from_python(parts: Parts, tests: Path, solution_path: Path) -> Adopted:
    parts = _with_shared_helpers(parts)
    suite, solution, stubs = map(texts_of, (parts.suite, parts.solution, parts.stubs))
    text_files = doctests.text_files(parts.suite)
    users = suite | {path: doctests.examples_in(text) for path, text in text_files.items()}
    documented = _with_doctests(users, {**solution, **stubs})
    users |= {f"({module})": f"import {module}" for module in documented}
    part = students_part(users, solution)
    own_files = [*suite, *solution, *parts.provided]
    if users and not part.files:
        # A package that is not installed is the likelier cause, and this refuses one.
        packages_needed(users, own_files, [])
        raise GraderError(
            f"{tests}: no test imports or runs any of the files in {solution_path} "
            f"({', '.join(solution)})."
        )
    if written := doctests.as_tests(text_files, documented):
        parts = replace(parts, suite={**parts.suite, doctests.FILE: written})
    words = set(
        re.findall(r"\w+", "\n".join(texts_of(parts.suite).values()) + "".join(users.values()))
    )
    template = {
        _template_path(name, path): parts.stubs.get(path) or stub_of(solution[path], words).encode()
        for name, path in part.files.items()
    }
    declaration: dict[str, object] = {
        "suite": "pytest",
        "modules": tuple(dict.fromkeys(part.modules)),
    }
    if part.scripts:
        declaration["scripts"] = tuple(part.scripts)
    code = users | solution | texts_of(parts.provided)
    packages = packages_needed(code, own_files, part.modules)
    return Adopted(parts, template, declaration, packages)


def _with_shared_helpers(parts: Parts) -> Parts:
    """Provide the suite's modules that the solution imports, and those that they import."""
    provided = dict(parts.provided)
    helpers = {path.partition("/")[2]: data for path, data in parts.suite.items()}
    texts = list(texts_of(parts.solution).values())
    while texts:
        for name in imports_in(texts.pop(0)):
            path = f"{name.replace('.', '/')}.py"
            if path in helpers and path not in provided:
                provided[path] = helpers[path]
                texts.append(decode(helpers[path]))
    return replace(parts, provided=provided)


def _with_doctests(suite: Mapping[str, str], sources: Mapping[str, str]) -> dict[str, str]:
    """Return the modules whose docstrings are tests: all, if the suite says so or has no others."""
    code = "\n".join(suite.values())
    if suite and not re.search(r"DocTestSuite|--doctest-modules", code):
        return {}
    return {
        path.rpartition(".")[0].replace("/", "."): text
        for path, text in sources.items()
        if any(doctests.docstrings_in(text))
    }


def _template_path(module: str, path: str) -> str:
    name = module.replace(".", "/")
    return f"{name}/__init__.py" if path.endswith("__init__.py") else f"{name}.py"


def _files_of(adopted: Adopted) -> dict[str, bytes]:
    parts = adopted.parts
    fields = ", ".join(f"{name}={value!r}" for name, value in adopted.declaration.items())
    declared = f"from grader.api import Assignment\n\nASSIGNMENT = Assignment({fields})\n"
    folders = {
        catalog.CHECKS: {**parts.suite, "__init__.py": declared.replace("'", '"').encode()},
        PROVIDED: parts.provided,
        for_language("reference", parts.language): parts.solution,
        for_language("template", parts.language): adopted.template,
    }
    return {f"{top}/{name}": data for top, files in folders.items() for name, data in files.items()}


def _try(top: Path, adopted: Adopted, runs_skipped: bool) -> Trial:
    assignment = catalog.read_folder(top)
    rubric = catalog.rubric_in_force(assignment)
    parts = adopted.parts
    solution = Submission("solution", parts.solution)
    if parts.language == "java":
        return try_junit(assignment, rubric, solution, runs_skipped)
    texts = texts_of(parts.solution | parts.provided).values()
    imported = {name.partition(".")[0] for text in texts for name in imports_in(text)}
    return PythonTrial(assignment, rubric, solution, imported).run(runs_skipped)


def _refuse_failures(trial: Trial, tests: Path, solution: Path) -> None:
    if trial.failed:
        causes = [f"\n{name}\n{indent(cause, '  ')}" for name, cause in trial.failed.items()]
        heading = (
            f"{tests}: these do not pass on the solution in {solution}, so nothing was written."
        )
        raise GraderError("\n".join([heading, *causes]))
    if not trial.tests:
        raise GraderError(f"{tests}: no tests were found here.")
    if all(test.name in trial.skipped for test in trial.tests):
        raise GraderError(f"{tests}: every test is skipped. To use them, add --run-skipped.")


def _without_folder(text: str, top: Path) -> str:
    """Take the temporary folder out of a message."""
    return re.sub(rf"{re.escape(str(top))}.({catalog.CHECKS}.)?", "", text)
