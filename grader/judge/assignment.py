"""An assignment, as its author declares it."""

import sysconfig
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from grader.files.storage import code_digest, digest
from grader.intake.provided import Provided
from grader.intake.sources import source_text
from grader.judge.course_files import read_provided, read_suite, template_sources
from grader.known_languages import LANGUAGES
from grader.languages.facts import Requirements
from grader.languages.suites import Suite
from grader.remote.required import Required, declaration_of
from grader.sandbox.packages import package_versions

PROVIDED = "provided"
SUITE_LANGUAGES = {"pytest": "python", "junit": "java"}


@dataclass(frozen=True)
class Rule:
    """What the handout asks for a criterion, in a sentence, and the freedom that it leaves."""

    text: str
    accepted: str = ""


@dataclass(frozen=True)
class NoPolicies:
    pass


@dataclass(frozen=True)
class StarterCopy:
    """Marks an assignment as the copy in a starter's grader, which shows no hidden criterion."""

    # The criteria that have more checks in the instructor's.
    partly_private: tuple[str, ...] = ()
    # Those that have all their checks there. The starter's rubric lists them as manual.
    private: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What students write, and how it is judged. `checks/__init__.py` calls it ASSIGNMENT."""

    classes: tuple[type[Required], ...] = ()
    # The student's Python modules, which checks may import.
    modules: tuple[str, ...] = ()
    # What the file, or the class, that is run as the program is named after.
    program: str | None = None
    # The framework of the instructor's existing tests, which lie among the checks as they are.
    suite: Literal["pytest", "junit"] | None = None
    # The student's Python files that those tests run as programs, named as modules.
    scripts: tuple[str, ...] = ()
    # For each class that others lean on, a plain class with the same methods.
    stand_ins: Mapping[type[Required], Callable[..., object]] = field(default_factory=dict)
    # A dataclass with a field for each of the rubric's policies.
    policies: type = NoPolicies
    # From the policies: rules to state in place of the checks' docstrings.
    rules: Callable[[Any], Mapping[str, Rule]] = lambda policies: {}
    # From the policies: the text of each marked passage of the handout.
    passages: Callable[[Any], Mapping[str, str]] = lambda policies: {}
    # The name of the archive to hand in, with {name} and perhaps {partner}.
    archive: str = ""
    # Parts of the work to add up apart, each with the beginnings of its criteria's names.
    subtotals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    # The catalog fills these in. A built-in assignment has no folder.
    name: str = ""
    checks: Path = Path()
    folder: Path | None = None
    templates: tuple[Path, ...] = ()
    starter_copy: StarterCopy | None = None


def provided_for(assignment: Assignment) -> Provided:
    return read_provided(assignment.folder and assignment.folder / PROVIDED, assignment.templates)


def module_names(assignment: Assignment) -> dict[str, set[str]]:
    """Return each module that checks import, with the names that its template defines."""
    if not assignment.modules:
        return {}
    from grader.languages.python.template import names_in_module

    files = {**template_sources(assignment.templates), **provided_for(assignment).files}
    suffixes = LANGUAGES["python"].suffixes
    texts = {
        path: source_text(path, data) for path, data in files.items() if path.endswith(suffixes)
    }
    return {name: names_in_module(texts, name) for name in assignment.modules}


def suite_of(assignment: Assignment) -> Suite | None:
    if assignment.suite is None:
        return None
    return read_suite(SUITE_LANGUAGES[assignment.suite], assignment.checks)


def requirements_of(assignment: Assignment) -> Requirements:
    return Requirements(
        declarations=tuple(map(declaration_of, assignment.classes)),
        modules=tuple(assignment.modules),
        program=assignment.program,
        template=template_sources(assignment.templates),
        provided=provided_for(assignment),
        suite=suite_of(assignment),
        scripts=tuple(assignment.scripts),
    )


def judging_code_digest(assignment: Assignment, packages: tuple[str, ...] = ()) -> str:
    """Hash all the code and data that a verdict depends on."""
    template = digest(template_sources(assignment.templates))
    parts = [code_digest(), code_digest(assignment.checks), template, *package_versions(packages)]
    parts.append(sysconfig.get_python_version())
    if assignment.folder and provided_for(assignment).files:
        parts.append(code_digest(assignment.folder / PROVIDED))
    return sha256(" ".join(parts).encode()).hexdigest()
