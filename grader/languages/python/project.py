"""Gets a Python submission ready: finds its classes, its modules and its program."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256

import msgspec

from grader.contract.declarations import Declaration
from grader.contract.descriptions import Description, Trap
from grader.contract.messages import (
    InstallPython,
    LoadFile,
    PreparePython,
    Reset,
    Setup,
)
from grader.contract.names import CONSTRUCTOR, normalize_name
from grader.contract.problems import Location, Problem
from grader.contract.surveys import ClassSurvey, FileSurvey
from grader.languages.calls import Call
from grader.languages.choosing import Chooser
from grader.languages.facts import ClassInfo, Definition, Example, LayoutFault, Unavailable
from grader.languages.file_names import folder_of
from grader.languages.own_data import data_for_top, folders_from, import_root
from grader.languages.project import Project
from grader.languages.python import style
from grader.languages.python.examples import write_example
from grader.languages.python.files import PythonFiles
from grader.languages.python.hints import hint_for
from grader.languages.python.loading import Loading, compile_sources
from grader.languages.python.portability import import_flags, warnings_for
from grader.languages.python.reach import unreached_lines
from grader.languages.python.suite import WorkerTests
from grader.languages.python.template import names_in_module, placeholders_in
from grader.languages.python.usage import survey_usage
from grader.languages.short_methods import only_python_statement
from grader.languages.suites import CaseResult, SuiteTest
from grader.languages.usage import UsageMap
from grader.languages.workers import Workers
from grader.result.model import Unreached
from grader.sandbox.worker import Worker


class PythonProject(Project):
    language = "python"
    measures_coverage = True
    traces_every_line = True
    has_tuples = True

    def prepare(self) -> None:
        # The sources as plain Python, which a notebook's are not.
        self._code = dict(self.sources)
        self._surveys = self._compile()
        self._loading = Loading(self.sources, self._surveys, self._refuse_fault_of_provided)
        names = [declared.class_name for declared in self.declarations]
        self._chooser = Chooser[ClassSurvey](self._surveys, names, self._origins(self._surveys))
        chosen = {
            declared.name: found
            for declared in self.declarations
            if (found := self._choose_class(declared))
        }
        self.class_files = {name: path for name, (path, _) in chosen.items()}
        self.modules = {name: self._choose_module(name) for name in self.requirements.modules}
        files = dict.fromkeys([*self.class_files.values(), *self.module_files().values()])
        self.scripts = {name: self._choose_module(name) for name in self.requirements.scripts}
        if self.requirements.program:
            self.program = self._find_program(self.requirements.program, list(files))
        program = self.program if isinstance(self.program, str) else None
        self.workers.scratch.replace(self._own_data())
        self._put_provided_beside(filter(None, [*files, *self._script_files().values(), program]))
        if self.requirements.suite:
            self._put_at_top({**self.module_files(), **self._script_files()})
        described = {name: info for path in files for name, info in self._load(path).items()}
        for declared in self.declarations:
            name = declared.name
            self.classes[name] = self._assess(declared, chosen.get(name), described.get(name))
        self._files = PythonFiles(
            self._code,
            self._surveys,
            self._chooser,
            chosen,
            self.module_files(),
            program,
            list(self._script_files().values()),
        )
        self._note_partial_loads()
        packages = self._sandbox.packages.homes
        self.notes += warnings_for(self._files, self._rubric.python, packages)
        self.flags += import_flags(self._files, self._loading.failed_imports, packages)

    def graded_files(self) -> dict[str, str]:
        scripts = self._script_files().items()
        own = {name: path for name, path in scripts if path not in self.provided}
        return own | super().graded_files()

    def fresh_worker(self, setup: Setup) -> Worker:
        return self.workers.reset(self._reset(setup))

    def process_worker(self, seed: int, apart: bool) -> Worker:
        """Return a fresh worker for a program: a second one, if the first has a test's objects."""
        return (self._spare if apart else self.workers).reset(self._reset(Setup(seed, watched=())))

    def run_tests(self, tests: Sequence[SuiteTest]) -> Iterator[CaseResult]:
        return self.worker_tests().run(tests)

    def worker_tests(self) -> WorkerTests:
        assert self.requirements.suite
        seed = int(sha256(f"tests {self._rubric.seed}".encode()).hexdigest()[:15], 16)
        # Code that is still loaded must not see the tests' files, nor later code their memory.
        self.workers.stop()
        self._spare.stop()
        return WorkerTests(
            self.requirements.suite,
            self._files,
            self.modules,
            self._spare,
            lambda: self._reset(Setup(seed)),
            self._rubric.limits,
        )

    def close(self) -> None:
        if "_spare" in vars(self):
            self._spare.stop()
        super().close()

    @cached_property
    def _spare(self) -> Workers:
        return self.workers.sibling()

    def _reset(self, setup: Setup) -> Reset:
        stops = self._loading.stops(runs_program=setup.watched is not None)
        skipped = self._loading.skipped.statements
        return Reset(setup, self.class_files, self.module_files(), stops, skipped)

    def why_missing(self, call: Call, problem: Problem) -> Unavailable | None:
        names = [call.method]
        if call.action == "declared" and problem.kind == "missing":
            path = self.class_files.get(call.owner)
            declared = next(found for found in self.declarations if found.name == call.owner)
            if method := declared.method(call.method):
                names += method.names
        elif problem.exception_name in ("ImportError", "AttributeError") and not problem.frames:
            path = self.module_files().get(call.owner)
        else:
            return None
        if path and (cause := self._loading.skipped.why_missing(path, names)):
            return cause
        if path not in self._loading.failures or problem.exception_name == "AttributeError":
            return None
        survey = self._surveys[path]
        written = survey.defines if call.action == "declared" else survey.defines + survey.mentions
        if not set(map(normalize_name, names)).isdisjoint(map(normalize_name, written)):
            return self._loading.failures[path].cause
        if call.action == "declared":
            return None
        return Unavailable(f"{call.owner} has no {call.method}.", Location(path, 1), unwritten=True)

    def write_example(self, calls: Sequence[Call], typed: Sequence[str]) -> Example:
        return write_example(calls, typed, self, self._files)

    def hint_for(self, trap: Trap, problem: Problem | None) -> str | None:
        return hint_for(trap)

    def locate_fields(self, owner: str) -> Location | None:
        return self.locate(f"{owner}.{CONSTRUCTOR}")

    def only_statement(self, method: Location) -> Location:
        return Location(method.file, only_python_statement(self.sources[method.file], method.line))

    def definitions(self) -> Iterator[Definition]:
        return style.definitions(self._files, self.unavailable_classes())

    def classes_in(self, path: str) -> Sequence[ClassSurvey]:
        return self._files.surveys[path].classes

    def layout_faults(self) -> Iterator[LayoutFault]:
        return style.layout_faults(self._files)

    def python_in_use(self, unpacked: set[str]) -> dict[str, str]:
        return {path: self.sources[path] for path in self._files.in_use(unpacked)}

    def survey_usage(self) -> UsageMap | Problem:
        causes = {path: failure.cause for path, failure in self._loading.failures.items()}
        return survey_usage(self._files, causes, self.template, self._sandbox, self._rubric.limits)

    def unreached(self) -> tuple[Unreached, ...]:
        # A worker reports what it has traced when it is reset.
        self.fresh_worker(Setup())
        if self.requirements.suite:
            self.process_worker(0, apart=True)
        return unreached_lines(self._files, self.workers.arcs)

    def _compile(self) -> dict[str, FileSurvey]:
        sources, folder = dict(self.sources), self.workers.folder
        placeholders = placeholders_in(self.template)
        request = PreparePython(
            sources, folder, self._rubric.python, self.declarations, placeholders
        )
        reply = compile_sources(request, self.workers)
        surveys = msgspec.convert(reply.surveys, dict[str, FileSurvey])
        self._code |= reply.rewritten
        sources |= reply.rewritten
        limits = self._worker_limits()
        self.workers.install(
            InstallPython(
                sources,
                folder,
                self.declarations,
                surveys,
                reply.code,
                limits,
                sorted(self.provided),
            )
        )
        return surveys

    def _own_data(self) -> dict[str, bytes]:
        """Return the data to add to the top. That beside the code, or its package, comes first."""
        graded = self.graded_files()
        roots = [import_root(path, name.rpartition(".")[0]) for name, path in graded.items()]
        folders = [*sorted(roots, key=len), *folders_from(graded.values())]
        provided = self.requirements.provided
        return data_for_top(self._submission.files, provided, graded.values(), folders)

    def _put_provided_beside(self, paths: Iterable[str]) -> None:
        """Let code find the provided files from its own `__file__`, wherever it lies."""
        provided = self.requirements.provided.loose_files
        if not provided:
            return
        for folder in sorted(set(map(folder_of, paths)) - {""}):
            self.workers.scratch.add({f"{folder}/{name}": data for name, data in provided.items()})

    def _script_files(self) -> dict[str, str]:
        return {name: file for name, file in self.scripts.items() if isinstance(file, str)}

    def _put_at_top(self, files: dict[str, str]) -> None:
        """Put each file where a suite would look for it, whatever it is called."""
        paths = {f"{name.replace('.', '/')}.py": path for name, path in files.items()}
        moved = {name: path for name, path in paths.items() if not path.endswith("__init__.py")}
        self.workers.scratch.add({name: self._code[path].encode() for name, path in moved.items()})

    def _files_for(self, module: str) -> list[str]:
        return self._chooser.modules(module, names_in_module(self.template, module))

    def _choose_class(self, declared: Declaration) -> tuple[str, ClassSurvey] | None:
        found = self._chooser.definitions(declared.class_name)
        if declared.module:
            allowed = self._files_for(declared.module)
            found = [(path, survey) for path, survey in found if path in allowed]
        self._note_choice(declared.name, [path for path, _ in found])
        return found[0] if found else None

    def _choose_module(self, name: str) -> str | Unavailable:
        paths = self._files_for(name)
        if not paths:
            file = f"{name.replace('.', '/')}.py"
            return Unavailable(f"No file is called {file}.", unwritten=True)
        origins = self._chooser.origins
        renamed = [path for path in origins.versions(paths[0]) if path not in paths]
        paths += [path for path in renamed if origins.are_rivals(paths[0], path)]
        self._note_choice(name, paths)
        return self._loading.failures[paths[0]].cause if self._surveys[paths[0]].error else paths[0]

    def _load(self, path: str) -> dict[str, Description]:
        request = LoadFile(path, [name for name, file in self.class_files.items() if file == path])
        seconds = self._rubric.limits.cpu_seconds
        return self._loading.load(request, lambda: self.fresh_worker(Setup()), seconds)

    def _assess(
        self,
        declared: Declaration,
        found: tuple[str, ClassSurvey] | None,
        described: Description | None,
    ) -> ClassInfo | Unavailable:
        if found is None:
            return self._absence_of(declared)
        path, survey = found
        name, location = declared.class_name, Location(path, survey.line)
        if described is None and path in self._loading.failures:
            return self._loading.failures[path].cause
        if described is None:
            return Unavailable(f"Importing {path} does not define {name}.", location)
        if declared.kind in ("class", "module") and self._chooser.is_stub(survey):
            return Unavailable.not_written(name, survey, location)
        return ClassInfo.of(described, location, survey.empty)

    def _absence_of(self, declared: Declaration) -> Unavailable:
        path = self._chooser.file_named((declared.module or declared.class_name).rpartition(".")[2])
        if path in self._loading.failures:
            return self._loading.failures[path].cause
        names = [name for method in declared.methods for name in method.names]
        wanted = names if declared.kind == "module" else [declared.class_name]
        if cause := self._loading.skipped.why_missing(None, wanted):
            return cause
        what = "functions of" if declared.kind == "module" else "class"
        reason = f"No file defines the {what} {declared.class_name}."
        if declared.module:
            reason = (
                f"The module {declared.module} does not define the {what} {declared.class_name}."
            )
        return Unavailable(reason, Location(path, 1) if path else None, unwritten=True)

    def _find_program(self, name: str, graded: list[str]) -> str | Unavailable:
        path = self._chooser.program(name, graded)
        if path is None:
            return Unavailable(f"The program {name} was not found in any file.", unwritten=True)
        return self._loading.failures[path].cause if self._surveys[path].error else path

    def _note_partial_loads(self) -> None:
        infos = [info for info in self.classes.values() if isinstance(info, ClassInfo)]
        graded = {*(info.location.file for info in infos), *self.module_files().values()}
        self.notes += self._loading.notes(graded)


PROJECT = PythonProject
