"""The worker's main loop: one method for each request of the protocol."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, NoReturn

from .calls import Caller
from .channel import Channel, Message
from .compiling import PASS_ON
from .console import Console
from .counting import WorkCounter
from .diverting import Diverter
from .guard import Guard, restore_interpreter
from .hooks import Hooks
from .imports import ImportMap
from .loader import Loader
from .members import describe
from .project import Code, prepare
from .recording import Recorder
from .reflection import STUDENT_CLASS, assign, graph_of
from .stdlib_patches import Surroundings
from .tracing import Tracer
from .values import Handles


class Terminal(NamedTuple):
    """Private copies of the descriptors, which stay open whatever is done to 0, 1 and 2."""

    keyboard: int
    show: Callable[[bytes], None]
    read_line: Callable[[], bytes] | None


class Server:
    def __init__(
        self, channel: Channel, terminal: Terminal, use_timer: bool, coverage: Any
    ) -> None:
        self._coverage = coverage
        self._channel = channel
        self._terminal = terminal
        self._use_timer = use_timer
        self._unload: Callable[[], None] = lambda: None

    def serve(self) -> NoReturn:
        while True:
            self._answer(self._channel.receive())

    def _answer(self, request: Message) -> None:
        outer, self._channel.ticket = self._channel.ticket, request["ticket"]
        try:
            self._channel.send("reply", getattr(self, "_do_" + request["op"])(request))
        except MemoryError:
            self._channel.send("reply", {"problem": {"kind": "memory"}})
        except Exception:
            self._channel.send("bug", {"text": traceback.format_exc()})
        self._channel.ticket = outer

    def _ask_judge(self, kind: str, content: Message) -> Message:
        """Send a question, and serve any requests that the judge makes before it answers."""
        with self._guard.uninterrupted():
            recording, self._recorder.is_on = self._recorder.is_on, False
            self._channel.send(kind, content)
            while (message := self._channel.receive())["op"] != "resume":
                self._answer(message)
            self._recorder.is_on = recording
        return message

    def _do_prepare(self, request: Message) -> Message:
        return prepare(request, partial(self._report_place, index=0))

    def _report_place(self, file: str, index: int) -> None:
        self._channel.send("progress", {"file": file, "index": index})

    def _do_install(self, project: Message) -> Message:
        self._project = project
        self._declarations = {each["name"]: each for each in project["declarations"]}
        self._code = Code(project)
        self._import_map = ImportMap(project["surveys"])
        self._guard = Guard(project["folder"], project["sleep_seconds"], self._use_timer)
        self._console = Console(self._guard, project["output_bytes"], self._terminal.keyboard)
        self._surroundings = Surroundings(self._guard)
        self._counter = WorkCounter(project["folder"])
        self._tracer = self._coverage and Tracer(self._coverage, project["folder"])
        self._search_path = [*sys.path, project["folder"]]
        return {}

    def _do_reset(self, setup: Message) -> Message:
        """Forget every object and module of the student's."""
        arcs = self._tracer.take() if self._tracer else None
        self._unload()
        restore_interpreter()
        sys.path[:] = self._search_path
        with suppress(OSError):
            os.chdir(self._project["folder"])
        self._surroundings.renew(setup["seed"])
        self._console.connect()
        self._homes = setup["homes"]
        self._handles = Handles()
        call_back = partial(self._ask_judge, "callback")
        self._recorder = Recorder(self._handles, self._console, setup["snapshots"])
        diverter = Diverter(self._handles, self._channel, self._console, call_back)
        self._caller = Caller(
            self._project["declarations"], self._handles, self._guard, self._console, self._counter
        )
        self._loader = Loader(
            self._project,
            setup,
            self._import_map,
            self._code.counted if setup["counted"] else self._code.plain,
            Hooks(setup, self._recorder, diverter),
            {PASS_ON: self._guard.pass_on, **self._counter.builtins()},
        )
        self._unload = self._loader.unload
        self._classes: dict[str, type] = {}
        # Counting work needs the interpreter's one trace function for itself.
        if self._tracer and not setup["counted"]:
            self._tracer.start()
        return {"arcs": arcs}

    def _quietly(self, action: Callable[[], Any]) -> tuple[Any, Message | None]:
        with self._console.separate():
            return self._guard.attempt(action, self._project["cpu_seconds"])

    def _find_class(self, name: str) -> type:
        if name not in self._classes:
            self._classes[name] = self._loader.find_class(name, self._homes.get(name))
        return self._classes[name]

    def _do_load(self, request: Message) -> Message:
        """Load one file, saying as it goes which statement is running, and describe its classes."""

        def load() -> Message:
            self._loader.module(request["file"])
            found = {name: self._find_class(name) for name in request["classes"]}
            return {
                name: describe(owner, self._declarations[name])
                for name, owner in found.items()
                if "shell" not in vars(owner).get(STUDENT_CLASS, ["shell"])
            }

        def report(file: str, index: int) -> None:
            with self._guard.uninterrupted():
                self._report_place(file, index)

        self._loader.on_statement = report
        classes, problem = self._quietly(load)
        if problem and self._loader.failed_at:
            self._report_place(*self._loader.failed_at)
        return {"classes": classes or {}, "problem": problem}

    def _do_call(self, request: Message) -> Message:
        for name in {call[0] for call in request["calls"]}.difference(self._classes):
            _, problem = self._quietly(partial(self._find_class, name))
            if problem:
                return {"problem": problem}
        if self._console.keyboard is None:
            self._console.mend()
        return self._caller.answer(request, self._classes)

    def _do_graph(self, request: Message) -> Message:
        root = self._handles[request["handle"]]
        objects, problem = self._quietly(partial(graph_of, root, self._handles))
        return {"objects": objects or [], "problem": problem}

    def _do_assign(self, request: Message) -> Message:
        subject, value = self._handles[request["handle"]], self._handles.decode(request["value"])
        return {"problem": self._quietly(partial(assign, subject, request["field"], value))[1]}

    def _do_run(self, request: Message) -> Message:
        """Run a file as the program, stopping to tell the judge whenever it waits for input."""

        def show_screen() -> Message:
            self._terminal.show(self._console.take() + request["marker"].encode())
            return {"events": self._recorder.take()}

        is_at_end = False

        def wait_for_line() -> bytes:
            nonlocal is_at_end
            if is_at_end:
                return b""
            self._console.flush()
            self._guard.set_clock(0)
            with self._guard.uninterrupted():
                answer = self._ask_judge("waiting", {**show_screen(), **self._guard.asking_place()})
            if "line" not in answer:
                self._guard.interrupt("abandoned")
            is_at_end = answer["line"] is None
            self._guard.allowance = answer["allowance"]
            self._guard.set_clock(answer["seconds"])
            if is_at_end:
                return b""
            read_line = self._terminal.read_line
            return read_line() if read_line else f"{answer['line']}\n".encode()

        def run() -> None:
            try:
                self._loader.run_as_main(request["file"], request["arguments"])
            finally:
                self._console.flush()

        with self._console.separate(wait_for_line):
            self._recorder.is_on = True
            _, problem = self._guard.attempt(run, request["seconds"])
            self._recorder.is_on, self._guard.allowance = False, 1.0
            return {**show_screen(), "problem": problem}
