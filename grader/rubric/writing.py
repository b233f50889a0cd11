"""Writes a complete rubric as YAML, for a bundle or a starter."""

from dataclasses import asdict, replace

import msgspec
import yaml

from grader.rubric.model import AssignmentRubric, Rubric
from grader.rubric.reading import FORMAT


def public(rubric: Rubric) -> Rubric:
    """Return the rubric for students, with a different seed and the manual criteria hidden."""
    assignments = {name: own.with_hidden(own.manual) for name, own in rubric.assignments.items()}
    return replace(rubric, seed=0 if rubric.seed else 1, assignments=assignments)


def to_yaml(rubric: Rubric) -> str:
    document = {
        "format": FORMAT,
        "seed": rubric.seed,
        "python": rubric.python_name,
        "limits": msgspec.structs.asdict(rubric.limits),
        "assignments": {name: _assignment(own) for name, own in rubric.assignments.items()},
    }
    return yaml.safe_dump(document, sort_keys=False)


def _assignment(rubric: AssignmentRubric) -> dict[str, object]:
    """Return one assignment's settings, without the late policy, which only `batch` applies."""
    return {
        **({"packages": list(rubric.packages)} if rubric.packages else {}),
        **({"in_worker": list(rubric.in_worker)} if rubric.in_worker else {}),
        "policies": asdict(rubric.policies),
        "criteria": {
            name: _criterion(rubric, name, rubric.rules.get(name, ""), rubric.tests.get(name, ()))
            for name in rubric.checked
        },
        "manual": {name: _criterion(rubric, name, rule) for name, rule in rubric.manual.items()},
    }


def _criterion(
    rubric: AssignmentRubric, name: str, rule: str, tests: tuple[str, ...] = ()
) -> object:
    worth = rubric.points[name]
    points = "off" if worth is None else f"{worth:f}"
    settings = {
        "hidden": name in rubric.hidden,
        "bonus": name in rubric.bonus,
        "credit": "share" if name in rubric.by_share else "",
        "rule": rule,
        "tests": list(tests),
    }
    given = {setting: value for setting, value in settings.items() if value}
    return {"points": points, **given} if given else points
