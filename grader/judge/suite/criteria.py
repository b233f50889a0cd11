"""Decides which criterion each of a suite's tests belongs to."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import CheckError, suggest
from grader.files.storage import shown
from grader.judge.suite.state import SuiteState
from grader.languages.suites import SuiteTest
from grader.remote.lending import SuiteData
from grader.rubric.model import AssignmentRubric

if TYPE_CHECKING:
    import pytest

    from grader.remote.forecast import Plan


@dataclass(frozen=True)
class SuiteCheck:
    test: SuiteTest
    criterion: str
    path: Path
    # What the judge runs. There is none for a test that runs in the worker.
    cases: "tuple[pytest.Function, ...]" = ()
    data: SuiteData | None = None
    state: SuiteState | None = None
    # The calls to expect in each case, by its id. None if no call may be made ahead.
    plans: "dict[str, Plan] | None" = None

    @property
    def docstring(self) -> str:
        return self.test.rule or f"The test `{self.test.name.rpartition('.')[2]}` passes."


def short_names_of(test: str) -> list[str]:
    """Return the criteria that would be a test's own: each end of its name, the shortest first."""
    parts = [re.sub(r"[^\w-]+", "_", part) for part in test.lower().split(".")]
    return [".".join(parts[start:]) for start in reversed(range(len(parts)))]


def matches(pattern: str, test: str) -> bool:
    """Return whether a pattern fits a run of the parts of a test's name."""
    return bool(_compiled(pattern).search(test))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # As pytest and JUnit write a test's name.
    dotted = re.sub(r"::|[/#]", ".", re.sub(r"\.(py|java)(?=::|$)", "", pattern))
    words = ".*".join(map(re.escape, dotted.split("*")))
    return re.compile(rf"(^|\.){words}($|\.)", re.IGNORECASE)


def criteria_of(
    tests: Collection[SuiteTest], rubric: AssignmentRubric, checks: Path
) -> dict[str, str]:
    """Return each test's criterion: one of its own name, or else the first with its pattern."""
    found = {}
    for test in tests:
        own = [name for name in reversed(short_names_of(test.name)) if name in rubric.places]
        grouping = [
            name
            for name in rubric.checked
            if any(matches(pattern, test.name) for pattern in rubric.tests.get(name, ()))
        ]
        exact = [name for name in grouping if test.name in rubric.tests[name]]
        names = [*exact, *(name for name in own if name not in rubric.tests), *grouping]
        if not names:
            raise CheckError(
                f"{shown(checks / test.file)}: the test {test.name} has no criterion. Give it one "
                f"in the rubric, or write `{short_names_of(test.name)[0]}: off` there."
            )
        found[test.name] = names[0]
    return found


def refuse_unmatched(name: str, rubric: AssignmentRubric, tests: Iterable[SuiteTest]) -> None:
    """Refuse a criterion that has no test."""
    if name in rubric.tests:
        cause = (
            f"no test that fits {', '.join(rubric.tests[name])} is left for the criterion {name}."
        )
    else:
        known = [short_names_of(test.name)[0] for test in tests]
        cause = f"no test is called {name}. {suggest(name, known)} To group some, give it `tests`."
    raise CheckError(f"{rubric.places[name]}: {cause}")
