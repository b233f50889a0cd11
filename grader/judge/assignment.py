"""An assignment, as its author declares it."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from grader.files.storage import code_digest
from grader.judge.authoring import rules_in_docstrings
from grader.judge.declarations import Required
from grader.result.scoring import MANUAL_RULE
from grader.rubric.model import AssignmentRubric


@dataclass(frozen=True)
class Rule:
    """What the handout asks for a criterion, in a sentence, and the freedom that it leaves."""

    text: str
    accepted: str = ""


@dataclass(frozen=True)
class NoPolicies:
    pass


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """What students write, and how it is judged. `checks/__init__.py` calls it ASSIGNMENT."""

    classes: tuple[type[Required], ...] = ()
    # What the file, or the class, that is run as the program is named after.
    program: str | None = None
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
    name: str = field(init=False, default="")
    checks: Path = field(init=False, default=Path())
    folder: Path | None = field(init=False, default=None)


def located(declared: Assignment, name: str, checks: Path, folder: Path | None) -> Assignment:
    found = copy(declared)
    archive = declared.archive or f"{name}_{{name}}"
    vars(found).update(name=name, checks=checks, folder=folder, archive=archive)
    return found


def judging_code_digest(assignment: Assignment) -> str:
    """Hash all the code that a verdict depends on."""
    return sha256(f"{code_digest()} {code_digest(assignment.checks)}".encode()).hexdigest()


def stated_rules(assignment: Assignment, rubric: AssignmentRubric) -> dict[str, Rule]:
    """Give each criterion's rule under a rubric, with those that a person marks."""
    rules = dict(assignment.rules(rubric.policies))
    for name in rubric.checked:
        if name not in rules:
            rules[name] = Rule(rules_in_docstrings(assignment.checks, name))
    for name, text in rubric.manual.items():
        usual = rules[name].text if name in rules else MANUAL_RULE
        rules[name] = Rule(text or usual, MANUAL_RULE)
    return rules
