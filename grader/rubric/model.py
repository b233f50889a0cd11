"""A rubric that has been read and found sound."""

from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from typing import Annotated, Any

from msgspec import Meta, Struct


class Limits(Struct, frozen=True):
    cpu_seconds: Annotated[float, Meta(ge=0.1, le=600)]
    sleep_seconds: Annotated[float, Meta(ge=0, le=3600)]
    submission_seconds: Annotated[float, Meta(ge=1)]
    # The interpreter needs some 40 MB before any student code runs.
    memory_mb: Annotated[int, Meta(ge=96, le=65536)]
    output_mb: Annotated[int, Meta(ge=1, le=64)]
    scratch_mb: Annotated[int, Meta(ge=1, le=65536)]


@dataclass(frozen=True)
class AssignmentRubric:
    policies: Any
    # Every criterion of the assignment, in its order. One that is switched off has no points.
    points: dict[str, Decimal | None]
    hidden: tuple[str, ...]


@dataclass(frozen=True)
class Rubric:
    seed: int
    python: tuple[int, int]
    limits: Limits
    assignments: dict[str, AssignmentRubric]

    @property
    def python_name(self) -> str:
        return ".".join(map(str, self.python))

    def digest(self, assignment: str) -> str:
        """Hash what bears on one assignment's grades, so that a new comment changes nothing."""
        settings = self.seed, self.python, self.limits, self.assignments[assignment]
        return sha256(repr(settings).encode()).hexdigest()
