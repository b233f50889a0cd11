"""Has a worker compile a Python submission, and learns how far each of its files loads."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

from grader.contract.descriptions import Description
from grader.contract.messages import Compiled, LoadFile, Notice, PreparePython, Progress, Stop
from grader.contract.problems import Location, Problem
from grader.contract.surveys import FileSurvey
from grader.errors import NotGradable
from grader.languages.facts import Unavailable
from grader.languages.python.load_faults import parse_fault, statement_fault
from grader.languages.python.notebooks import SkippedParts
from grader.languages.workers import DONE, OWN_WORK_SECONDS, Workers
from grader.sandbox.worker import Worker

# Stands for a file that brought the compiler down, which counts as one that does not parse.
_UNREADABLE = "\0"


def compile_sources(request: PreparePython, workers: Workers) -> Compiled:
    """Compile the files. One that crashes the compiler is replaced in `request.sources`."""
    while True:
        notices: list[Notice] = []
        worker = workers.live()
        reply = worker.request(request, OWN_WORK_SECONDS, notices.append)
        if reply.surveys is not None:
            return reply
        worker.stop(DONE)
        file = _last_progress(notices, "").file
        can_replace = request.sources.get(file, _UNREADABLE) != _UNREADABLE
        if not can_replace or reply.problem == Problem("garbled"):
            raise NotGradable(f"the compiler {(reply.problem or DONE).in_words()}")
        request.sources[file] = _UNREADABLE


@dataclass(frozen=True)
class LoadFailure:
    """Why a file loads only up to one of its top-level statements."""

    index: int
    cause: Unavailable
    reads_input: bool = False


class Loading:
    """What is known of how far each file loads."""

    def __init__(
        self,
        sources: dict[str, str],
        surveys: Mapping[str, FileSurvey],
        on_fault: Callable[[Unavailable, Iterable[str]], None],
    ) -> None:
        """`on_fault` is given each fault, and the modules that its file imports."""
        self._surveys = surveys
        self._on_fault = on_fault
        self.failures: dict[str, LoadFailure] = {}
        self.skipped = SkippedParts(sources)
        # Each file that could not import something, with the text of the error.
        self.failed_imports: list[tuple[str, str]] = []
        for path, survey in surveys.items():
            for left_out in survey.left_out:
                self.skipped.add_cell(path, left_out)
            if survey.error:
                cause = parse_fault(path, sources[path], survey.error)
                on_fault(cause, ())
                self.failures[path] = LoadFailure(0, cause)

    def load(
        self, request: LoadFile, fresh_worker: Callable[[], Worker], seconds: float
    ) -> dict[str, Description]:
        """Load a file again and again, each time stopping short of the statement that failed."""
        path = request.file
        while True:
            notices: list[Notice] = []
            worker = fresh_worker()
            reply = worker.request(request, seconds, notices.append)
            if reply.problem is None:
                return reply.classes
            if reply.problem.needs_new_worker:
                worker.stop(reply.problem)
            last = _last_progress(notices, path)
            known = self.failures.get(last.file)
            is_new = last.index >= 0 and (known is None or last.index < known.index)
            if last.file not in self._surveys or not is_new:
                # No statement is to blame, so the whole file is.
                if path in self.failures and self.failures[path].index == 0:
                    return {}
                last = Progress(path, 0)
            self._record_failure(last.file, last.index, reply.problem)

    def stops(self, runs_program: bool) -> dict[str, Stop]:
        """Return where each file is to stop. Only a program runs the code that reads input."""
        return {
            path: Stop(failure.index, failure.cause.reason)
            for path, failure in self.failures.items()
            if not (failure.reads_input and runs_program)
        }

    def notes(self, graded: Collection[str]) -> Iterator[str]:
        """Yield a note for each of these files that loads only in part."""
        for path, failure in sorted(self.failures.items()):
            if path in graded and failure.index > 0:
                yield f"{failure.cause.reason} The code above it was graded."
        yield from self.skipped.notes(graded)

    def _record_failure(self, file: str, index: int, problem: Problem) -> None:
        lines = self._surveys[file].statement_lines
        start = Location(file, lines[index] if index < len(lines) else 1)
        cause = statement_fault(file, lines, index, problem)
        if problem.kind != "input":
            imports = [name.rpartition(".")[2] for name in self._surveys[file].imports]
            self._on_fault(cause, imports)
        if not self.skipped.add_statement(start, index, problem, cause):
            self.failures[file] = LoadFailure(index, cause, reads_input=problem.kind == "input")
        if problem.exception_name == "ModuleNotFoundError":
            self.failed_imports.append((file, problem.text))


def _last_progress(notices: list[Notice], file: str) -> Progress:
    """Return the place that the worker reached last, or else the start of a file."""
    places = [notice for notice in notices if isinstance(notice, Progress)]
    return places[-1] if places else Progress(file, 0)
