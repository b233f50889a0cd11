"""What the judge needs of a submission, in whichever language it is written."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import ClassVar

from grader.contract.descriptions import Trap
from grader.contract.messages import Setup, WorkerLimits
from grader.contract.names import normalize_name
from grader.contract.problems import Location, Problem
from grader.contract.surveys import ClassSurvey, FileSurvey
from grader.errors import CheckError, NotGradable
from grader.files.storage import MB
from grader.intake.sources import source_text
from grader.intake.submission import Submission
from grader.known_languages import LANGUAGES
from grader.languages.calls import Call
from grader.languages.facts import (
    ClassInfo,
    Definition,
    Example,
    LayoutFault,
    Requirements,
    Unavailable,
)
from grader.languages.file_names import names_in
from grader.languages.origins import Origins
from grader.languages.suites import CaseResult, SuiteTest
from grader.languages.usage import UsageMap
from grader.languages.workers import Workers
from grader.result.model import Unreached
from grader.rubric.model import Rubric
from grader.sandbox.sandbox import Sandbox
from grader.sandbox.worker import Worker

_MOST_NOTED_COPIES = 10
_MOST_NAMED = 4


class Project(ABC):
    language: ClassVar[str]
    # What a program's turn may take beyond its limit, to load the parts of the library it uses.
    warm_up_seconds: ClassVar[float] = 0
    measures_coverage: ClassVar[bool] = False
    traces_every_line: ClassVar[bool] = False
    # Without them, a list answers for a declared tuple.
    has_tuples: ClassVar[bool] = False

    def __init__(
        self, submission: Submission, requirements: Requirements, sandbox: Sandbox, rubric: Rubric
    ) -> None:
        provided = requirements.provided
        given = self._own_sources(provided.files)
        self.sources = self._own_sources(provided.without_copies(submission.files)) | given
        # The sources that are the course's, and not the student's.
        self.provided = frozenset(given)
        self.template = self._own_sources(requirements.template)
        self.requirements = requirements
        self.declarations = list(requirements.declarations)
        self.classes: dict[str, ClassInfo | Unavailable] = {}
        # The file that each declared class was taken from.
        self.class_files: dict[str, str] = {}
        # The file of each module that checks import, and the file to run.
        self.modules: dict[str, str | Unavailable] = {
            name: Unavailable(f"No Python file holds the module {name}.", unwritten=True)
            for name in requirements.modules
        }
        self.program: str | Unavailable = Unavailable("The assignment has no program.")
        self.notes: list[str] = []
        self.flags: list[str] = []
        # The files that each class or module could be taken from, the chosen one first.
        self._choices: dict[str, list[str]] = {}
        self.workers = Workers(provided.laid_over(submission.files), sandbox, rubric.limits)
        self._submission = submission
        self._sandbox = sandbox
        self._rubric = rubric

    @abstractmethod
    def prepare(self) -> None:
        """Find the classes, the modules and the program, and learn which can be judged."""

    @abstractmethod
    def fresh_worker(self, setup: Setup) -> Worker:
        """Return a worker that remembers nothing of what the student's code has done."""

    @abstractmethod
    def write_example(self, calls: Sequence[Call], typed: Sequence[str]) -> Example:
        """Write calls as code. `typed` are the lines that they read as input."""

    @abstractmethod
    def definitions(self) -> Iterator[Definition]:
        """List the classes and methods in the files that are graded."""

    @abstractmethod
    def layout_faults(self) -> Iterator[LayoutFault]:
        """List the layout faults in those files."""

    @abstractmethod
    def survey_usage(self) -> UsageMap | Problem:
        """Have a worker find what each piece of the student's code uses."""

    @cached_property
    def usage(self) -> UsageMap | Problem:
        return self.survey_usage()

    def run_tests(self, tests: Sequence[SuiteTest]) -> Iterator[CaseResult]:
        """Run some of the suite's tests inside a worker. Each has at least one result."""
        raise NotImplementedError

    def class_named(self, name: str) -> ClassInfo | Unavailable:
        if name not in self.classes:
            raise CheckError(f"{name} is not among the classes of the Assignment")
        return self.classes[name]

    def unavailable_classes(self) -> set[str]:
        return {name for name, info in self.classes.items() if isinstance(info, Unavailable)}

    def module_files(self) -> dict[str, str]:
        return {name: file for name, file in self.modules.items() if isinstance(file, str)}

    def python_in_use(self, unpacked: set[str]) -> dict[str, str]:
        """Return the text of the Python files that were graded, and of those that they import."""
        return {}

    def locate(self, member: str) -> Location | None:
        """Return where a class, one of its methods or a module is written."""
        owner, _, name = member.partition(".")
        info = self.classes.get(owner)
        method = info.method(name) if isinstance(info, ClassInfo) else None
        if isinstance(info, ClassInfo) and method and method.abstract:
            is_inherited = method.file != info.location.file or method.line < info.location.line
            # An ancestor only asks for the method. It is missing from the class itself.
            method = None if is_inherited else method
        file = self.module_files().get(member.rpartition(".")[0])
        places = [found.location for found in (method, info) if found]
        places = places or [Location(file, 1) if file else None]
        return next((place for place in places if place and place.file not in self.provided), None)

    def locate_fields(self, owner: str) -> Location | None:
        """Return where a class says what its objects hold."""
        return self.locate(owner)

    def locate_helper(self, name: str, user: str) -> Location | None:
        """Return where an undeclared class is written, if that is in the file of a method."""
        place = self.locate(user)
        if place is None:
            return None
        lines = [owner.line for owner in self.classes_in(place.file) if owner.name == name]
        return Location(place.file, lines[0]) if lines else None

    @abstractmethod
    def classes_in(self, path: str) -> Sequence[ClassSurvey]:
        """List the classes that a file defines."""

    def graded_files(self) -> dict[str, str]:
        """Return the student's file for each class and module, and for the program."""
        files = {**self.class_files, **self.module_files()}
        if self.requirements.program and isinstance(self.program, str):
            files["program"] = self.program
        return {name: path for name, path in files.items() if path not in self.provided}

    def doubtful_choices(self) -> Iterator[str]:
        """Yield a flag for each class or module that two files have different work for."""
        graded = self.graded_files().values()
        for name, paths in self._choices.items():
            unused = (path for path in paths if path not in graded)
            if rivals := [
                path for path in unused if self._known_origins.are_rivals(paths[0], path)
            ]:
                listed = ", ".join(rivals[:_MOST_NAMED])
                yield f"{_choice_in_words(name, paths)} There is different work in {listed}."

    def is_blank_starter(self) -> bool:
        return (
            bool(self.template and self.graded_files()) and self._known_origins.is_blank_starter()
        )

    def is_other_work(self) -> bool:
        """Return whether no file or class has a name that the assignment asks for."""
        wanted = set(map(normalize_name, self.requirements.names))
        found = [
            names_in(path, data)
            for path, data in self._submission.files.items()
            if path in self.sources and path not in self.provided and self.sources[path].strip()
        ]
        has_work = self.class_files or self.module_files() or not wanted
        return bool(found) and not has_work and all(map(wanted.isdisjoint, found))

    def notes_on_copies(self) -> list[str]:
        """Name the edited copies of provided files that lie with the graded work."""
        provided, graded = self.requirements.provided, self.graded_files().values()
        copies = [
            path
            for path in provided.edited_copies(self._submission.files)
            if any(provided.is_beside(path, work) for work in graded)
        ]
        return [
            f"Your {path} differs from the course's file, which was used in its place."
            for path in copies[:_MOST_NOTED_COPIES]
        ]

    def why_missing(self, call: Call, problem: Problem) -> Unavailable | None:
        """Return the cause, if a call failed only because its file did not load to the end."""
        return None

    def usual_spelling(self, method: str) -> str:
        return method

    def spelling(self, owner: str, method: str) -> str:
        info = self.classes.get(owner)
        found = info.method(method) if isinstance(info, ClassInfo) else None
        return found.name if found else self.usual_spelling(method)

    def as_literal(self, text: str) -> str:
        """Respell a value that Python has printed, such as True."""
        return text

    @abstractmethod
    def hint_for(self, trap: Trap, problem: Problem | None) -> str | None:
        """Return the hint for a trap of the language, unless it cannot have caused the problem."""

    @abstractmethod
    def only_statement(self, method: Location) -> Location:
        """Return the line of a method's statement if it has only one, or else the method's own."""

    def code_at(self, place: Location) -> str:
        lines = self.sources.get(place.file, "").split("\n")
        return "".join(lines[place.line - 1 : place.line]).strip()

    def quote(self, place: Location, function: str = "") -> str:
        """Return a line's place, and below that its code."""
        inside = f", in {function}" if function else ""
        return f"{place.file}:{place.line}{inside}\n  {self.code_at(place)}"

    def unreached(self) -> tuple[Unreached, ...]:
        """Return the lines that never ran. The sandbox must be one that traces."""
        raise NotImplementedError

    def close(self) -> None:
        self.workers.close()

    def _own_sources(self, files: Mapping[str, bytes]) -> dict[str, str]:
        suffixes = LANGUAGES[self.language].suffixes
        return {
            path: source_text(path, data) for path, data in files.items() if path.endswith(suffixes)
        }

    def _origins(self, surveys: Mapping[str, FileSurvey]) -> Origins:
        self._known_origins = Origins(
            self.sources, surveys, self.template, self.provided, self.requirements
        )
        return self._known_origins

    def _refuse_fault_of_provided(self, cause: Unavailable, uses: Iterable[str]) -> None:
        """Stop at a fault in a provided file, unless it may come from the student's code."""
        owed = {normalize_name(name) for name in self.requirements.names}
        owed -= {normalize_name(PurePosixPath(path).stem) for path in self.provided}
        is_provided = cause.location and cause.location.file in self.provided
        if is_provided and owed.isdisjoint(map(normalize_name, uses)):
            raise NotGradable(f"The fault is in the course's provided/ folder. {cause.reason}")

    def _worker_limits(self) -> WorkerLimits:
        limits = self._rubric.limits
        return WorkerLimits(limits.cpu_seconds, limits.sleep_seconds, int(limits.output_mb * MB))

    def _note_choice(self, name: str, paths: list[str]) -> None:
        if len(paths) > 1:
            self._choices[name] = paths
            self.notes.append(_choice_in_words(name, paths))


def _choice_in_words(name: str, paths: list[str]) -> str:
    return f"{name} was taken from {paths[0]}, and not from {', '.join(paths[1:_MOST_NAMED])}."
