"""Fixtures of the TopSpin checks. A session lasts for one submission."""

import pytest

from .classes import IMPLEMENTATIONS
from .puzzle import Subject


@pytest.fixture(scope="session")
def subjects() -> dict[str, Subject]:
    return {name: Subject(name, declared) for name, declared in IMPLEMENTATIONS.items()}


@pytest.fixture(params=list(IMPLEMENTATIONS))
def subject(request: pytest.FixtureRequest, subjects: dict[str, Subject]) -> Subject:
    """Return each of the two implementations in turn."""
    subjects[request.param].prepare()
    return subjects[request.param]
