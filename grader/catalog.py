"""The assignments that the grader knows, and which of them a hand-in is for."""

import pkgutil
from collections.abc import Collection, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from grader import assignments
from grader.errors import GraderError, suggest
from grader.intake.collector import is_source
from grader.intake.submission import Submission
from grader.judge.declarations import Assignment
from grader.languages.telling import names_in
from grader.rubric.model import Rubric
from grader.rubric.reading import read_rubric
from grader.storage import shipped
from grader.workers.names import plain


@cache
def built_in() -> dict[str, Assignment]:
    names = [module.name for module in pkgutil.iter_modules(assignments.__path__)]
    return {name: import_module(f"{assignments.__name__}.{name}").ASSIGNMENT for name in names}


def assignment_named(name: str) -> Assignment:
    if name.lower() not in built_in():
        raise GraderError(f"No assignment is called {name!r}. {suggest(name.lower(), built_in())}")
    return built_in()[name.lower()]


def template_of(assignment: Assignment, language: str) -> Path:
    suffix = "" if language == "python" else f"-{language}"
    return shipped("student_template") / f"{assignment.name}{suffix}"


def rubric_in_force(path: Path | None = None, seed: int | None = None) -> Rubric:
    rubric = read_rubric(path, {name: each.policies for name, each in built_in().items()})
    return rubric if seed is None else rubric.with_seed(seed)


def recognise(
    submissions: Iterable[Submission], place: Path, usual: str | None = None
) -> Assignment:
    """Choose the assignment whose classes the files and their names mention most."""
    votes = dict.fromkeys(built_in(), 0)
    for submission in submissions:
        names = set()
        for path, data in submission.files.items():
            if is_source(path):
                names |= names_in(path, data)
        for name, assignment in built_in().items():
            wanted = [assignment.program or "", *(each.__name__ for each in assignment.classes)]
            votes[name] += len(names.intersection(map(plain, wanted)))
    leaders = [name for name, count in votes.items() if count == max(votes.values()) > 0]
    if usual in votes and votes[usual] == max(votes.values()):
        return built_in()[usual]
    if len(leaders) != 1:
        raise GraderError(
            f"{place}: the files do not tell which assignment this is. "
            f"Name it with --assignment ({', '.join(votes)})."
        )
    return built_in()[leaders[0]]


def criteria_called(words: str, known: Collection[str]) -> list[str]:
    """Let a criterion go by any run of its name's parts, such as array or array.spin."""
    found = [name for name in known if f".{words.lower().strip('.')}." in f".{name}."]
    if not found:
        parts = [part for name in known for part in name.split(".")]
        likely = known if "." in words else dict.fromkeys(parts)
        raise GraderError(f"No criterion is called {words!r}. {suggest(words, likely)}")
    return found
