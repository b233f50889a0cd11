"""One run of one check with student code: makes its calls, and turns problems into failures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from grader.contract.descriptions import Trap
from grader.contract.messages import Measure, Setup
from grader.contract.names import CONSTRUCTOR, TEXT
from grader.contract.problems import Location, Problem
from grader.errors import CheckError
from grader.languages.calls import Call, Handle, Link, attach, link_of
from grader.languages.facts import Unavailable
from grader.remote.batching import Batch, Verify, WaitingCall, can_wait
from grader.remote.call_problems import CallProblems, members_of
from grader.remote.changed_arguments import as_given, with_changes
from grader.remote.connection import Connection
from grader.remote.console import Console
from grader.remote.exceptions import RaisedErrors
from grader.remote.failures import Blocked, CallFailed, Uncatchable
from grader.remote.files import SharedFiles
from grader.remote.forecast import Forecast
from grader.remote.handles import STALE
from grader.remote.log import CallLog
from grader.remote.read_ahead import ReadAhead
from grader.remote.sending import Sender
from grader.remote.settings import Models, Settings
from grader.remote.time_limits import TimeLimits
from grader.remote.undeclared import UndeclaredCalls
from grader.remote.undo import UndoLog


class RunningProgram(Protocol):
    # The student's line that asked the latest question to be answered.
    place: Location | None

    def transcript(self) -> str: ...

    def abandon(self) -> None: ...


class Answers(NamedTuple):
    values: list[Any]
    printed: str


class Session:
    def __init__(
        self,
        settings: Settings,
        name: str,
        stand_ins: frozenset[str],
        forecast: Forecast | None = None,
    ) -> None:
        self.settings = settings
        self.project = settings.project
        # The classes and methods that stand-ins are to answer for, and those for which they did.
        self.stand_ins = stand_ins
        self.used_stand_ins: set[str] = set()
        self.log = CallLog()
        self.files = SharedFiles(self.project.workers.scratch)
        self.errors = RaisedErrors(settings.classes)
        self.time_limits = TimeLimits(settings.times, stand_ins)
        self.program: RunningProgram | None = None
        self.name = name
        # For a failure that is run again: whether to report lines and slips, and a slip to mend.
        self.traces = False
        self.mended: Trap | None = None
        self.read_ahead = ReadAhead()
        self._problems = CallProblems(self.project, self.files, self.errors, self.time_limits)
        self._console = Console(self.log)
        self._sender = Sender(
            settings,
            log=self.log,
            console=self._console,
            files=self.files,
            errors=self.errors,
            time_limits=self.time_limits,
            read_ahead=self.read_ahead,
        )
        self._undeclared = UndeclaredCalls(
            settings,
            self._sender,
            log=self.log,
            console=self._console,
            files=self.files,
            problems=self._problems,
            read_ahead=self.read_ahead,
            forecast=forecast,
        )
        self._undo = UndoLog()
        self._connection: Connection | None = None
        self._models: Models = {}
        self._setup = Setup()
        self._restarts = 0
        self._after_restart: Callable[[], None] = lambda: None
        # Calls that travel with the next one, which spares them a round trip.
        self._waiting: list[WaitingCall] = []
        # Without one, only constructions wait.
        self.batch: Batch | None = None
        self._made_before: set[tuple[str, int]] = set()
        self._modules: dict[str, Any] = {}

    # The worker

    @property
    def connection(self) -> Connection:
        return self._connection or self.restart()

    @property
    def is_connected(self) -> bool:
        """Whether the check has loaded any of the student's code."""
        return self._connection is not None

    @property
    def is_counting(self) -> bool:
        return self._setup.counts_work

    def restart(
        self, models: Models | None = None, setup: Setup | None = None, keeps_calls: bool = False
    ) -> Connection:
        """Load the submission afresh. Every handle from before is void."""
        if self.batch:
            self.settle()
        self._end_program()
        self._models, self._setup = models or {}, setup or Setup()
        self._restarts += 1
        models = {**self.settings.models, **self._models}
        active = self.stand_ins | self.project.unavailable_classes().intersection(models)
        self.log.restart(keeps_calls)
        self._sender.is_traced = self.traces
        self.read_ahead.forget()
        self.program, self._waiting, self._modules = None, [], {}
        whole_setup = replace(
            self._setup,
            seed=self.settings.seed_for(self.name, self._restarts),
            stand_ins=tuple(sorted(active)),
            timed_out=tuple(sorted(self.settings.times.timed_out)),
            traces=self.traces and not self._setup.counts_work,
            mended=self.mended,
        )
        self._connection = Connection(
            self.project.fresh_worker(whole_setup),
            self.settings,
            models,
            active,
            log=self.log,
            console=self._console,
            files=self.files,
            undo=self._undo,
            send=partial(self.call_undeclared, self._restarts),
            on_stand_in=self.used_stand_ins.update,
        )
        if self._setup.watched is None:
            self._after_restart()
        return self._connection

    def after_each_restart(self, action: Callable[[], None]) -> None:
        self._after_restart = action

    def reload(self) -> None:
        """Restart with the same settings."""
        self.restart(self._models, self._setup)

    def next_example(self) -> None:
        if self._connection and self._connection.worker.end:
            self.reload()
        self.log.next_example()
        self.errors.forget()
        self._waiting = []

    def begin_program(self, program: RunningProgram) -> None:
        self.program = program
        self.log.trail.is_of_program = True

    def complete(self) -> None:
        """End a check that has returned. It fails if it has caught a limit that was used up."""
        self.settle()
        if self.errors.fatal:
            raise Uncatchable(self.errors.fatal)

    def close(self) -> None:
        self._end_program()
        self._undo.undo()
        # No handle works from now on.
        self._restarts += 1
        # These refer back to the session. Letting go frees their thousands of objects at once.
        self._connection = self.program = None
        self._after_restart = lambda: None
        self.log.next_example()

    def _end_program(self) -> None:
        if self.program:
            self.program.abandon()

    # Declared classes

    def construct(
        self,
        owner: str,
        made: Sequence[tuple[Handle, list[Any]]],
        keywords: Mapping[str, Any],
        may_wait: bool,
    ) -> None:
        """Make the student's object for each handle: now, or with the next call if that is safe."""
        self._require(owner)
        if self.connection.worker.end and not self.program:
            self.restart(self._models, self._setup, keeps_calls=True)
        for handle, arguments in made:
            # Until it is made, an object goes by the place of its construction in the request.
            making = Call(owner, CONSTRUCTOR, None, arguments, keywords=keywords)
            link = Link(-1 - len(self._waiting), owner, making)
            attach(handle, link)
            wait = self.batch.waiting if self.batch else WaitingCall
            self._waiting.append(wait(making.replace(subject=link), handle))
        if self._is_batching:
            return
        self.log.add([entry.call for entry in self._waiting[len(self._waiting) - len(made) :]])
        ways = {(owner, len(arguments)) for _, arguments in made}
        is_routine = ways <= self._made_before and not self.settings.times.timed_out
        cannot_go_wrong = len(made) == 1 and not (made[0][1] or keywords)
        if self.connection.is_answering or not (is_routine and (may_wait or cannot_go_wrong)):
            self.settle()
            self._made_before |= ways

    def settle(self) -> None:
        """Make the calls that are still waiting."""
        if self._waiting:
            self.call([])

    @contextmanager
    def batching(self, batch: Batch) -> Iterator[None]:
        """Let the calls that give no answer wait for the next that does, or for the block's end."""
        self.settle()
        self.batch = batch
        try:
            yield
            self.settle()
        finally:
            self.batch, self._waiting = None, []

    def call_later(self, call: Call, verify: Verify | None) -> None:
        """Add a call to the batch, with any function that is to judge its answer."""
        assert self.batch
        self._waiting.append(self.batch.waiting(call, None, verify))

    @property
    def _is_batching(self) -> bool:
        # A stand-in or a callback makes its calls while student code waits.
        return self.batch is not None and not self.connection.is_answering

    def call(
        self, calls: list[Call], measure: Measure = "answer", captures: bool = False
    ) -> Answers:
        """Make declared calls, or measured ones, in one request, and return their answers."""
        if calls and calls[0].subject is None:
            self._require(calls[0].owner)
        if calls and self.batch and self._is_batching:
            if measure != "answer" or captures:
                self.settle()
            elif all(map(can_wait, calls)):
                self._waiting += map(self.batch.waiting, calls)
                return Answers([None] * len(calls), "")
        times = self.settings.times
        if times.timed_out and len(members_of(calls)) > 1 and times.has_timed_out(calls[0].owner):
            # A worker that dies cannot say at which call, so from now on they go one by one.
            return Answers([self.call([call], measure).values[0] for call in calls], "")
        connection = self.connection
        waiting, self._waiting = self._waiting, []
        together = [entry.call for entry in waiting] + calls
        exchange = self._sender.send(connection, together, measure, captures)
        results = exchange.results
        for entry, number in zip(waiting, results.values, strict=False):
            if entry.handle is not None and type(number) is int:
                connection.handles.adopt(entry.handle, number)
        made = together[len(waiting) : len(results.values) + 1]
        given = list(map(as_given, made)) if exchange.has_changes else None
        problem = self._sender.read(connection, exchange, together)
        if given:
            made = list(map(with_changes, given, made))
        values = exchange.values[len(waiting) :]
        made = made[: len(values) + 1]
        if len(made) == len(values) == 1 and isinstance(values[0], Handle):
            made = [made[0].replace(result=link_of(values[0]))]
            self.settings.note_origin(made[0])
        self.log.add(made)
        if self.batch:
            self.batch.verify(waiting, exchange.values)
        if problem:
            if unmade := together[len(results.values) : len(waiting)]:
                self.log.replace_unmade({call.subject for call in unmade}, unmade[0])
            self.log.mark_last_refused()
            done = min(len(results.values), len(waiting) + len(values))
            self._problems.raise_for(connection.worker, together, done, problem, exchange)
        if measure == "answer" and not captures:
            for call, value in zip(calls, values, strict=True):
                if call.method == TEXT and type(value) is not str:
                    raise self._problems.not_text(call.owner, value)
        return Answers(values, results.printed.out if results.printed else "")

    def _require(self, owner: str) -> None:
        why_not = self.project.class_named(owner)
        if isinstance(why_not, Unavailable) and owner not in self.stand_ins:
            raise Blocked.by(why_not)

    # Imported modules, and any object that is not declared

    def module(self, name: str) -> Any:
        """Return a handle to one of the student's modules."""
        if isinstance(file := self.project.modules[name], Unavailable):
            raise Uncatchable(Blocked.by(file))
        if self._connection is None:
            self.restart()
        if name not in self._modules:
            call = Call(name, "import", None, [], action="import", name=name, shows_result=True)
            self._modules[name] = self.call_undeclared(self._restarts, call, is_aside=True)
            link_of(self._modules[name]).path = name
        return self._modules[name]

    def call_undeclared(self, restarts: int, call: Call, *, is_aside: bool = False) -> Any:
        """Make one undeclared call, for a handle that was given out after so many restarts."""
        call = self.files.with_data_lent(call)
        is_tidying = call.action in ("set", "delete")
        if restarts != self._restarts or self.connection.worker.end:
            if is_tidying:
                # A patch is being undone, on an object that is gone.
                return None
            if restarts != self._restarts:
                raise CheckError(STALE)
        self.settle()
        return self._undeclared.make(self.connection, call, is_aside)

    # Any call

    def student_name(self, member: str) -> str:
        return self._problems.student_name(member)

    def name_of_call(self, call: Call) -> str:
        return self._problems.name_of_call(call)

    def failure_for(self, member: str, summary: str, problem: Problem) -> CallFailed:
        return self._problems.failure_for(self.connection.worker, member, summary, problem)
