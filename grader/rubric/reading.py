"""Reads the rubric in layers: the built-in file, the assignment's own, and the instructor's."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_type_hints

from grader.files.storage import shipped
from grader.rubric.criteria import CHECKED_SETTINGS, MANUAL_SETTINGS, read_criterion, read_patterns
from grader.rubric.entries import Entry, read_entries
from grader.rubric.late import read_late_policy
from grader.rubric.model import TOTAL, AssignmentRubric, Limits, Rubric
from grader.rubric.packages import read_packages

FORMAT = 1
_OLDEST_PYTHON = 3, 10
_SECTIONS = ("format", "seed", "python", "limits", "assignments")
_PARTS = ("policies", "criteria", "manual", "late", "packages", "in_worker")


def read_rubric(
    path: Path | None, policy_types: Mapping[str, type], own: Path | None = None
) -> Rubric:
    """Read a rubric for the assignments named, each with the class that holds its policies.

    `own` is the rubric in an assignment's folder. Its criteria take the built-in ones' place.
    """
    paths = filter(None, [shipped("rubric.yaml"), own, path])
    layers = [read_entries(file).entries(_SECTIONS, "setting") for file in paths]
    for entry in _every(layers, "format"):
        if entry.value(int) != FORMAT:
            entry.refuse(f"this grader reads format {FORMAT}. A newer one may read this rubric.")
    sections = []
    for entry in _every(layers[1:] if own else layers, "assignments"):
        # One file may serve a whole course, whose other assignments are in other folders.
        is_shared = own and policy_types.keys() & entry.entries(None, "assignment").keys()
        sections.append(entry.entries(None if is_shared else policy_types, "assignment"))
    python = _version(_every(layers, "python")[-1])
    return Rubric(
        seed=_every(layers, "seed")[-1].value(int),
        python=python,
        # The built-in file may have been edited in place.
        states_python=bool(_every(layers[1:], "python")) or python != _OLDEST_PYTHON,
        limits=_record(Limits, _every(layers, "limits"), "limit", layers[0]["limits"]),
        assignments={
            name: _assignment(_every(sections, name), policies)
            for name, policies in policy_types.items()
        },
    )


def assignment_names(path: Path) -> list[str]:
    top = read_entries(path).entries(_SECTIONS, "setting")
    found = top["assignments"].entries(None, "assignment") if "assignments" in top else {}
    for name, entry in found.items():
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
            entry.refuse(f"an assignment cannot be called {name!r}. Use letters, digits and -.")
    return list(found)


def _every(layers: list[dict[str, Entry]], name: str) -> list[Entry]:
    """Return the entry with this name from each layer that has one."""
    return [layer[name] for layer in layers if name in layer]


def _record(kind: type, layers: list[Entry], noun: str, around: Entry) -> Any:
    """Build an instance of `kind` from its fields in the layers. Later layers win."""
    fields = get_type_hints(kind, include_extras=True)
    values = {}
    for layer in layers:
        for name, entry in layer.entries(fields, noun).items():
            values[name] = entry.value(fields[name])
    for name in fields.keys() - values.keys():
        if not hasattr(kind, name):
            around.refuse(f"the {noun} {name} needs a value, since it has no default.")
    return kind(**values)


def _assignment(layers: list[Entry], policies: type) -> AssignmentRubric:
    parts = [layer.entries(_PARTS, "section") for layer in layers]
    lists = _every(parts, "criteria")
    checked = parts[0]["criteria"].entries(None, "criterion") if "criteria" in parts[0] else {}
    if not checked:
        layers[0].refuse(f"{layers[0].name} needs `criteria`, with the points of each.")
    given = lists[-1].entries(checked, "criterion")
    manual_sections = _every(parts, "manual")
    by_hand = manual_sections[-1].entries(None, "criterion") if manual_sections else {}
    for name, entry in (checked | by_hand).items():
        if name == TOTAL or not re.fullmatch(r"\w[\w.-]*", name):
            entry.refuse(f"a criterion cannot be called {name!r}. Try one such as design.")
    first = {name: read_criterion(entry, CHECKED_SETTINGS) for name, entry in checked.items()}
    settings = {name: read_criterion(entry, CHECKED_SETTINGS) for name, entry in given.items()}
    settings |= {name: read_criterion(entry, MANUAL_SETTINGS) for name, entry in by_hand.items()}
    points = dict.fromkeys(checked) | {name: setting.points for name, setting in settings.items()}
    if not any(points.values()):
        lists[-1].refuse("no criterion here has any points.")
    in_force = {name: settings[name] for name, worth in points.items() if worth is not None}
    if not any(setting.points for setting in in_force.values() if not setting.bonus):
        lists[-1].refuse(
            "all the points are bonus points, so a grade would be out of 0. "
            "Give points to a criterion that is not a bonus."
        )
    worker_lists = _every(parts, "in_worker")
    return AssignmentRubric(
        policies=_record(policies, _every(parts, "policies"), "policy", layers[0]),
        points=points,
        hidden=tuple(name for name in points if name in settings and settings[name].hidden),
        places={name: f"{entry.path}, line {entry.line}" for name, entry in checked.items()},
        manual={name: settings[name].rule for name in by_hand},
        late=read_late_policy(_every(parts, "late")),
        packages=read_packages(_every(parts, "packages")),
        bonus=tuple(name for name, setting in in_force.items() if setting.bonus),
        by_share=tuple(name for name, setting in in_force.items() if setting.credit == "share"),
        rules={
            name: setting.rule
            for layer in (first, settings)
            for name, setting in layer.items()
            if setting.rule and name not in by_hand
        },
        tests={
            name: setting.tests
            for layer in (first, settings)
            for name, setting in layer.items()
            if setting.tests
        },
        in_worker=read_patterns(worker_lists[-1]) if worker_lists else (),
    )


def _version(entry: Entry) -> tuple[int, int]:
    found = re.fullmatch(r"3\.(\d\d)(\.\d+)?", entry.text())
    if found is None:
        entry.refuse(f"python cannot be {entry.text()!r}. Give a version from 3.10 on.")
    return 3, int(found[1])
