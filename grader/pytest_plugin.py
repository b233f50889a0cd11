"""Lets pytest run an assignment's checks. It does nothing, and imports nothing, for other tests."""

from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

# The folder of the checks whose imports are prepared.
_PREPARED = pytest.StashKey[Path]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("puzzle-grader").addoption(
        "--solution",
        metavar="PATH",
        help="the solution to run an assignment's checks against; by default its reference",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    for argument in early_config.known_args_namespace.file_or_dir or ["."]:
        path = Path(argument.partition("::")[0]).resolve()
        for folder in (path, *path.parents):
            _prepare_imports(early_config, folder)


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> None:
    _prepare_imports(parent.config, path)


def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Module | None:
    if _PREPARED not in parent.config.stash:
        return None
    from grader.judge.pytest_adapter import module_in_package

    return module_in_package(module_path, parent.config.stash[_PREPARED], parent)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    folders = {item.path.parent for item in items if _is_check(item)}
    if folders:
        from grader.errors import GraderError

        try:
            _register_runner(config, items, folders)
        except (GraderError, OSError) as error:
            raise pytest.UsageError(str(error)) from None


def _is_check(item: pytest.Item) -> bool:
    return any(hasattr(getattr(item, name, None), "check_spec") for name in ("function", "cls"))


def _prepare_imports(config: pytest.Config, folder: Path) -> None:
    """If the folder is an assignment's, let its checks import the student's modules."""
    parts = folder / "rubric.yaml", folder / "checks" / "__init__.py"
    if _PREPARED in config.stash or not all(map(Path.is_file, parts)):
        return
    from grader import catalog
    from grader.errors import GraderError
    from grader.judge import fixtures
    from grader.judge.assignment import module_names
    from grader.judge.student_imports import importable

    # A mistake shows again, with its place, when the checks are collected.
    with suppress(GraderError):
        pytest.register_assert_rewrite("checks")
        assignment, stack = catalog.read_folder(folder), ExitStack()
        if assignment.suite:
            raise pytest.UsageError(
                f"{folder} was made from an existing suite. To run that on a solution, "
                f"use: grader check SOLUTION --assignment {folder}"
            )
        stack.enter_context(importable(module_names(assignment), assignment.checks))
        config.add_cleanup(stack.close)
        config.pluginmanager.register(fixtures)
        config.stash[_PREPARED] = assignment.checks


def _register_runner(config: pytest.Config, items: list[pytest.Item], folders: set[Path]) -> None:
    from grader import catalog
    from grader.judge.plugin import SolutionPlugin

    assignment = catalog.holding(min(folders))
    if not all(folder.is_relative_to(assignment.checks) for folder in folders):
        raise pytest.UsageError("Run the checks of one assignment at a time.")
    language = catalog.usual_language(assignment, catalog.reference_of)
    solution = Path(config.getoption("solution") or catalog.reference_of(assignment, language))
    own = [item for item in items if item.path.is_relative_to(assignment.checks)]
    plugin = SolutionPlugin(assignment, catalog.rubric_in_force(assignment), solution, own)
    items[:] = [*plugin.checks, *(item for item in items if item not in plugin.checks)]
    config.pluginmanager.register(plugin)
