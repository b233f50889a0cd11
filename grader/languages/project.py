"""What the judge needs of a submission, in whichever language it is written."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from grader.files.text import decode
from grader.intake.submission import Submission
from grader.known_languages import LANGUAGES
from grader.languages.facts import Call, ClassInfo, Definition, LayoutFault, Unavailable
from grader.languages.workers import Workers
from grader.result.model import Unreached
from grader.rubric.model import Rubric
from grader.sandbox.messages import Problem, Trap
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.worker import Worker

BLANK_SETUP = {
    "seed": 0,
    "counted": False,
    "snapshots": False,
    **dict.fromkeys(("stand_ins", "stalled", "watched"), ()),
}


class Project(ABC):
    language: ClassVar[str]
    # What a program's turn may take beyond its limit, to load the parts of the library it uses.
    warm_up_seconds: ClassVar[float] = 0
    measures_coverage: ClassVar[bool] = False

    def __init__(
        self,
        submission: Submission,
        declarations: list[dict[str, Any]],
        sandbox: Sandbox,
        rubric: Rubric,
    ) -> None:
        suffix = LANGUAGES[self.language].suffix
        self.sources = {
            path: decode(data) for path, data in submission.files.items() if path.endswith(suffix)
        }
        self.declarations = declarations
        self.classes: dict[str, ClassInfo | Unavailable] = {}
        # The file to run, and the file that each class was taken from.
        self.program: str | Unavailable = Unavailable("The assignment has no program.")
        self.homes: dict[str, str] = {}
        self.notes: list[str] = []
        self.flags: list[str] = []
        self.workers = Workers(submission.files, sandbox, rubric.limits)
        self._sandbox = sandbox
        self._rubric = rubric

    @abstractmethod
    def prepare(self, program_name: str | None) -> None:
        """Find the classes and the program, and learn which of them can be judged."""

    @abstractmethod
    def fresh_worker(self, setup: dict[str, Any], for_program: bool = False) -> Worker:
        """Give a worker that remembers nothing of what the student's code has done."""

    @abstractmethod
    def write_example(self, calls: list[Call], runnable: bool) -> str:
        """Write calls as code: a whole program to paste, or else just the steps."""

    @abstractmethod
    def definitions(self) -> Iterator[Definition]:
        """List the classes and methods in the files that hold the required classes."""

    @abstractmethod
    def layout_faults(self) -> Iterator[LayoutFault]:
        """List the layout faults in those files."""

    def usual_spelling(self, method: str) -> str:
        return method

    def spelling(self, owner: str, method: str) -> str:
        info = self.classes.get(owner)
        found = info.method(method) if isinstance(info, ClassInfo) else None
        return found.name if found else self.usual_spelling(method)

    def as_literal(self, text: str) -> str:
        """Respell a value that Python has printed, such as True."""
        return text

    def hint_for(self, trap: Trap, problem: Problem | None) -> str | None:
        """Explain a trap of the language that sprang on the way to a failure, if it is to blame."""
        return None

    def unreached(self) -> tuple[Unreached, ...]:
        """Give the lines that never ran, in a sandbox that traces."""
        raise NotImplementedError

    def close(self) -> None:
        self.workers.close()

    def _note_choice(self, name: str, paths: list[str]) -> None:
        if paths[1:]:
            others = ", ".join(paths[1:4])
            self.notes.append(f"{name} was taken from {paths[0]}, and not from {others}.")
