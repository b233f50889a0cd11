"""Reads the list of packages that students may import."""

from pathlib import Path

from grader.rubric.entries import Entry, read_entries


def read_packages(layers: list[Entry]) -> tuple[str, ...]:
    """Return the last layer's packages, each as pip takes it: `numpy`, or `numpy>=2`."""
    if not layers or layers[-1].is_empty:
        return ()
    return tuple(dict.fromkeys(map(_requirement, layers[-1].items())))


def stated_packages(path: Path, assignment: str) -> tuple[str, ...]:
    """Return an assignment's packages, without reading the rest of its rubric."""
    section = read_entries(path).entries(None, "setting")["assignments"]
    parts = section.entries(None, "assignment")[assignment].entries(None, "section")
    return read_packages([parts["packages"]] if "packages" in parts else [])


def _requirement(entry: Entry) -> str:
    from packaging.requirements import InvalidRequirement, Requirement

    advice = "Give its name on PyPI and perhaps a version, as in numpy or numpy==2.2.6."
    try:
        requirement = Requirement(entry.text())
    except InvalidRequirement:
        entry.refuse(f"{entry.text()!r} is not a package. {advice}")
    if requirement.url or requirement.marker:
        entry.refuse(f"a package cannot have an address or a condition. {advice}")
    return str(requirement)
