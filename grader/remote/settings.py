"""What every session with one submission's code has in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from hashlib import sha256

from grader.contract.declarations import Method
from grader.contract.names import CONSTRUCTOR
from grader.contract.values import Codec
from grader.languages.calls import Call
from grader.languages.project import Project
from grader.remote.conversion import AnswerConverter
from grader.remote.time_limits import SubmissionTimes

# The plain class that can stand in for each declared one, by its name.
Models = Mapping[str, Callable[..., object]]


@dataclass(frozen=True)
class Settings:
    project: Project
    # The declared classes, by name.
    classes: Mapping[str, type]
    # The enums in their type hints, by normalized name.
    enums: Mapping[str, type[Enum]]
    models: Models
    seed: int
    times: SubmissionTimes

    @cached_property
    def methods(self) -> dict[tuple[str, str], Method]:
        return {
            (declaration.name, method.name): method
            for declaration in self.project.declarations
            for method in declaration.methods
        }

    def declared_origin(self, call: Call) -> tuple[str, str] | None:
        """For a call on an undeclared object, return the declared method that gave it out."""
        origin = call.subject.origin if call.subject and call.action != "declared" else None
        return origin if origin in self.methods else None

    def seed_for(self, check: str, number: int) -> int:
        """Return a seed for student code, which can read it. It does not reveal the rubric's."""
        digest = sha256(f"{self.seed} {check} {number}".encode()).digest()
        return int.from_bytes(digest[:8], "big")

    def converter(self, codec: Codec) -> AnswerConverter:
        has_tuples = self.project.has_tuples
        return AnswerConverter(self.enums, has_tuples, codec.set_orders, codec.is_from_here)

    def note_origin(self, call: Call) -> None:
        """Record in a call's result which method it came from."""
        if call.result and call.result.origin is None and call.method != CONSTRUCTOR:
            call.result.origin = self.declared_origin(call) or (call.owner, call.method)
