"""Which criterion each check judges, and whether that fits what the assignment declares."""

from dataclasses import dataclass

import pytest

from grader.errors import CheckError, suggest
from grader.files.storage import shown
from grader.judge.assignment import Assignment
from grader.judge.declarations import CheckSpec, declaration_of
from grader.rubric.model import AssignmentRubric


@dataclass(frozen=True)
class Check:
    item: pytest.Function
    criterion: str
    spec: CheckSpec


def checks_among(
    items: list[pytest.Item], assignment: Assignment, rubric: AssignmentRubric
) -> list[Check]:
    """Give the checks in the order of their criteria."""
    checks = [_check_for(item, assignment, rubric.checked) for item in items]
    return sorted(checks, key=lambda check: rubric.checked.index(check.criterion))


def refuse_unchecked(checks: list[Check], rubric: AssignmentRubric) -> None:
    for name, place in rubric.places.items():
        if not any(check.criterion == name for check in checks):
            raise CheckError(
                f"{place}: the criterion {name} has no check. Write one with "
                f'@criterion("{name}") in a test_*.py file, or list it under `manual`.'
            )


def _check_for(item: pytest.Item, assignment: Assignment, criteria: tuple[str, ...]) -> Check:
    place = f"{shown(item.path)}, line {(item.location[1] or 0) + 1}"
    spec = getattr(getattr(item, "function", None), "check_spec", None)
    if spec is None or not isinstance(item, pytest.Function):
        raise CheckError(f'{place}: {item.name} names no criterion. Put @criterion("...") on it.')
    try:
        fields = item.callspec.params if hasattr(item, "callspec") else {}
        name = spec.criterion.format(**fields).lower()
    except (LookupError, ValueError):
        raise CheckError(f"{place}: {spec.criterion!r} names no parameter of the check.") from None
    if name not in criteria:
        raise CheckError(f"{place}: no criterion is called {name!r}. {suggest(name, criteria)}")
    if mistake := _mistake_in(spec, assignment):
        raise CheckError(f"{place}: {mistake}")
    return Check(item, name, spec)


def _mistake_in(spec: CheckSpec, assignment: Assignment) -> str | None:
    declared = {each.__name__: declaration_of(each) for each in assignment.classes}
    modelled = {each.__name__ for each in assignment.stand_ins}
    for owner in sorted(each.partition(".")[0] for each in spec.leans_on):
        if owner not in declared:
            return f"{owner} is not among the classes of the Assignment."
        if owner not in modelled and declared[owner]["kind"] != "exception":
            return f"it leans on {owner}, which is not among the stand_ins of the Assignment."
    for each, model in assignment.stand_ins.items():
        for name in (method["name"] for method in declaration_of(each)["methods"]):
            is_needed = not spec.leans_on.isdisjoint([each.__name__, f"{each.__name__}.{name}"])
            is_public = not name.startswith("_") or name.endswith("__")
            if is_needed and is_public and isinstance(model, type) and not hasattr(model, name):
                return f"it leans on {each.__name__}, whose stand-in has no method {name}."
    methods = {method["name"] for each in declared.values() for method in each["methods"]}
    for name in spec.about:
        if name not in methods:
            return f"no method is declared as {name!r}. {suggest(name, sorted(methods))}"
    return None
