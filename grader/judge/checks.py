"""Which criterion each check judges, and whether the check is fit to judge it."""

import inspect
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from grader.errors import CheckError, suggest
from grader.judge.assignment import Assignment
from grader.judge.mistakes import NO_SKIPPING, place_of, place_of_item
from grader.judge.specs import CheckSpec, marked_in, spec_of
from grader.remote.required import declaration_of
from grader.rubric.model import AssignmentRubric


@dataclass(frozen=True)
class Check:
    item: pytest.Function
    criterion: str
    spec: CheckSpec
    docstring: str
    # Its file and line, for a message.
    place: str

    @property
    def path(self) -> Path:
        return self.item.path


def checks_among(
    items: list[pytest.Item], assignment: Assignment, rubric: AssignmentRubric
) -> list[Check]:
    """Return the checks in the order of their criteria."""
    checks = [_check_for(item, assignment, rubric.checked) for item in items]
    return sorted(checks, key=lambda check: rubric.checked.index(check.criterion))


def refuse_unchecked(checked: set[str], rubric: AssignmentRubric) -> None:
    for name, place in rubric.places.items():
        if name not in checked:
            raise CheckError(
                f"{place}: the criterion {name} has no check. Write one with "
                f'@criterion("{name}") in a test_*.py file, or list it under `manual`.'
            )


def refuse_uncollected(items: Iterable[pytest.Item], folder: Path) -> None:
    """Refuse a function or a class that names a criterion, and that pytest would never run."""
    functions = [item for item in items if isinstance(item, pytest.Function)]
    collected = {inspect.unwrap(item.function) for item in functions}
    collected |= {base for item in functions if item.cls for base in item.cls.__mro__}
    for names in namespaces_under(folder):
        for check in map(inspect.unwrap, marked_in(names)):
            if check not in collected:
                place = place_of(inspect.getfile(check), inspect.getsourcelines(check)[1])
                raise CheckError(f"{place}: {_why_uncollected(check, collected)}")


def namespaces_under(folder: Path) -> list[dict[str, Any]]:
    """Return the globals of each imported module whose file is in a folder."""
    start = f"{folder}{os.sep}"
    everything = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
    return [names for names in everything if str(names.get("__file__")).startswith(start)]


def _why_uncollected(check: Any, collected: set[Any]) -> str:
    name = check.__name__
    if any(other.__qualname__ == check.__qualname__ for other in collected):
        return f"{name} is hidden by a later check of that name."
    return (
        f"{name} would never run. A check's name starts with test, "
        "its class's with Test, and its file's with test_."
    )


def _check_for(item: pytest.Item, assignment: Assignment, criteria: tuple[str, ...]) -> Check:
    place = place_of_item(item)
    spec = spec_of(item.function, item.cls) if isinstance(item, pytest.Function) else None
    if spec is None or not isinstance(item, pytest.Function):
        raise CheckError(f'{place}: {item.name} names no criterion. Put @criterion("...") on it.')
    if mistake := _mistake_in_item(item) or _mistake_in_spec(spec, assignment):
        raise CheckError(f"{place}: {mistake}")
    try:
        fields = item.callspec.params if hasattr(item, "callspec") else {}
        name = spec.criterion.format(**fields).lower()
    except (LookupError, ValueError):
        raise CheckError(f"{place}: {spec.criterion!r} names no parameter of the check.") from None
    if name not in criteria:
        raise CheckError(f"{place}: no criterion is called {name!r}. {suggest(name, criteria)}")
    # A class that names the criterion states its rule too.
    docstring = item.function.__doc__
    if spec_of(item.function) is None:
        docstring = item.cls.__doc__ or docstring
    return Check(item, name, spec, inspect.cleandoc(docstring or ""), place)


def _mistake_in_item(item: pytest.Function) -> str | None:
    """Return why a check would judge wrongly, or differently from run to run."""
    for mark in item.iter_markers():
        if "empty parameter set" in str(mark.kwargs.get("reason")):
            return f"{item.originalname} is parametrized over no values, so it would never run."
        if mark.name in ("skip", "skipif", "xfail"):
            return f"{NO_SKIPPING}."
    function = item.function
    for flag in ("__unittest_skip__", "__unittest_expecting_failure__"):
        if getattr(function, flag, False) or getattr(item.cls, flag, False):
            return f"{NO_SKIPPING}."
    if getattr(function, "is_hypothesis_test", False):
        return "every student must get the same examples. Use grader.api.for_all, and not given."
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        return f"{item.originalname} is async or has a yield, so its body would never run."
    return None


def _mistake_in_spec(spec: CheckSpec, assignment: Assignment) -> str | None:
    declared = {owner.__name__: declaration_of(owner) for owner in assignment.classes}
    modelled = {owner.__name__ for owner in assignment.stand_ins}
    for name in sorted(member.partition(".")[0] for member in spec.leans_on):
        if name not in declared:
            return f"{name} is not among the classes of the Assignment."
        if name not in modelled and declared[name].kind != "exception":
            return f"it leans on {name}, which is not among the stand_ins of the Assignment."
    for owner, model in assignment.stand_ins.items():
        for name in (method.name for method in declaration_of(owner).methods):
            is_needed = not spec.leans_on.isdisjoint([owner.__name__, f"{owner.__name__}.{name}"])
            is_public = not name.startswith("_") or name.endswith("__")
            if is_needed and is_public and isinstance(model, type) and not hasattr(model, name):
                return f"it leans on {owner.__name__}, whose stand-in has no method {name}."
    methods = {method.name for declaration in declared.values() for method in declaration.methods}
    for name in spec.about:
        if name not in methods and not assignment.modules:
            return f"no method is declared as {name!r}. {suggest(name, sorted(methods))}"
    return None
