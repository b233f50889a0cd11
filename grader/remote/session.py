"""One run of one check with student code: makes its calls, and turns problems into failures."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, Protocol

from grader.contract.kinds import CannotCross
from grader.contract.messages import Measure, Setup
from grader.contract.names import CONSTRUCTOR, TEXT, is_special
from grader.contract.problems import Location, Problem
from grader.errors import CheckError
from grader.files.storage import MB
from grader.languages.calls import Call, Handle, Link, attach, link_of
from grader.languages.facts import Unavailable
from grader.remote.connection import Connection, Exchange
from grader.remote.console import Console
from grader.remote.display import show_value
from grader.remote.exceptions import RaisedErrors
from grader.remote.failures import Blocked, CallFailed, Failure, Uncatchable
from grader.remote.files import SharedFiles
from grader.remote.handles import STALE
from grader.remote.log import CallLog, as_given
from grader.remote.settings import Models, Settings
from grader.remote.time_limits import TimeLimits
from grader.remote.undo import UndoLog

_OWNER_AND_METHOD = attrgetter("owner", "method")
# Past either, a check that lists an iterator's items would wait, or fill the memory, for nothing.
_MOST_ITEMS = 100_000
_MOST_ITEM_BYTES = 32 * MB
_COST_OF_AN_ITEM = _MOST_ITEM_BYTES // _MOST_ITEMS


class RunningProgram(Protocol):
    # The student's line that asked the latest question to be answered.
    place: Location | None

    def transcript(self) -> str: ...

    def abandon(self) -> None: ...


class Answers(NamedTuple):
    values: list[Any]
    printed: str


class Session:
    def __init__(self, settings: Settings, name: str, stand_ins: frozenset[str]) -> None:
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
        self._console = Console(self.log)
        self._undo = UndoLog()
        self._connection: Connection | None = None
        self._models: Models = {}
        self._setup = Setup()
        self._restarts = 0
        self._after_restart: Callable[[], None] = lambda: None
        # Constructions that travel with the next call, which spares them a round trip.
        self._waiting: list[tuple[Handle, Call]] = []
        self._made_before: set[tuple[str, int]] = set()
        self._modules: dict[str, Any] = {}
        self._item_costs: Counter[Link | None] = Counter()

    # The worker

    @property
    def connection(self) -> Connection:
        return self._connection or self.restart()

    @property
    def is_counting(self) -> bool:
        return self._setup.counts_work

    def restart(
        self, models: Models | None = None, setup: Setup | None = None, keeps_calls: bool = False
    ) -> Connection:
        """Load the submission afresh. Every handle from before is void."""
        self._end_program()
        self._models, self._setup = models or {}, setup or Setup()
        self._restarts += 1
        # The student's code can read its seed, so that must not give away the rubric's.
        seed = sha256(f"{self.settings.seed} {self.name} {self._restarts}".encode()).digest()
        models = {**self.settings.models, **self._models}
        active = self.stand_ins | self.project.unavailable_classes().intersection(models)
        self.log.restart(keeps_calls)
        self.program, self._waiting, self._modules = None, [], {}
        whole_setup = replace(
            self._setup,
            seed=int.from_bytes(seed[:8], "big"),
            stand_ins=tuple(sorted(active)),
            timed_out=tuple(sorted(self.settings.times.timed_out)),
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

    def _end_program(self) -> None:
        if self.program:
            self.program.abandon()

    # Declared classes

    def construct(self, owner: str, made: Sequence[tuple[Handle, Call]], may_wait: bool) -> None:
        """Make the student's object for each handle: now, or with the next call if that is safe."""
        self._require(owner)
        if self.connection.worker.end and not self.program:
            self.restart(self._models, self._setup, keeps_calls=True)
        for handle, call in made:
            # Until it is made, an object goes by the place of its construction in the request.
            link = Link(-1 - len(self._waiting), owner, made_by=call)
            attach(handle, link)
            self._waiting.append((handle, call.replace(subject=link)))
        self.log.add(call for _, call in self._waiting[len(self._waiting) - len(made) :])
        ways = {(owner, len(call.arguments)) for _, call in made}
        is_routine = ways <= self._made_before and not self.settings.times.timed_out
        cannot_go_wrong = len(made) == 1 and not (made[0][1].arguments or made[0][1].keywords)
        if self.connection.is_answering or not (is_routine and (may_wait or cannot_go_wrong)):
            self.settle()
            self._made_before |= ways

    def settle(self) -> None:
        """Make the objects that are still waiting."""
        if self._waiting:
            self.call([])

    def call(
        self, calls: list[Call], measure: Measure = "answer", captures: bool = False
    ) -> Answers:
        """Make declared calls, or measured ones, in one request, and return their answers."""
        if calls and calls[0].subject is None:
            self._require(calls[0].owner)
        times = self.settings.times
        if times.timed_out and len(_members(calls)) > 1 and times.has_timed_out(calls[0].owner):
            # A worker that dies cannot say at which call, so from now on they go one by one.
            return Answers([self.call([call]).values[0] for call in calls], "")
        connection = self.connection
        waiting, self._waiting = self._waiting, []
        together = [call for _, call in waiting] + calls
        received = connection.worker.bytes_received
        exchange = self._send(together, measure, captures)
        results = exchange.results
        for (handle, _), number in zip(waiting, results.values, strict=False):
            if type(number) is int:
                connection.handles.adopt(handle, number)
        made = together[len(waiting) : len(results.values) + 1]
        if results.changes and results.changes.contents:
            made = [as_given(call).replace(changes_argument=bool(call.arguments)) for call in made]
        unreadable = connection.read(exchange, together, first=len(waiting))
        if calls and calls[-1].method == "__next__" and not (unreadable or results.problem):
            unreadable = self._count_item(calls[-1], connection.worker.bytes_received - received)
        if unreadable:
            made = made[: len(exchange.values) + 1]
        if len(made) == len(exchange.values) == 1 and isinstance(exchange.values[0], Handle):
            made = [made[0].replace(result=link_of(exchange.values[0]))]
        self.log.add(made)
        if len(results.values) < len(waiting):
            unmade = together[len(results.values) : len(waiting)]
            self.log.replace_unmade({call.subject for call in unmade}, unmade[0])
        done = min(len(results.values), len(waiting) + len(exchange.values))
        if problem := results.problem or unreadable or _miscount(together, exchange):
            self.log.mark_last_refused()
            self._raise_for(together, done, problem, exchange)
        wants_answers = measure == "answer" and not captures
        for call, value in zip(calls, exchange.values, strict=True):
            if call.method == TEXT and type(value) is not str and wants_answers:
                raise self._not_text(call.owner, value)
        return Answers(exchange.values, results.printed.out if results.printed else "")

    def _require(self, owner: str) -> None:
        why_not = self.project.class_named(owner)
        if isinstance(why_not, Unavailable) and owner not in self.stand_ins:
            raise Blocked.by(why_not)

    def _not_text(self, owner: str, value: object) -> Failure:
        member = f"{owner}.{TEXT}"
        hint = "Return the text rather than printing it." if value is None else None
        summary = (
            f"{self.student_name(member)} returned {show_value(value):.200}, which is not text."
        )
        return Failure(summary, hint=hint, at=member)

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
        connection, given = self.connection, as_given(call)
        received = connection.worker.bytes_received
        self.files.hand_over()
        exchange = self._send([call], "answer", captures=False)
        problem = connection.read(exchange, [call], first=0)
        problem = exchange.results.problem or problem or _miscount([call], exchange)
        if call.name in ("__next__", "__getitem__") and not problem:
            problem = self._count_item(call, connection.worker.bytes_received - received)
        value = None if problem else _answer_of(call, exchange)
        given = _as_made(given, exchange, value, is_refused=problem is not None)
        if not (_note_path(given) or is_aside):
            self._record(given, value, exchange)
        if problem:
            self._raise_for([given], 0, problem, exchange)
        return value

    def _record(self, call: Call, value: Any, exchange: Exchange) -> None:
        if call.result and call.result.origin is None and call.method != CONSTRUCTOR:
            call.result.origin = call.owner, call.method
        self.log.add_undeclared(call)
        self.log.note_answer(value)
        self.files.note_answer(value)
        if self._console.is_followed:
            self.log.note_printing_followed()
        if exchange.sent_changes:
            self.log.note_hidden_step()

    def _count_item(self, call: Call, size: int) -> Problem | None:
        """Return a problem if an iterator has given too much. Indexing may be iteration too."""
        if call.name == "__getitem__" and not (call.arguments and type(call.arguments[0]) is int):
            return None
        self._item_costs[call.subject] += max(size, _COST_OF_AN_ITEM)
        return Problem("endless") if self._item_costs[call.subject] > _MOST_ITEM_BYTES else None

    # Problems

    def student_name(self, member: str) -> str:
        """Return what to call a method in a message: as the student spelt it."""
        owner, _, method = member.rpartition(".")
        if method == CONSTRUCTOR:
            return f"The constructor of {owner}"
        return f"{owner}.{self.project.spelling(owner, method)}"

    def failure_for(
        self, member: str, summary: str, problem: Problem, printed: str = ""
    ) -> CallFailed:
        """Return the failure for a problem, and end a worker that it has left unfit."""
        if problem.kind == "exited":
            printed += problem.text
        failure = CallFailed(summary, problem, printed, member)
        if problem.needs_new_worker:
            self.connection.worker.stop(problem)
            self.time_limits.record_timeout(member, failure)
        return failure

    def _send(self, calls: list[Call], measure: Measure, captures: bool) -> Exchange:
        connection, members = self.connection, _members(calls)
        try:
            if end := connection.worker.end:
                # The object died with its worker, of a problem that has been reported already.
                raise Blocked(f"The submission {end.in_words()}")
            seconds = min(map(self.time_limits.seconds_for, members), default=1)
        except Failure as failure:
            if calls and calls[-1].action != "declared":
                self.errors.raise_fatal(failure)
            raise
        if self.files.has_temporary_folder:
            self.files.hand_over()
        exchange = connection.send(calls, seconds, measure, captures)
        if exchange.results.problem is None:
            self.settings.times.record_returns(members)
        return exchange

    def _raise_for(
        self, calls: list[Call], done: int, problem: Problem, exchange: Exchange
    ) -> NoReturn:
        call = calls[min(done, len(calls) - 1)]
        member, subject = call.member, self.student_name(call.member)
        if self.connection.worker.end:
            # It cannot say where it died. A construction that waited had never failed before.
            calls = [call for call in calls if call.method != CONSTRUCTOR] or calls
            call = calls[0]
            member, subject = call.member, self.student_name(call.member)
            if len(_members(calls)) > 1:
                member, subject = call.owner, f"A method of {call.owner}"
        if problem.kind == "unsupported":
            raise CheckError(problem.text)
        self._refuse_what_cannot_cross(call, problem)
        if cause := self.project.why_missing(call, problem):
            if call.action == "declared":
                raise Blocked.by(cause)
            raise Uncatchable(Blocked.by(cause))
        printed = exchange.results.printed
        text = printed.out + printed.errors if printed else ""
        failure = self.failure_for(member, f"{subject} {problem.in_words()}", problem, text)
        if call.action == "get" and failure.raised("AttributeError") and not problem.frames:
            failure = _missing_name(call, failure)
        if exchange.exception is not None:
            self.errors.raise_as_itself(exchange.exception, failure)
        if call.action == "declared" or problem.kind == "raised":
            self.errors.raise_as_failure(failure, "__next__" in (call.name, call.method))
        self.errors.raise_fatal(failure)

    def _refuse_what_cannot_cross(self, call: Call, problem: Problem) -> None:
        """Blame the check for a value that the worker could not rebuild, or a file out of reach."""
        if problem.exception_name == CannotCross.__name__ and not problem.frames:
            raise CheckError(problem.text)
        is_denied = {"PermissionError", "FileNotFoundException", "AccessDeniedException"}
        path = self.files.unreachable_among([*call.arguments, *call.keywords.values()])
        if path and is_denied.intersection(problem.types):
            raise CheckError(f"student code cannot read {path}. Copy it into tmp_path first")


def _members(calls: Iterable[Call]) -> list[str]:
    return [".".join(pair) for pair in dict.fromkeys(map(_OWNER_AND_METHOD, calls))]


def _miscount(calls: list[Call], exchange: Exchange) -> Problem | None:
    return Problem("garbled") if len(exchange.results.values) != len(calls) else None


def _answer_of(call: Call, exchange: Exchange) -> Any:
    """Return a call's answer. An argument that came back unchanged is the check's own object."""
    value, place = exchange.values[0], exchange.results.returned_argument
    if place is not None and 0 <= place < len(call.arguments):
        return call.arguments[place]
    return value


def _as_made(call: Call, exchange: Exchange, value: Any, is_refused: bool) -> Call:
    """Complete a call with what the worker has said of it, for the example."""
    results, outcome = exchange.results, exchange.exception if is_refused else value
    spelling = results.spelling if results.spelling and results.spelling.isidentifier() else None
    return call.replace(
        name=spelling or call.name,
        method=spelling or call.method,
        shows_result=value is not None or (call.action == "get" and not is_refused),
        result=link_of(outcome) if isinstance(outcome, Handle) else None,
        location=results.location,
        was_refused=is_refused,
        ended_iteration=bool(results.problem and "StopIteration" in results.problem.types),
        changes_argument=bool(call.arguments and results.changes and results.changes.contents),
    )


def _note_path(call: Call) -> bool:
    """Record the path of an object that comes from a module or a class. Return whether it does."""
    holder = call.subject
    is_fetched = (
        call.action == "get"
        and not call.was_refused
        and holder
        and holder.path
        and not is_special(call.name)
    )
    if not (is_fetched and holder and call.result):
        return False
    is_constant = holder.class_name == "module" or holder.is_class
    if is_constant and call.result.path is None:
        call.result.path = f"{holder.path}.{call.name}"
    return is_constant


def _missing_name(call: Call, failure: CallFailed) -> CallFailed:
    missing = CallFailed(f"{call.owner} has no {call.name}.", failure.problem, at=call.member)
    missing.unwritten = True
    return missing
