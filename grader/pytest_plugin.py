"""Lets pytest run an assignment's checks. It does nothing, and imports nothing, for other tests."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("puzzle-grader").addoption(
        "--solution",
        metavar="PATH",
        help="the solution to run an assignment's checks against; by default its reference",
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    homes = {
        item.path.parent for item in items if hasattr(getattr(item, "function", None), "check_spec")
    }
    if homes:
        from grader.errors import GraderError

        try:
            _take_charge(config, items, homes)
        except (GraderError, OSError) as error:
            raise pytest.UsageError(str(error)) from None


def _take_charge(config: pytest.Config, items: list[pytest.Item], homes: set[Path]) -> None:
    from grader import catalog
    from grader.judge.collecting import Comparisons
    from grader.judge.plugin import ByHand

    assignment = catalog.holding(min(homes))
    if not all(home.is_relative_to(assignment.checks) for home in homes):
        raise pytest.UsageError("Run the checks of one assignment at a time.")
    solution = Path(config.getoption("solution") or catalog.reference_of(assignment))
    own = [item for item in items if item.path.is_relative_to(assignment.checks)]
    plugin = ByHand(assignment, catalog.rubric_in_force(assignment), solution, own)
    items[:] = [*plugin.checks, *(item for item in items if item not in plugin.checks)]
    config.pluginmanager.register(plugin)
    config.pluginmanager.register(Comparisons())
