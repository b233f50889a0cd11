"""One run of one check: its calls to the worker, and the record of them."""

from collections import Counter
from contextlib import suppress
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.judge.examination import Examination
from grader.judge.failures import Blocked, CallFailed, Failure
from grader.judge.objects import Objects
from grader.judge.stand_ins import Models, StandIns
from grader.languages.facts import Call, Unavailable
from grader.sandbox.messages import Message, Problem, Trap
from grader.sandbox.problems import what_it_did
from grader.sandbox.worker import Worker
from grader.workers.names import CONSTRUCTOR, TEXT

if TYPE_CHECKING:
    from grader.judge.dialogue import Program

# The worker times each call. The judge sees only the request, and allows a limit for so many calls.
_CALLS_PER_LIMIT = 500
# A method that has stalled gets this share of the limit. If it has ever returned, it gets this
# many tries in each check, and otherwise one.
_STALLED_SHARE = 0.1
_MOST_STALLS = 3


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
        self.program: Program | None = None
        self.traps: dict[str, Trap] = {}
        self._worker: Worker | None = None
        self._setup: dict[str, Any] = {}
        self._restarts = 0
        self._stalls: Counter[str] = Counter()
        self._stall_failures: dict[str, CallFailed] = {}

    def restart(self, models: Models | None = None, **setup: Any) -> Worker:
        """Load the submission afresh. Every handle from before is void."""
        self.finish()
        assignment, self._setup = self.exam.assignment, setup
        self._restarts += 1
        # The student's code can read its seed, so that must not give away the rubric's.
        seed = sha256(f"{self.exam.seed} {self.name} {self._restarts}".encode()).digest()
        models = {**assignment.stand_ins, **(models or {})}
        modelled = {each.__name__ for each in models}
        active = self.stand_ins | (self.exam.unavailable_classes() & modelled)
        self.objects = Objects(assignment.classes)
        self.models = StandIns(models, self.objects, self.used_stand_ins, active)
        self.calls, self.program, self.is_replayable = [], None, True
        self.traps = {}
        content = {"stand_ins": sorted(active), "stalled": sorted(self.exam.stalled), **setup}
        content["seed"] = int.from_bytes(seed[:8], "big")
        self._worker = self.exam.project.fresh_worker(content, for_program="watched" in setup)
        return self._worker

    def next_example(self) -> None:
        if self._worker and self._worker.end:
            self.restart(**self._setup)
        self.calls, self.traps = [], {}

    def finish(self) -> None:
        if self.program:
            self.program.abandon()

    @property
    def worker(self) -> Worker:
        return self._worker or self.restart()

    def construct(self, owner: str, handles: list[Any], arguments: list[list[Any]]) -> None:
        why_not = self.exam.project.classes[owner]
        if isinstance(why_not, Unavailable) and owner not in self.stand_ins:
            raise Blocked.by(why_not)
        if self.worker.end and not self.program:
            calls = self.calls
            self.restart(**self._setup)
            self.calls = calls
        calls = [Call(owner, CONSTRUCTOR, None, each) for each in arguments]
        reply = self._request(calls, {})
        for index, (handle, value) in enumerate(zip(handles, reply.values, strict=False)):
            self.objects.adopt(handle, getattr(self.objects.decode(value), "number", -1), owner)
            handle.made_from = arguments[index]
            calls[index] = calls[index]._replace(subject=handle)
        self.calls += calls[: len(reply.values) + 1]
        self._raise_problem(calls, reply)

    def call(self, calls: list[Call], **options: bool) -> Answer:
        has_stalled = any(
            each.partition(".")[0] == calls[0].owner for each in self.exam.stalled if calls
        )
        if has_stalled and len(_members(calls)) > 1:
            # A worker that dies cannot say at which call, so from now on they go one by one.
            return Answer([self.call([each]).values[0] for each in calls], "")
        reply = self._request(calls, options)
        first = len(self.calls)
        self.calls += calls[: len(reply.values) + 1]
        self._raise_problem(calls, reply)
        for number, index, items in reply.changed:
            # The example keeps the list as it was given, and the check's own is brought up to date.
            with suppress(IndexError, TypeError):
                given = calls[number].arguments
                self.calls[first + number] = calls[number]._replace(
                    arguments=list(map(_kept, given))
                )
                given[index][:] = self.objects.decode(items)
        values = self.objects.decode(list(reply.values))
        for call, value in zip(calls, values, strict=True):
            if call.method == TEXT and not isinstance(value, str):
                raise self._not_text(call.owner, value)
        return Answer(values, reply.printed)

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
            calls, self.calls = self.calls, []
            answer = self.models.answer(message)
            self.calls = calls
            self.worker.resume(answer)

    def time_limit(self, member: str) -> float:
        self.exam.check_time()
        is_own = not self.stand_ins & {member, member.partition(".")[0]}
        if self._stalls[member] >= (_MOST_STALLS if member in self.exam.returned else 1):
            earlier = self._stall_failures[member]
            raise CallFailed(earlier.summary, earlier.problem, at=member)
        share = _STALLED_SHARE if member in self.exam.stalled and is_own else 1
        return self.exam.limits.cpu_seconds * share

    def failure_for(
        self, member: str, subject: str, problem: Problem, printed: str = ""
    ) -> CallFailed:
        """Put a problem into words, and end a worker that it has left unfit."""
        if problem.kind == "exited" and problem.text:
            printed += problem.text
        failure = CallFailed(f"{subject} {what_it_did(problem)}", problem, printed, member)
        if problem.spoils_worker:
            self.worker.stop(problem)
            self.exam.stalled.add(member)
            self._stalls[member] += 1
            self._stall_failures[member] = failure
        return failure

    def _request(self, calls: list[Call], options: dict[str, bool]) -> Message:
        worker = self.worker
        if worker.end:
            # The object died with its worker, of a problem that has been reported already.
            raise Blocked(f"The submission {what_it_did(worker.end)}")
        seconds = min(map(self.time_limit, _members(calls)), default=1)
        encode = self.objects.encode
        listed = [
            [owner, method, subject and subject.number, arguments and encode(arguments), times]
            for owner, method, subject, arguments, times, _, _ in calls
        ]
        in_all = seconds * (1 + sum(call.times for call in calls) / _CALLS_PER_LIMIT)
        return worker.request(
            "call", {"calls": listed, "seconds": seconds, **options}, in_all, self.listen
        )

    def _raise_problem(self, calls: list[Call], reply: Message) -> None:
        problem = reply.problem or (Problem("garbled") if len(reply.values) != len(calls) else None)
        if problem:
            last = calls[min(len(reply.values), len(calls) - 1)]
            member = f"{last.owner}.{last.method}"
            if self.worker.end and len(_members(calls)) > 1:
                raise self.failure_for(last.owner, f"A method of {last.owner}", problem)
            raise self.failure_for(member, self.spelt(member), problem, reply.printed)
        self.exam.returned.update(_members(calls))


def _members(calls: list[Call]) -> list[str]:
    return [".".join(each) for each in dict.fromkeys(call[:2] for call in calls)]


def _kept(argument: Any) -> Any:
    return argument[:] if isinstance(argument, list) else argument
