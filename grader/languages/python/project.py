"""Gets a Python submission ready: finds its classes, and learns how far each file loads."""

from collections.abc import Iterator
from typing import Any

import msgspec

from grader.errors import NotGradable
from grader.files.storage import MB
from grader.languages.choosing import Chooser
from grader.languages.facts import Call, ClassInfo, Definition, LayoutFault, Unavailable
from grader.languages.project import BLANK_SETUP, Project
from grader.languages.python import style
from grader.languages.python.examples import write_example
from grader.languages.python.portability import warnings_for
from grader.languages.python.reach import unreached_lines
from grader.languages.surveys import ClassSurvey, FileSurvey
from grader.languages.workers import DONE, OWN_WORK_SECONDS
from grader.result.model import Location, Unreached
from grader.sandbox.messages import Description, Message, Problem
from grader.sandbox.problems import what_it_did, where_it_happened
from grader.sandbox.worker import Worker
from grader.workers.python.imports import ImportMap


class PythonProject(Project):
    language = "python"
    measures_coverage = True

    def prepare(self, program_name: str | None) -> None:
        self._limits = self._rubric.limits
        self._stops: dict[str, dict[str, Any]] = {}
        self._stop_places: dict[str, Location] = {}
        self._games: set[str] = set()
        self._compile()
        self.chooser = Chooser[ClassSurvey](
            self.surveys, [each["name"] for each in self.declarations]
        )
        chosen = {each["name"]: self._choose(each["name"]) for each in self.declarations}
        self.homes = {name: found[0] for name, found in chosen.items() if found}
        for path in dict.fromkeys(self.homes.values()):
            described = self._try_loading(path)
            for declaration in self.declarations:
                name = declaration["name"]
                if (found := chosen[name]) and found[0] == path:
                    self.classes[name] = self._assess(declaration, *found, described.get(name))
        for name in chosen:
            self.classes.setdefault(name, self._absence_of(name))
        if program_name:
            self._find_program(program_name)
        usable = {
            info.location.file for info in self.classes.values() if isinstance(info, ClassInfo)
        }
        for path in sorted(usable & set(self._stops) - self._games):
            self.notes.append(f"{self._stops[path]['reason']} The classes above it were graded.")
        self.notes += warnings_for(self, self._rubric.python)

    def fresh_worker(self, setup: dict[str, Any], for_program: bool = False) -> Worker:
        # A game below a class is skipped when the class is wanted, but it may be the program.
        stops = {
            path: stop
            for path, stop in self._stops.items()
            if not (for_program and path in self._games)
        }
        return self.workers.reset({**BLANK_SETUP, **setup, "stops": stops, "homes": self.homes})

    def write_example(self, calls: list[Call], runnable: bool) -> str:
        return write_example(calls, self, runnable)

    def definitions(self) -> Iterator[Definition]:
        return style.definitions(self)

    def layout_faults(self) -> Iterator[LayoutFault]:
        return style.layout_faults(self)

    def unreached(self) -> tuple[Unreached, ...]:
        # A worker reports what it has traced when it is reset.
        self.fresh_worker({})
        return unreached_lines(self)

    def files_in_use(self) -> set[str]:
        """Give the files that were graded, and the student's files that those import."""
        used = [*self.homes.values(), *([self.program] if isinstance(self.program, str) else [])]
        imports = ImportMap(msgspec.to_builtins(self.surveys))
        for path in used:
            places = (imports.find(name, path) for name in self.surveys[path].imports)
            files = (imports.file_of(place) for place in places if place)
            used += [file for file in files if file and file not in used]
        return set(used)

    def _compile(self) -> None:
        sources = dict(self.sources)
        heard: list[Message] = []
        while True:
            worker = self.workers.live()
            content = {
                "sources": sources,
                "folder": self.workers.folder,
                "python": self._rubric.python,
                "declarations": self.declarations,
            }
            reply = worker.request("prepare", content, OWN_WORK_SECONDS, heard.append)
            if reply.surveys is not None:
                break
            worker.stop(DONE)
            culprit = next((each.file for each in reversed(heard) if each.kind == "progress"), "")
            if sources.get(culprit, "\0") == "\0" or reply.problem == Problem("garbled"):
                raise NotGradable(f"the compiler {what_it_did(reply.problem or DONE)}")
            # A file that brings the compiler down counts as one that does not parse.
            sources[culprit] = "\0"
        self.surveys = msgspec.convert(reply.surveys, dict[str, FileSurvey])
        installed = {
            **content,
            "surveys": reply.surveys,
            "code": reply.code,
            "cpu_seconds": self._limits.cpu_seconds,
            "sleep_seconds": self._limits.sleep_seconds,
            "output_bytes": self._limits.output_mb * MB,
        }
        self.workers.install(installed)
        for path, survey in self.surveys.items():
            if survey.error:
                reason = f"Line {survey.error.line} of {path} does not parse ({survey.error.text})."
                self._stop(Location(path, survey.error.line), 0, reason)

    def _stop(self, place: Location, index: int, reason: str) -> None:
        self._stops[place.file] = {"index": index, "reason": reason}
        self._stop_places[place.file] = place

    def _choose(self, name: str) -> tuple[str, ClassSurvey] | None:
        found = self.chooser.definitions(name)
        self._note_choice(name, [path for path, _ in found])
        return found[0] if found else None

    def _try_loading(self, path: str) -> dict[str, Description]:
        """Load a file again and again, each time stopping short of the statement that failed."""
        names = [name for name, home in self.homes.items() if home == path]
        while True:
            heard: list[Message] = []
            worker = self.fresh_worker({})
            content = {"file": path, "classes": names}
            reply = worker.request("load", content, self._limits.cpu_seconds, heard.append)
            if reply.problem is None:
                return reply.classes or {}
            if reply.problem.spoils_worker:
                worker.stop(reply.problem)
            places = [(each.file, each.index) for each in heard if each.kind == "progress"]
            file, index = places[-1] if places else (path, 0)
            if file not in self.surveys or not 0 <= index < self._stops.get(file, {}).get(
                "index", 1e9
            ):
                # No statement is to blame, so the whole file is.
                if self._stops.get(path, {}).get("index") == 0:
                    return {}
                file, index = path, 0
            self._note_failure(file, index, reply.problem)

    def _note_failure(self, file: str, index: int, problem: Problem) -> None:
        lines = self.surveys[file].statement_lines
        place = Location(file, lines[index] if index < len(lines) else 1)
        exact = where_it_happened(problem)
        place = exact if exact and exact.file == file else place
        self._stop(place, index, f"Line {place.line} of {file} {what_it_did(problem)}")
        if problem.kind == "input":
            self._games.add(file)
        if problem.types[0] == "ModuleNotFoundError":
            self.flags.append(f"{file} imports what the grading machine lacks: {problem.text}.")

    def _assess(
        self,
        declaration: dict[str, Any],
        path: str,
        found: ClassSurvey,
        described: Description | None,
    ) -> ClassInfo | Unavailable:
        name, location = declaration["name"], Location(path, found.line)
        if described is None and path in self._stops:
            return Unavailable(self._stops[path]["reason"], self._stop_places[path])
        if described is None:
            return Unavailable(f"Importing {path} does not define {name}.", location)
        if declaration["kind"] in ("class", "module") and self.chooser.is_stub(found):
            return Unavailable(
                f"{name} is not written yet: its methods are all stubs.", location, unwritten=True
            )
        return ClassInfo.of(described, location, found.empty)

    def _absence_of(self, name: str) -> Unavailable:
        path = self.chooser.file_named(name)
        if path in self._stops:
            return Unavailable(self._stops[path]["reason"], self._stop_places[path])
        is_module = any(
            each["name"] == name and each["kind"] == "module" for each in self.declarations
        )
        return Unavailable(
            f"No file defines the {'functions of' if is_module else 'class'} {name}.",
            Location(path, 1) if path else None,
            unwritten=True,
        )

    def _find_program(self, name: str) -> None:
        path = self.chooser.program(name, list(self.homes.values()))
        if path is None:
            self.program = Unavailable(f"No file holds the program, {name}.", unwritten=True)
        elif self.surveys[path].error:
            self.program = Unavailable(self._stops[path]["reason"], self._stop_places[path])
        else:
            self.program = path


PROJECT = PythonProject
