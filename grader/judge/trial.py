"""One run of one check: its calls to the worker, and the record of them."""

from contextlib import suppress
from hashlib import sha256
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

from grader.contract.names import CONSTRUCTOR, TEXT
from grader.judge.examination import Examination
from grader.judge.failures import Blocked, CallFailed, Failure
from grader.judge.objects import Objects
from grader.judge.stalls import Stalls
from grader.judge.stand_ins import Models, StandIns
from grader.languages.facts import Call, Unavailable
from grader.result.model import Location
from grader.sandbox.messages import Message, Problem, Trap
from grader.sandbox.problems import what_it_did
from grader.sandbox.worker import Worker

# The worker times each call. The judge sees only the request, and allows a limit for so many calls.
_CALLS_PER_LIMIT = 500
_OWNER_AND_METHOD = itemgetter(0, 1)


class RunningProgram(Protocol):
    # The student's line that asked the latest question to be answered.
    place: Location | None

    def transcript(self) -> str: ...

    def abandon(self) -> None: ...


class Answer(NamedTuple):
    values: list[Any]
    printed: str


class Trial:
    def __init__(
        self, exam: Examination, name: str, stand_ins: frozenset[str], about: tuple[str, ...]
    ):
        self.exam = exam
        self.name = name
        self.stand_ins = stand_ins
        self.about = about
        self.used_stand_ins: set[str] = set()
        self.may_shrink = False
        self.notes: list[str] = []
        self.charges: list[tuple[str, Failure]] = []
        self.passed_over: str | None = None
        self.calls: list[Call] = []
        # Whether the calls alone would bring the objects to where they are.
        self.is_replayable = True
        self.program: RunningProgram | None = None
        self.traps: dict[str, Trap] = {}
        self.last_answer: Any = None
        # The sides of an assert that has just failed, with its operator first.
        self.comparison: tuple[str, Any, Any] | None = None
        # A method that returned what it is not declared to: its name, that type, and the value.
        self.misfit: tuple[str, str, Any] | None = None
        # Constructions that travel with the next call, which spares them a round trip.
        self._waiting: list[Call] = []
        self._made_before: set[tuple[str, int]] = set()
        self._is_in_callback = False
        self._worker: Worker | None = None
        self._setup: dict[str, Any] = {}
        self._models: Models | None = None
        self._restarts = 0
        self._stalls = Stalls(exam.stalls, exam.limits.cpu_seconds, stand_ins)

    def restart(self, models: Models | None = None, **setup: Any) -> Worker:
        """Load the submission afresh. Every handle from before is void."""
        self.finish()
        assignment, self._models, self._setup = self.exam.assignment, models, setup
        self._restarts += 1
        # The student's code can read its seed, so that must not give away the rubric's.
        seed = sha256(f"{self.exam.seed} {self.name} {self._restarts}".encode()).digest()
        models = {**assignment.stand_ins, **(models or {})}
        modelled = {each.__name__ for each in models}
        active = self.stand_ins | (self.exam.unavailable_classes() & modelled)
        self.objects = Objects(assignment.classes)
        self.models = StandIns(models, self.objects, self.used_stand_ins, active)
        self.calls, self.program, self.is_replayable = [], None, True
        self.traps, self._waiting = {}, []
        content = {
            "stand_ins": sorted(active),
            "stalled": sorted(self.exam.stalls.stalled),
            **setup,
        }
        content["seed"] = int.from_bytes(seed[:8], "big")
        self._worker = self.exam.project.fresh_worker(content, for_program="watched" in setup)
        return self._worker

    def reload(self) -> None:
        """Restart with the same settings."""
        self.restart(self._models, **self._setup)

    def next_example(self) -> None:
        if self._worker and self._worker.end:
            self.reload()
        self.calls, self.traps, self._waiting, self.misfit = [], {}, [], None

    def finish(self) -> None:
        if self.program:
            self.program.abandon()

    @property
    def worker(self) -> Worker:
        return self._worker or self.restart()

    @property
    def is_counting(self) -> bool:
        return bool(self._setup.get("counted"))

    def construct(
        self, owner: str, handles: list[Any], arguments: list[list[Any]], may_wait: bool
    ) -> None:
        self._require(owner)
        if self.worker.end and not self.program:
            calls = self.calls
            self.reload()
            self.calls = calls
        for handle, given in zip(handles, arguments, strict=True):
            # Until it is made, an object goes by the place of its construction in the request.
            handle.number, handle.class_name, handle.made_from = (
                -1 - len(self._waiting),
                owner,
                given,
            )
            self._waiting.append(Call(owner, CONSTRUCTOR, handle, given))
        self.calls += self._waiting[len(self._waiting) - len(handles) :]
        ways = {(owner, len(each)) for each in arguments}
        is_routine = ways <= self._made_before and not self.exam.stalls.stalled
        if self._is_in_callback or not (is_routine and (may_wait or arguments == [[]])):
            self.settle()
            self._made_before |= ways

    def settle(self) -> None:
        """Make the objects that are still waiting."""
        if self._waiting:
            self.call([])

    def call(self, calls: list[Call], **options: bool | str) -> Answer:
        if calls and calls[0].subject is None:
            self._require(calls[0].owner)
        if (
            self.exam.stalls.stalled
            and len(_members(calls)) > 1
            and self.exam.stalls.has_stalled(calls[0].owner)
        ):
            # A worker that dies cannot say at which call, so from now on they go one by one.
            return Answer([self.call([each]).values[0] for each in calls], "")
        worker = self.worker
        waiting, self._waiting = self._waiting, []
        together, made = waiting + calls, len(waiting)
        reply = self._request(worker, together, options)
        for call, number in zip(waiting, reply.values, strict=False):
            if call.subject and type(number) is int:
                self.objects.adopt(call.subject, number)
        first = len(self.calls) - made
        self.calls += together[made : len(reply.values) + 1]
        if len(reply.values) < made:
            unmade = {each.subject for each in waiting[len(reply.values) :]}
            self.calls = [each for each in self.calls if each.subject not in unmade]
            self.calls.append(waiting[len(reply.values)]._replace(subject=None))
        self._raise_problem(together, reply)
        for number, index, items in reply.changed:
            # The example keeps the list as it was given, and the check's own is brought up to date.
            with suppress(IndexError, TypeError):
                given = together[number].arguments
                if self.calls[first + number] is together[number]:
                    kept = list(map(_kept, given))
                    self.calls[first + number] = together[number]._replace(arguments=kept)
                given[index][:] = self.objects.decode(items)
        values = self.objects.decode(list(reply.values[made:]))
        for call, value in zip(calls, values, strict=True):
            if call.method == TEXT and type(value) is not str and not options:
                raise self._not_text(call.owner, value)
        return Answer(values, reply.printed)

    def _require(self, owner: str) -> None:
        why_not = self.exam.class_named(owner)
        if isinstance(why_not, Unavailable) and owner not in self.stand_ins:
            raise Blocked.by(why_not)

    def _not_text(self, owner: str, value: object) -> Failure:
        member = f"{owner}.{TEXT}"
        hint = "Return the text rather than printing it." if value is None else None
        summary = f"{self.spelt(member)} returned {value!r}, which is not text."
        return Failure(summary, hint=hint, at=member)

    def spelt(self, member: str) -> str:
        owner, _, method = member.partition(".")
        if method == CONSTRUCTOR:
            return f"The constructor of {owner}"
        return f"{owner}.{self.exam.project.spelling(owner, method)}"

    def listen(self, message: Message) -> None:
        """Keep the stand-ins up to date, and answer any call that was diverted to one."""
        for trap in message.traps:
            self.traps.setdefault(trap.kind, trap)
        if message.problem is None or not message.problem.spoils_worker:
            self.models.catch_up(message.deferred)
        if message.kind == "callback":
            outer = self.calls, self._is_in_callback
            self.calls, self._is_in_callback = [], True
            try:
                answer = self.models.answer(message)
            finally:
                self.calls, self._is_in_callback = outer
            self.worker.resume(answer)

    def time_limit(self, member: str) -> float:
        self.exam.check_time()
        return self._stalls.time_limit(member)

    def failure_for(
        self, member: str, subject: str, problem: Problem, printed: str = ""
    ) -> CallFailed:
        """Put a problem into words, and end a worker that it has left unfit."""
        if problem.kind == "exited" and problem.text:
            printed += problem.text
        summary = f"{subject} {what_it_did(problem)}"
        summary = summary.replace("The program ended the program", "The program ended")
        failure = CallFailed(summary, problem, printed, member)
        if problem.spoils_worker:
            self.worker.stop(problem)
            self._stalls.add(member, failure)
        return failure

    def _request(self, worker: Worker, calls: list[Call], options: dict[str, Any]) -> Message:
        if worker.end:
            # The object died with its worker, of a problem that has been reported already.
            raise Blocked(f"The submission {what_it_did(worker.end)}")
        members = _members(calls)
        seconds = min(map(self.time_limit, members), default=1)
        encode = self.objects.encode
        listed = [
            (
                owner,
                method,
                None if subject is None or method == CONSTRUCTOR else subject.number,
                arguments and encode(arguments),
                times,
            )
            for owner, method, subject, arguments, times, _, _, _ in calls
        ]
        in_all = seconds * (1 + sum(each[-1] for each in listed) / _CALLS_PER_LIMIT)
        content = {"calls": listed, "seconds": seconds, **options}
        reply = worker.request("call", content, in_all, self.listen)
        if reply.problem is None:
            self.exam.stalls.returned.update(members)
        return reply

    def _raise_problem(self, calls: list[Call], reply: Message) -> None:
        problem = reply.problem or (Problem("garbled") if len(reply.values) != len(calls) else None)
        if problem is None:
            return
        last = calls[min(len(reply.values), len(calls) - 1)]
        if self.worker.end:
            # It cannot say where it died. A construction that waited had never failed before.
            calls = [each for each in calls if each.method != CONSTRUCTOR] or calls
            last = calls[0]
            if len(_members(calls)) > 1:
                raise self.failure_for(last.owner, f"A method of {last.owner}", problem)
        raise self.failure_for(last.member, self.spelt(last.member), problem, reply.printed)


def _members(calls: list[Call]) -> list[str]:
    return [".".join(each) for each in dict.fromkeys(map(_OWNER_AND_METHOD, calls))]


def _kept(argument: Any) -> Any:
    return argument[:] if isinstance(argument, list) else argument
