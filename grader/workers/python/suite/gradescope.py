"""Stands in for gradescope-utils, so that a suite needs it neither installed nor in the judge."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, wraps
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

Test = Callable[..., Any]
_PACKAGE = "gradescope_utils.autograder_utils"


def modules() -> dict[str, ModuleType]:
    """Return the package's modules, by name."""
    decorators = {
        "weight": partial(_marking, "__weight__"),
        "visibility": partial(_marking, "__visibility__"),
        "number": partial(_marking, "__number__"),
        "tags": lambda *tags: _marking("__tags__", tags),
        "hide_errors": lambda val="Test failed": _marking("__hide_errors__", val),
        "partial_credit": _partial_credit,
        "leaderboard": _leaderboard,
    }
    contents: dict[str, dict[str, Any]] = {
        "gradescope_utils": {},
        _PACKAGE: {},
        f"{_PACKAGE}.decorators": decorators,
        f"{_PACKAGE}.files": {"check_submitted_files": _missing_files, "SUBMISSION_BASE": "."},
        f"{_PACKAGE}.json_test_runner": {"JSONTestRunner": None},
    }
    made = {name: ModuleType(name) for name in contents}
    for name, module in made.items():
        vars(module).update(contents[name], __path__=[])
        package, _, child = name.rpartition(".")
        if package:
            setattr(made[package], child, module)
    return made


def take_credit(test: Test) -> Fraction | None:
    """Return the share of its weight that a test has just given itself, if it has."""
    given = getattr(test, "given_score", None)
    if given is None or given.points is None:
        return None
    points, given.points = given.points, None
    return as_share(points / given.weight if given.weight else 1)


def as_share(number: float) -> Fraction:
    """Return the nearest simple fraction from 0 to 1. NaN counts as 0."""
    return Fraction(min(number, 1) if number > 0 else 0).limit_denominator(10_000)


def _marking(name: str, val: object) -> Callable[[Test], Test]:
    def mark(test: Test) -> Test:
        setattr(test, name, val)
        return test

    return mark


def _partial_credit(weight: float) -> Callable[[Test], Test]:
    def decorate(test: Test) -> Test:
        given = SimpleNamespace(points=None, weight=weight)
        scoring = _passing(test, set_score=lambda points: setattr(given, "points", float(points)))
        vars(scoring).update(given_score=given, __weight__=weight)
        return scoring

    return decorate


def _leaderboard(column_name: str, sort_order: str = "desc") -> Callable[[Test], Test]:
    return lambda test: _passing(test, set_leaderboard_value=lambda value: None)


def _passing(test: Test, **more: object) -> Test:
    @wraps(test)
    def call(*arguments: Any, **keywords: Any) -> Any:
        return test(*arguments, **keywords, **more)

    return call


def _missing_files(paths: Iterable[str], base: str = ".") -> list[str]:
    """List the files that the submission does not have, in any of its folders."""
    present = {path.name for path in Path().rglob("*")}
    return [path for path in paths if Path(path).name not in present]
