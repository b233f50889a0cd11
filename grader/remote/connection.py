"""The exchange with a worker from one reset to the next: calls go out, and questions come back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any

from grader.contract.copying import CannotCross, TooLarge
from grader.contract.descriptions import ClassShape
from grader.contract.messages import (
    Answer,
    Callback,
    CallbackAnswer,
    Deferred,
    DeferredCall,
    DescribeClass,
    Input,
    InputWanted,
    LinesRun,
    MakeCalls,
    Measure,
    Notice,
    Results,
    StandInCall,
    Step,
    TrapsSprung,
)
from grader.contract.names import CONSTRUCTOR
from grader.contract.problems import Problem
from grader.contract.types import ANY
from grader.contract.values import Codec, Garbled, Json, are_json_scalars
from grader.errors import CheckError, GraderError, GraderFault
from grader.languages.calls import Call
from grader.languages.workers import OWN_WORK_SECONDS
from grader.remote.console import Console
from grader.remote.conversion import as_argument
from grader.remote.files import SharedFiles
from grader.remote.handles import Handles
from grader.remote.log import CallLog
from grader.remote.mirrors import Mirrors
from grader.remote.proxies import MakeCall
from grader.remote.settings import Models, Settings
from grader.remote.stand_ins import StandIns
from grader.remote.undo import UndoLog
from grader.sandbox.worker import Worker

# The worker times each call. The judge sees only the request, and allows a limit for so many calls.
_CALLS_PER_LIMIT = 500
_ACTION, _TIMES = attrgetter("action"), attrgetter("times")
_TOO_LARGE = "a value that is too large, or nested too deeply, cannot be passed to student code"


@dataclass(slots=True)
class Exchange:
    """A request's reply, and the codec that can read its values."""

    results: Results
    codec: Codec
    bytes_received: int
    # The check changed a container that student code also holds.
    sent_changes: bool
    # Student code asked a question, or its printing was followed.
    involved_the_check: bool = False
    values: list[Any] = field(default_factory=list)
    exception: BaseException | None = None

    @property
    def has_changes(self) -> bool:
        """Whether student code changed a container that the check also holds."""
        return bool(self.results.changes and self.results.changes.contents)

    @property
    def is_plain(self) -> bool:
        """Whether the calls returned JSON's own values, and did nothing else to the check."""
        results = self.results
        has_effects = results.problem or results.changes or self.involved_the_check
        return not has_effects and are_json_scalars(results.values)


class Connection:
    def __init__(
        self,
        worker: Worker,
        settings: Settings,
        models: Models,
        active: frozenset[str],
        *,
        log: CallLog,
        console: Console,
        files: SharedFiles,
        undo: UndoLog,
        send: MakeCall,
        on_stand_in: Callable[[Iterable[str]], None],
    ) -> None:
        self.worker = worker
        self._settings = settings
        self._log = log
        self._console = console
        self._files = files
        self.handles = Handles(settings.classes, Mirrors(partial(_describe, worker), send), undo)
        self.stand_ins = StandIns(settings, models, active, self.handles, on_stand_in)
        # For the containers that stay shared from one call to the next.
        self._lasting = self.handles.new_codec(for_declared=False)
        self._lasting.keeps_numpy_numbers = True
        self._deferred: list[DeferredCall] = []
        self._questions_asked = 0
        self._questions = self._stand_in_calls = self._messages_in_progress = 0

    @property
    def is_answering(self) -> bool:
        """Whether student code is waiting for the judge, in a callback or a stand-in."""
        return self._questions > 0

    @property
    def shares_nothing(self) -> bool:
        """Whether the check can affect a call only through its arguments, or through files."""
        is_patched = self._console.patched_builtins() or self._files.patched_builtins()
        is_shared = self._lasting.has_containers or self._console.is_followed
        return not (is_patched or is_shared or self.is_answering)

    def send(self, calls: list[Call], seconds: float, measure: Measure, captures: bool) -> Exchange:
        """Send calls in one request. `captures` asks for what they print."""
        is_declared = set(map(_ACTION, calls)) <= {"declared"}
        # In the middle of a message, the two sides do not agree on what they share.
        lasts = (
            len(calls) == 1
            and not is_declared
            and measure == "answer"
            and not self._messages_in_progress
        )
        codec = self._lasting if lasts else self.handles.new_codec(is_declared)
        is_followed = self._console.is_followed and not (self._stand_in_calls or captures)
        patched = self._console.patched_builtins() | self._files.patched_builtins()
        self._messages_in_progress += 1
        try:
            changes = codec.changes() if lasts else None
            builtins = patched and {name: codec.encode(value) for name, value in patched.items()}
            steps = [self._step(call, codec) for call in calls]
        except TooLarge:
            raise CheckError(_TOO_LARGE) from None
        finally:
            self._messages_in_progress -= 1
        listens: Any = "merged" if captures else "apart" if is_followed else "no"
        request = MakeCalls(steps, seconds, measure, listens, changes, builtins)
        in_all = seconds * (1 + sum(map(_TIMES, calls)) / _CALLS_PER_LIMIT)
        before, asked_before = self.worker.bytes_received, self._questions_asked
        results = self.worker.request(request, in_all, self.listen)
        self.catch_up(results.problem)
        if is_followed and results.printed:
            self._console.show(results.printed)
        received = self.worker.bytes_received - before
        is_involved = is_followed or self._questions_asked != asked_before
        return Exchange(results, codec, received, bool(changes and changes.contents), is_involved)

    def read(self, exchange: Exchange, calls: list[Call]) -> Problem | None:
        """Decode the answers, and update the check's containers."""
        results, codec = exchange.results, exchange.codec
        converter = None
        self._messages_in_progress += 1
        try:
            for call, data in zip(calls, results.values, strict=False):
                if type(data) is dict or type(data) is list:
                    data = self._decode_answer(call, data, codec)
                    if call.action == "declared":
                        converter = converter or self._settings.converter(codec)
                        declared = self._settings.methods.get((call.owner, call.method))
                        data = converter.convert(data, declared.returns if declared else ANY)
                exchange.values.append(data)
            if results.exception is not None:
                error = codec.decode(results.exception)
                exchange.exception = error if isinstance(error, BaseException) else None
            if results.changes:
                codec.apply(results.changes)
        except TooLarge:
            return Problem("oversize")
        except Garbled:
            return Problem("garbled")
        except CannotCross as error:
            return Problem("unsupported", str(error))
        finally:
            self._messages_in_progress -= 1
        return None

    def listen(self, notice: Notice) -> None:
        """Take in what the worker says before its reply, and answer any question."""
        if isinstance(notice, Deferred):
            self._deferred += notice.calls
        elif isinstance(notice, TrapsSprung):
            self._log.note_traps(notice.traps)
        elif isinstance(notice, LinesRun):
            self._log.note_lines(notice.stacks)
        else:
            self.catch_up(None)
            self._answer(notice)

    def catch_up(self, problem: Problem | None) -> None:
        """Bring the stand-ins up to date, unless the calls came from code that ran away."""
        if self._deferred:
            calls, self._deferred = self._deferred, []
            if not (problem and problem.needs_new_worker):
                self.stand_ins.catch_up(calls)

    def _step(self, call: Call, codec: Codec) -> Step:
        arguments, keywords, name = call.arguments, {}, call.name or call.method
        if arguments and not are_json_scalars(arguments):
            declared = self._settings.methods.get((call.owner, call.method))
            if call.action == "declared" and declared and not declared.is_variadic:
                arguments = list(map(as_argument, arguments, declared.types))
            arguments = list(map(codec.encode, arguments))
        if call.keywords:
            keywords = {keyword: codec.encode(value) for keyword, value in call.keywords.items()}
        is_making = call.action == "declared" and name == CONSTRUCTOR
        subject = None if call.subject is None or is_making else call.subject.number
        return call.action, call.owner, name, subject, arguments, keywords, call.times

    def _decode_answer(self, call: Call, data: Json, codec: Codec) -> Any:
        try:
            return codec.decode(data)
        except TooLarge:
            # Nobody looks at the answer of a method that is declared to have none.
            if call.shows_result or call.is_tally:
                raise
            return None

    def _answer(self, question: Notice) -> None:
        self._questions += 1
        self._questions_asked += 1
        try:
            with self._log.suspended():
                self.worker.answer(self._answer_to(question))
        except (Garbled, TooLarge, CannotCross):
            self.worker.stop(Problem("garbled"))
        except BaseException:
            # The worker is in the middle of a call, and can take no other.
            self.worker.stop(Problem("abandoned"))
            raise
        finally:
            self._questions -= 1

    def _answer_to(self, question: Notice) -> Answer:
        if isinstance(question, Callback):
            return self._call_back(question)
        if isinstance(question, InputWanted):
            self._console.show(question.printed)
            return Input(self._console.read_line())
        if not isinstance(question, StandInCall):
            raise Garbled
        self._stand_in_calls += 1
        try:
            return self.stand_ins.answer(question)
        finally:
            self._stand_in_calls -= 1

    def _call_back(self, call: Callback) -> CallbackAnswer:
        self._console.show(call.printed)
        codec = self.handles.new_codec(for_declared=True) if call.changes is None else self._lasting
        self._messages_in_progress += 1
        try:
            if call.changes:
                codec.apply(call.changes)
            arguments = list(map(codec.decode, call.arguments))
            keywords = {name: codec.decode(data) for name, data in call.keywords.items()}
        finally:
            self._messages_in_progress -= 1
        value = error = None
        try:
            callbacks = self.handles.callbacks
            value = callbacks.perform(call.number, call.action, call.name, arguments, keywords)
        except (AssertionError, Garbled, GraderError, GraderFault):
            # A failed assert ends the check, and its message may hold an expected value.
            raise
        except Exception as raised:
            error = raised
        self._messages_in_progress += 1
        try:
            return CallbackAnswer(codec.encode(value), codec.encode(error), codec.changes())
        except TooLarge:
            raise CheckError(_TOO_LARGE) from None
        except CannotCross as error:
            raise CheckError(str(error)) from None
        finally:
            self._messages_in_progress -= 1


def _describe(worker: Worker, number: int) -> list[ClassShape]:
    return worker.request(DescribeClass(number), OWN_WORK_SECONDS).shapes
