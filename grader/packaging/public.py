"""The part of an assignment that students get: all but its private checks and its seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderError
from grader.files.storage import files_under
from grader.judge.assignment import Assignment, Rule, StarterCopy
from grader.judge.check_imports import imports_under
from grader.judge.mistakes import place_of
from grader.judge.rules import stated_rules
from grader.languages.suites import is_private
from grader.rubric.model import Rubric
from grader.rubric.writing import public

if TYPE_CHECKING:
    from grader.judge.collecting import AnyCheck

_PRIVATE_RULE = "See the handout. Its checks are private."


@dataclass(frozen=True)
class PublicPart:
    # It states no rule that comes from a private check's docstring.
    assignment: Assignment
    # For the handout; and for the self-check, which cannot judge the wholly private criteria.
    handout_rubric: Rubric
    rubric: Rubric
    checks: dict[str, bytes]
    copy: StarterCopy


def public_part(assignment: Assignment, whole: Rubric) -> PublicPart:
    rubric = public(whole.only(assignment.name))
    files = files_under(assignment.checks)
    checks = {name: data for name, data in files.items() if not is_private(Path(name))}
    if checks == files:
        return PublicPart(assignment, rubric, rubric, checks, StarterCopy())
    from grader.judge.collecting import with_checks

    _refuse_imports_of_private(assignment)
    own = rubric.assignments[assignment.name]
    shown, private = with_checks(assignment, own, lambda found: _split(found, assignment))
    if not shown:
        raise GraderError(
            f"{assignment.checks}: every check is private, so a self-check would have none to run."
        )
    in_part = private & {check.criterion for check in shown}
    unseen = [name for name in own.checked if name in private - in_part]

    def rules(policies: object) -> dict[str, Rule]:
        stated = assignment.rules(policies)
        written = stated_rules(assignment, replace(own, manual={}), shown)
        return written | {name: Rule(_PRIVATE_RULE) for name in unseen if name not in stated}

    listed = own.with_hidden(unseen)
    unchecked = replace(
        listed,
        places={name: place for name, place in own.places.items() if name not in unseen},
        manual={name: rules(own.policies)[name].text for name in unseen} | own.manual,
    )
    return PublicPart(
        replace(assignment, rules=rules),
        replace(rubric, assignments={assignment.name: listed}),
        replace(rubric, assignments={assignment.name: unchecked}),
        checks,
        StarterCopy(partly_private=tuple(sorted(in_part)), private=tuple(unseen)),
    )


def _split(
    checks: "Sequence[AnyCheck]", assignment: Assignment
) -> "tuple[list[AnyCheck], set[str]]":
    """Return the checks that students get, and the criteria that have private ones."""
    shown, private = [], set()
    for check in checks:
        if is_private(check.path.relative_to(assignment.checks)):
            private.add(check.criterion)
        else:
            shown.append(check)
    return shown, private


def _refuse_imports_of_private(assignment: Assignment) -> None:
    for found in imports_under(assignment.checks):
        package, *rest = found.name.split(".")
        is_by_public = not is_private(found.file.relative_to(assignment.checks))
        if is_by_public and package == assignment.checks.name and is_private(Path(*rest)):
            raise GraderError(
                f"{place_of(found.file, found.line)}: this imports from private/, which no starter "
                "holds. Move what it needs out of there, or move this file in."
            )
