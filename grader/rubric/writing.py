"""Writes a rubric out whole, for a bundle or a starter."""

from dataclasses import asdict, replace

import msgspec
import yaml

from grader.rubric.model import AssignmentRubric, Rubric
from grader.rubric.reading import FORMAT


def public(rubric: Rubric) -> Rubric:
    """Give the rubric for students: another seed, and a self-check that waits for no person."""
    assignments = {
        name: replace(each, hidden=tuple(dict.fromkeys([*each.hidden, *each.manual])))
        for name, each in rubric.assignments.items()
    }
    return replace(rubric, seed=0 if rubric.seed else 1, assignments=assignments)


def to_yaml(rubric: Rubric) -> str:
    document = {
        "format": FORMAT,
        "seed": rubric.seed,
        "python": rubric.python_name,
        "limits": msgspec.structs.asdict(rubric.limits),
        "assignments": {name: _assignment(each) for name, each in rubric.assignments.items()},
    }
    return yaml.safe_dump(document, sort_keys=False)


def _assignment(rubric: AssignmentRubric) -> dict[str, object]:
    """Leave out the late policy, which only `batch` applies."""
    return {
        "policies": asdict(rubric.policies),
        "criteria": {name: _criterion(rubric, name) for name in rubric.checked},
        "manual": {name: _criterion(rubric, name, rule) for name, rule in rubric.manual.items()},
    }


def _criterion(rubric: AssignmentRubric, name: str, rule: str = "") -> object:
    worth = rubric.points[name]
    points = "off" if worth is None else f"{worth:f}"
    settings = {"hidden": name in rubric.hidden, "rule": rule}
    given = {setting: value for setting, value in settings.items() if value}
    return {"points": points, **given} if given else points
