"""Reads the list of packages that students may import."""

from grader.rubric.entries import Entry


def read_packages(layers: list[Entry]) -> tuple[str, ...]:
    """Return the last layer's packages, each as pip takes it: `numpy`, or `numpy>=2`."""
    if not layers or layers[-1].is_empty:
        return ()
    return tuple(dict.fromkeys(map(_requirement, layers[-1].items())))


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
