"""Writes a rubric out whole, for a bundle or a starter."""

from dataclasses import asdict, replace

import msgspec
import yaml

from grader.rubric.model import AssignmentRubric, Rubric
from grader.rubric.reading import FORMAT


def public(rubric: Rubric) -> Rubric:
    """Give what students may see: everything but the seed."""
    return replace(rubric, seed=0 if rubric.seed else 1)


def to_yaml(rubric: Rubric) -> str:
    document = {
        "format": FORMAT,
        "seed": rubric.seed,
        "python": rubric.python_name,
        "limits": msgspec.structs.asdict(rubric.limits),
        "assignments": {
            name: {"policies": asdict(each.policies), "criteria": _criteria(each)}
            for name, each in rubric.assignments.items()
        },
    }
    return yaml.safe_dump(document, sort_keys=False)


def _criteria(rubric: AssignmentRubric) -> dict[str, object]:
    written = {
        name: "off" if worth is None else f"{worth:f}" for name, worth in rubric.points.items()
    }
    return {
        name: {"points": points, "hidden": True} if name in rubric.hidden else points
        for name, points in written.items()
    }
