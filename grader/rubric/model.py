"""The types that hold a validated rubric."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

# What an adjustment names in place of a criterion, to add to the sum.
TOTAL = "total"


class Limits(Struct, frozen=True):
    cpu_seconds: Annotated[float, Meta(ge=0.1, le=600)]
    sleep_seconds: Annotated[float, Meta(ge=0, le=3600)]
    submission_seconds: Annotated[float, Meta(ge=1)]
    # The interpreter needs some 40 MB before any student code runs.
    memory_mb: Annotated[int, Meta(ge=96, le=65536)]
    output_mb: Annotated[int, Meta(ge=1, le=64)]
    scratch_mb: Annotated[int, Meta(ge=1, le=65536)]


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    grace_minutes: int = 0
    # In per cent, of what `of` names.
    per_day: Decimal = Decimal(10)
    cap: Decimal = Decimal(100)
    of: Literal["max_score", "score"] = "max_score"
    # For a download whose times name no zone. By default they are in the deadline's.
    download_zone: tzinfo | None = None


@dataclass(frozen=True)
class AssignmentRubric:
    policies: Any
    # Every criterion of the assignment, in its order. One that is switched off has no points.
    points: dict[str, Decimal | None]
    hidden: tuple[str, ...]
    # The criteria that only a person marks, each with its rule.
    manual: dict[str, str]
    late: LatePolicy
    # What students may import beside the standard library, as pip would be asked for it.
    packages: tuple[str, ...]
    # The file and line at which the assignment's own rubric lists each checked criterion.
    places: dict[str, str] = field(compare=False)
    # The criteria whose points add to the score, and not to the maximum.
    bonus: tuple[str, ...] = ()
    # The criteria that earn the share of their checks that pass.
    by_share: tuple[str, ...] = ()
    # What is shown in place of the docstrings of a criterion's checks.
    rules: dict[str, str] = field(default_factory=dict)
    # For an existing suite: the patterns of each criterion that groups tests, and those of the
    # tests that run in the same process as student code.
    tests: dict[str, tuple[str, ...]] = field(default_factory=dict)
    in_worker: tuple[str, ...] = ()

    @property
    def checked(self) -> tuple[str, ...]:
        """The criteria that have checks. The rubric may still assign one to manual marking."""
        return tuple(self.places)

    @property
    def in_force(self) -> dict[str, Decimal]:
        """The points of each criterion that is switched on."""
        return {name: worth for name, worth in self.points.items() if worth is not None}

    @property
    def max_score(self) -> Decimal:
        """What the assignment is out of. A bonus is no part of that."""
        ordinary = (worth for name, worth in self.in_force.items() if name not in self.bonus)
        return Decimal(f"{sum(ordinary, Decimal(0)).normalize():f}")

    @property
    def scoring_options(self) -> tuple[object, ...]:
        """The bonuses, shares and rules, for a hash. It is empty for a rubric that has none."""
        options = self.bonus, self.by_share, self.rules
        return options if any(options) else ()

    @property
    def suite_settings(self) -> tuple[object, ...]:
        """What decides which of a suite's tests are run, where, and for which criterion."""
        return self.checked, list(self.in_force), self.tests, self.in_worker

    @property
    def switched_off_notice(self) -> str:
        """A notice of how many criteria are off, or "". It is easy to omit one by mistake."""
        off = [name for name in self.checked if self.points[name] is None]
        if not off:
            return ""
        return (
            f"The rubric switches off {len(off)} of the {len(self.checked)} criteria, so the total "
            f"is {self.max_score} points. A `criteria` list must name every criterion that counts."
        )

    def with_hidden(self, names: Iterable[str]) -> "AssignmentRubric":
        """Return the rubric with these criteria hidden too."""
        return replace(self, hidden=tuple(dict.fromkeys([*self.hidden, *names])))


@dataclass(frozen=True)
class Rubric:
    seed: int
    python: tuple[int, int]
    limits: Limits
    assignments: dict[str, AssignmentRubric]
    # Whether the instructor chose `python`.
    states_python: bool = field(default=True, compare=False)

    @property
    def python_name(self) -> str:
        return ".".join(map(str, self.python))

    def judging_digest(self, assignment: str, is_suite: bool = False) -> str:
        """Hash the settings that the checks depend on, to detect outdated findings."""
        own = self.assignments[assignment]
        more = own.suite_settings if is_suite else ()
        return _digest(self.seed, self.python, self.limits, own.policies, *own.packages, *more)

    def digest(self, assignment: str) -> str:
        """Hash the settings that affect one assignment's results. YAML comments do not count."""
        own = self.assignments[assignment]
        scoring = (
            own.points,
            own.hidden,
            own.manual,
            *own.scoring_options,
            *own.tests.items(),
            *own.in_worker,
        )
        return _digest(self.judging_digest(assignment), *scoring)

    def only(self, assignment: str) -> "Rubric":
        return replace(self, assignments={assignment: self.assignments[assignment]})

    def with_seed(self, seed: int) -> "Rubric":
        return replace(self, seed=seed)

    def with_default_python(self) -> "Rubric":
        """Return the rubric with the Python that is running, unless it names one itself."""
        if self.states_python:
            return self
        return replace(self, python=sys.version_info[:2], states_python=True)

    def with_due(self, assignment: str, due: datetime) -> "Rubric":
        own = self.assignments[assignment]
        moved = replace(own, late=replace(own.late, due=due))
        return replace(self, assignments={**self.assignments, assignment: moved})


def _digest(*settings: object) -> str:
    return sha256(repr(settings).encode()).hexdigest()
