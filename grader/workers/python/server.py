"""The worker's main loop, with a method for each request of the protocol."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

from grader.contract.descriptions import Events
from grader.contract.messages import (
    Answer,
    AssignField,
    BetweenTests,
    Bug,
    Compiled,
    DescribeClass,
    Ended,
    Graph,
    Input,
    InstallPython,
    LinesRun,
    Loaded,
    LoadFile,
    MakeCalls,
    Notice,
    PreparePython,
    ProcessEnded,
    Progress,
    ReadGraph,
    Reply,
    Request,
    Reset,
    Results,
    RunProcess,
    RunProgram,
    RunTests,
    Shapes,
    SurveyUsage,
    TestsRun,
    TrapsSprung,
    Typed,
    Waiting,
    WasReset,
)
from grader.contract.problems import Problem
from grader.contract.suites import CaseEnding

from .binding import Binder
from .calls import Caller
from .channel import Channel, SomeAnswer
from .compiling import PASS_ON
from .console import Console
from .counting import WorkCounter
from .diverting import Diverter
from .guard import Guard, restore_interpreter
from .hooks import Hooks
from .imports import ImportMap
from .leftovers import Leftovers
from .lines import LineTracer
from .loader import Loader
from .members import describe
from .project import Code, prepare
from .recording import Recorder
from .reflection import assign, graph_of, source_of
from .slips import Slips
from .stdlib_patches import StdlibPatches
from .suite.importing import StudentImports
from .suite.processes import run_process
from .suite.running import TestRun
from .tracing import Tracer
from .usage.surveying import survey_usage


class Terminal(NamedTuple):
    """Private copies of the descriptors, which stay open whatever is done to 0, 1 and 2."""

    keyboard: int
    show: Callable[[bytes], None]
    read_line: Callable[[], bytes] | None


class Server:
    def __init__(self, channel: Channel, terminal: Terminal, coverage: Any) -> None:
        self._coverage = coverage
        self._channel = channel
        self._terminal = terminal
        self._ticket = ""
        self._lines: LineTracer | None = None
        self._unload: Callable[[], None] = lambda: None
        self._handlers: dict[type, Callable[[Any], Reply]] = {
            PreparePython: self._prepare,
            SurveyUsage: survey_usage,
            InstallPython: self._install,
            Reset: self._reset,
            LoadFile: self._load,
            MakeCalls: self._make_calls,
            DescribeClass: self._describe_class,
            ReadGraph: self._read_graph,
            AssignField: self._assign,
            RunProgram: self._run,
            RunProcess: self._run_process,
            RunTests: self._run_tests,
        }

    def serve(self) -> NoReturn:
        while True:
            self._reply(*self._channel.receive())

    def _reply(self, ticket: str, request: Request[Any] | Answer) -> None:
        outer, self._ticket = self._ticket, ticket
        try:
            reply = self._handlers[type(request)](request)
            self._send_trace()
            self._channel.send(ticket, reply)
        except MemoryError:
            self._channel.send(ticket, Reply(Problem("memory")))
        except Exception:
            self._channel.send(ticket, Bug(traceback.format_exc()))
        self._ticket = outer

    def _send_trace(self) -> None:
        if self._lines:
            if stacks := self._lines.take():
                self._channel.send(self._ticket, LinesRun(stacks))
            if traps := self._slips.take():
                self._channel.send(self._ticket, TrapsSprung(traps))

    def _ask_judge(self, question: Notice, kind: type[SomeAnswer]) -> SomeAnswer:
        """Send a question, and serve any requests that the judge makes before it answers."""
        with self._guard.uninterrupted(), self._recorder.switched(on=False):
            self._channel.send(self._ticket, question)
            ticket, message = self._channel.receive()
            while not isinstance(message, Answer):
                self._reply(ticket, message)
                ticket, message = self._channel.receive()
        if not isinstance(message, kind):
            self._guard.interrupt("abandoned")
        return message

    def _prepare(self, request: PreparePython) -> Compiled:
        return prepare(request, partial(self._report_progress, index=0))

    def _report_progress(self, file: str, index: int) -> None:
        self._channel.send(self._ticket, Progress(file, index))

    def _install(self, project: InstallPython) -> Reply:
        self._project = project
        self._code = Code(project)
        self._import_map = ImportMap(project.surveys)
        self._guard = Guard(project.folder, project.provided, project.limits.sleep_seconds)
        self._console = Console(self._guard, project.limits.output_bytes, self._terminal.keyboard)
        self._patches = StdlibPatches(self._guard)
        self._counter = WorkCounter(project.folder)
        self._tracer = self._coverage and Tracer(self._coverage, project.folder)
        self._search_path = [*sys.path, project.folder]
        self._leftovers = Leftovers()
        return Reply()

    def _reset(self, request: Reset) -> WasReset:
        setup = request.setup
        arcs = self._tracer.take() if self._tracer else {}
        self._unload()
        restore_interpreter()
        sys.path[:] = self._search_path
        with suppress(OSError):
            os.chdir(self._project.folder)
        self._patches.renew(setup.seed)
        self._console.connect()
        self._caller = Caller(self._guard, self._console, self._counter, self._ask_judge)
        self._handles = self._caller.handles
        self._recorder = Recorder(self._handles, self._console, setup.snapshots)
        diverter = Diverter(
            self._handles, self._channel, self._console, self._guard, self._ask_judge
        )
        self._slips = Slips(self._project.folder, setup.mended)
        # It starts to trace when the reply to this request is sent.
        # Of a run with a slip put right, only the ending counts.
        wants_lines = setup.traces and not setup.mended
        self._lines = LineTracer(self._project.folder) if wants_lines else None
        code = self._code.watched if setup.traces else self._code.plain
        self._loader = Loader(
            self._project,
            request,
            self._import_map,
            self._code.counted if setup.counts_work else code,
            Hooks(setup, self._project.surveys, self._handles, self._recorder, diverter),
            {PASS_ON: self._guard.pass_on, **self._counter.builtins(), **self._slips.builtins()},
        )
        self._binder = Binder(self._project.declarations, request, self._loader, self._guard)
        self._unload = self._unload_code
        # Freeing runs the student's finalizers. After a problem, the judge starts a new worker.
        if self._leftovers.are_large() and (problem := self._quietly(self._leftovers.free)):
            return WasReset(problem, arcs=arcs)
        # Counting work needs the interpreter's one trace function for itself.
        if self._tracer and not setup.counts_work:
            self._tracer.start()
        return WasReset(arcs=arcs)

    def _unload_code(self) -> None:
        self._loader.unload()
        self._leftovers.add(self._loader)

    def _quietly(self, action: Callable[[], object]) -> Problem | None:
        """Run student code, and drop what it prints."""
        with self._console.separate():
            stopped = self._guard.attempt(action, self._project.limits.cpu_seconds)
        return stopped.problem if stopped else None

    def _load(self, request: LoadFile) -> Loaded:
        """Load one file, saying as it goes which statement is running, and describe its classes."""
        reply = Loaded()

        def load() -> None:
            self._loader.module(request.file)
            for declaration in self._project.declarations:
                if declaration.name in request.classes:
                    owner = self._binder.find_class(declaration.name)
                    source = source_of(owner)
                    if source and source.file:
                        reply.classes[declaration.name] = describe(owner, declaration)

        def report(file: str, index: int) -> None:
            with self._guard.uninterrupted():
                self._report_progress(file, index)

        self._loader.follow_statements(report)
        reply.problem = self._quietly(load)
        if reply.problem and self._loader.failed_at:
            self._report_progress(*self._loader.failed_at)
        return reply

    def _make_calls(self, request: MakeCalls) -> Results:
        for step in request.steps:
            is_new = step[0] == "declared" and step[1] not in self._binder.classes
            if is_new and (problem := self._quietly(partial(self._binder.find_class, step[1]))):
                return Results(problem)
        if not self._console.is_terminal:
            self._console.repair()
        return self._caller.answer(request, self._binder)

    def _describe_class(self, request: DescribeClass) -> Shapes:
        reply = Shapes()
        reply.problem = self._quietly(
            lambda: reply.shapes.extend(self._handles.shapes(request.number))
        )
        return reply

    def _read_graph(self, request: ReadGraph) -> Graph:
        root, reply = self._handles[request.number], Graph()
        read = partial(graph_of, root, self._handles, self._caller.layouts)
        reply.problem = self._quietly(lambda: reply.objects.extend(read()))
        return reply

    def _assign(self, request: AssignField) -> Reply:
        subject = self._handles[request.number]
        value = self._handles.new_codec().decode(request.value)
        return Reply(self._quietly(partial(assign, subject, request.field, value)))

    def _run_process(self, request: RunProcess) -> ProcessEnded:
        return run_process(request, self._loader, self._guard, self._console, self._ask_judge)

    def _run_tests(self, request: RunTests) -> TestsRun:
        def pause(test: str, case: int, last: CaseEnding | None) -> None:
            self._ask_judge(BetweenTests([], None, test, case, last), Input)

        self._loader.share_builtins()
        imports = StudentImports(self._loader, request.modules)
        return TestRun(request, imports, self._guard, self._console, pause).run()

    def _run(self, request: RunProgram) -> Ended:
        """Run a file as the program, stopping to tell the judge whenever it waits for input."""
        is_at_end = False

        def show_screen() -> Events:
            self._terminal.show(self._console.take() + request.marker.encode())
            return self._recorder.take()

        def wait_for_line() -> bytes:
            nonlocal is_at_end
            if is_at_end:
                return b""
            self._console.flush()
            self._guard.set_clock(0)
            with self._guard.uninterrupted():
                self._send_trace()
                typed = self._ask_judge(Waiting(show_screen(), self._guard.asking_place()), Typed)
            self._guard.allow(typed.allowance)
            self._guard.set_clock(typed.seconds)
            if typed.line is None:
                is_at_end = True
                return b""
            read_line = self._terminal.read_line
            return read_line() if read_line else f"{typed.line}\n".encode()

        def run() -> None:
            try:
                self._loader.run_as_main(request.file, request.arguments)
            finally:
                self._console.flush()

        with self._console.separate(wait_for_line, is_terminal=True):
            with self._recorder.switched(on=True):
                stopped = self._guard.attempt(run, request.seconds)
            self._guard.allow(1)
            return Ended(stopped.problem if stopped else None, show_screen())
