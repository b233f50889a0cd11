"""What the checks of one submission share."""

import time
from dataclasses import dataclass, field

from grader.errors import CheckError, NotGradable
from grader.judge.assignment import Assignment
from grader.judge.ledger import Ledger
from grader.judge.stalls import StallRecord
from grader.languages.facts import ClassInfo, Unavailable
from grader.languages.project import Project
from grader.result.model import Location
from grader.rubric.model import Rubric


@dataclass
class Examination:
    assignment: Assignment
    project: Project
    rubric: Rubric
    # Whether anybody will read the examples.
    shrinks: bool
    ledger: Ledger = field(default_factory=Ledger)
    stalls: StallRecord = field(default_factory=StallRecord)
    started: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        own = self.rubric.assignments[self.assignment.name]
        self.seed, self.limits = self.rubric.seed, self.rubric.limits
        self.policies, self.criteria = own.policies, own.checked

    def restart_clock(self) -> None:
        self.started = time.monotonic()

    def class_named(self, name: str) -> ClassInfo | Unavailable:
        if name not in self.project.classes:
            raise CheckError(f"{name} is not among the classes of the Assignment")
        return self.project.classes[name]

    def check_time(self) -> None:
        """Give up on code that is slow in every call, though never slow enough to be stopped."""
        if time.monotonic() - self.started > self.limits.submission_seconds:
            raise NotGradable(
                f"Grading took over {self.limits.submission_seconds:g} seconds (the limit "
                "submission_seconds), though no single call went past its own limit."
            )

    def unavailable_classes(self) -> set[str]:
        return {
            name for name, each in self.project.classes.items() if isinstance(each, Unavailable)
        }

    def locate(self, member: str) -> Location | None:
        owner, _, name = member.partition(".")
        info = self.project.classes.get(owner)
        method = info.method(name) if isinstance(info, ClassInfo) else None
        found = method or info
        return found.location if found else None
