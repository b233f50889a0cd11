"""A rubric that has been read and found sound."""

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
    # Where the assignment's own rubric lists each criterion that the checks judge.
    places: dict[str, str] = field(compare=False)

    @property
    def checked(self) -> tuple[str, ...]:
        """List those that the checks judge. A person may be asked to mark one all the same."""
        return tuple(self.places)

    @property
    def in_force(self) -> dict[str, Decimal]:
        return {name: worth for name, worth in self.points.items() if worth is not None}

    @property
    def switched_off_notice(self) -> str:
        """Say how many criteria are off, if any, since leaving one out of a list is easy."""
        off = [name for name in self.checked if self.points[name] is None]
        if not off:
            return ""
        worth = sum(self.in_force.values(), Decimal(0)).normalize()
        return (
            f"The rubric switches off {len(off)} of the {len(self.checked)} criteria, so the total "
            f"is {worth:f} points. A `criteria` list must name every criterion that counts."
        )


@dataclass(frozen=True)
class Rubric:
    seed: int
    python: tuple[int, int]
    limits: Limits
    assignments: dict[str, AssignmentRubric]

    @property
    def python_name(self) -> str:
        return ".".join(map(str, self.python))

    def judging_digest(self, assignment: str) -> str:
        """Hash what the checks depend on. While that stays, no code need be run again."""
        return _digest(self.seed, self.python, self.limits, self.assignments[assignment].policies)

    def digest(self, assignment: str) -> str:
        """Hash what bears on one assignment's results, so that a new comment changes nothing."""
        own = self.assignments[assignment]
        return _digest(self.judging_digest(assignment), own.points, own.hidden, own.manual)

    def with_seed(self, seed: int) -> "Rubric":
        return replace(self, seed=seed)

    def with_due(self, assignment: str, due: datetime) -> "Rubric":
        own = self.assignments[assignment]
        moved = replace(own, late=replace(own.late, due=due))
        return replace(self, assignments={**self.assignments, assignment: moved})


def _digest(*settings: object) -> str:
    return sha256(repr(settings).encode()).hexdigest()
