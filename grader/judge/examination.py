"""What the checks of one submission share."""

import time
from dataclasses import dataclass, field
from typing import Any

from grader.errors import NotGradable
from grader.judge.declarations import Assignment
from grader.judge.ledger import Ledger
from grader.languages.facts import ClassInfo, Unavailable
from grader.languages.project import Project
from grader.result.model import Location
from grader.rubric.model import Limits


@dataclass
class Examination:
    assignment: Assignment
    project: Project
    seed: int
    limits: Limits
    policies: Any
    ledger: Ledger
    # Whether anybody will read the examples.
    shrinks: bool
    # The methods that have once used up a limit. They do not get the whole of it again.
    stalled: set[str] = field(default_factory=set)
    returned: set[str] = field(default_factory=set)
    started: float = field(default_factory=time.monotonic)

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
