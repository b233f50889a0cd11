"""Runs student code within its limits, and turns whatever goes wrong into plain data."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType, FunctionType, TracebackType
from typing import Any, NamedTuple, NoReturn

from grader.contract.problems import Frame, Location, Problem, ProblemKind
from grader.contract.trips import FREE_LIMITS

from .timer import Timer

_living_threads = threading.enumerate
_processor_time = time.process_time
_LOOKS_PER_LIMIT = 10
_THREAD_GRACE_SECONDS = 0.2
_MOST_FRAMES = 12
_LONGEST_TEXT = 2000


class Interruption(BaseException):
    """Stops student code. The compiled handlers pass it on, so even a bare except lets it by."""

    def __init__(self, kind: ProblemKind, status: int = 0) -> None:
        self.kind = kind
        self.status = status


class Stopped(NamedTuple):
    problem: Problem
    # The exception, if student code raised one.
    error: BaseException | None = None


class Guard:
    def __init__(self, folder: str, provided: list[str], sleep_seconds: float) -> None:
        self._folder = folder
        self._provided = {folder + path for path in provided}
        self._location = cache(self._find_location)
        self._sleep_seconds = sleep_seconds
        self._own_threads = set(_living_threads())
        self._in_student_code = False
        self._pending: Interruption | None = None
        self._calls = 0
        self._seconds = 0.0
        # The limit that the timer's interval was set for.
        self._timed_limit = 0.0
        self._began = self._slept = (-1, 0.0)
        # The time spent on trips to stand-ins: in all, and before the running call was first seen.
        self._on_trips = self._on_earlier_trips = 0.0
        self._trip_began: float | None = None
        self.allowance = 1.0
        self._timer = Timer(self._look_at_clock)

    def attempt(self, action: Callable[[], Any], seconds: float) -> Stopped | None:
        """Run an action, and return what stopped it, if anything did."""
        outer = self._in_student_code, self._pending
        outer_clock = self._seconds, self._calls, self._began, self._slept
        outer_trips = self._on_trips, self._on_earlier_trips, self._trip_began
        self._pending = self._trip_began = None
        self.set_clock(seconds)
        try:
            try:
                self._in_student_code = True
                action()
                self.pass_on()
            finally:
                self._in_student_code = False
            if self._leaves_threads():
                return Stopped(Problem("threads"))
            return None
        except BaseException as error:
            problem = self.describe(cause := self._pending or error)
            is_raised = problem.kind in ("raised", "exited") and not isinstance(cause, Interruption)
            return Stopped(problem, cause if is_raised else None)
        finally:
            self.set_clock(outer_clock[0])
            _, self._calls, self._began, self._slept = outer_clock
            self._on_trips, self._on_earlier_trips, self._trip_began = outer_trips
            self._in_student_code, self._pending = outer

    def begin_call(self) -> None:
        """Renew the limits for one more call. That is far cheaper than setting the timer."""
        self._calls += 1

    def await_threads(self) -> None:
        """Between two calls of one request, wait for threads as the end of a request does."""
        if self._leaves_threads():
            self.interrupt("threads")

    def allow(self, allowance: float) -> None:
        """Let a program print and sleep so many times the usual amount."""
        self.allowance = allowance

    def set_clock(self, seconds: float) -> None:
        """Start the limits afresh. Zero means no limit."""
        self._seconds = seconds
        self._began = self._slept = (-1, 0.0)
        # The timer is left running between calls, since setting it costs more than a short call.
        if seconds and seconds != self._timed_limit:
            self._start_timer(seconds, first_look=seconds / _LOOKS_PER_LIMIT)
            self._timed_limit = seconds

    def delay_looks(self, seconds: float) -> None:
        """Start the limits afresh, and do not look at the clock until the time is up."""
        self.set_clock(seconds)
        self._start_timer(seconds, first_look=seconds)
        self._timed_limit = 0.0

    def off_the_clock(self, trip: Callable[..., Any], *arguments: Any) -> Any:
        """Make a trip to a stand-in. Its time is the grader's, up to a bound."""
        if self._trip_began is not None:
            return trip(*arguments)
        began = self._trip_began = _processor_time()
        try:
            return trip(*arguments)
        finally:
            self._trip_began = None
            self._on_trips += _processor_time() - began

    @contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Hold the timer's interruption back, so that it cannot cut a message in two."""
        outer, self._in_student_code = self._in_student_code, False
        try:
            yield
        finally:
            self._in_student_code = outer
        self.pass_on()

    def interrupt(self, kind: ProblemKind, status: int = 0) -> NoReturn:
        self._pending = self._pending or Interruption(kind, status)
        raise self._pending

    def pass_on(self) -> None:
        """Raise again an interruption that student code has caught."""
        if self._pending:
            raise self._pending

    def sleep(self, seconds: float) -> None:
        """Replace time.sleep: count the time, but do not spend it."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        call, earlier = self._slept
        self._slept = self._calls, seconds + (earlier if call == self._calls else 0)
        if self._slept[1] > self._sleep_seconds * self.allowance:
            self.interrupt("slept")

    def asking_place(self) -> Location | None:
        """Find the student's line that wants input, past any helper that is given the question."""
        frames: list[FrameType] = []
        frame: FrameType | None = sys._getframe()
        while frame and len(frames) < 2:
            if self._is_students(frame.f_code.co_filename):
                frames.append(frame)
            frame = frame.f_back
        if not frames:
            return None
        is_helper = len(frames) > 1 and str in map(type, _arguments(frames[0]))
        frame = frames[1] if is_helper else frames[0]
        return self._location(frame.f_code.co_filename, frame.f_lineno or 1)

    def location_of(self, target: Any) -> Location | None:
        """Return where the student has defined a function, a property or a class's constructor."""
        if type(target) is FunctionType:
            code = target.__code__
            return self._location(code.co_filename, code.co_firstlineno)
        if isinstance(target, type):
            return self.location_of(vars(target).get("__init__"))
        if isinstance(target, property):
            return self.location_of(target.fget)
        if isinstance(target, staticmethod | classmethod):
            return self.location_of(target.__func__)
        return None

    def _find_location(self, file: str, line: int) -> Location | None:
        return Location(file[len(self._folder) :], line) if self._is_students(file) else None

    def _start_timer(self, seconds: float, first_look: float) -> None:
        self._timer.start(first_look, seconds / _LOOKS_PER_LIMIT)

    def _is_students(self, file: str) -> bool:
        return file.startswith(self._folder) and file not in self._provided

    def _leaves_threads(self) -> bool:
        for thread in _living_threads():
            if thread not in self._own_threads:
                thread.join(_THREAD_GRACE_SECONDS)
                if thread.is_alive():
                    return True
        return False

    def _look_at_clock(self, _number: int, _frame: FrameType | None) -> None:
        now = _processor_time()
        on_trips = self._on_trips + (0 if self._trip_began is None else now - self._trip_began)
        if self._began[0] != self._calls:
            self._began, self._on_earlier_trips = (self._calls, now), on_trips
        free = min(on_trips - self._on_earlier_trips, self._seconds * FREE_LIMITS)
        used = now - self._began[1] - free
        if self._seconds and used >= self._seconds * (1 - 1 / _LOOKS_PER_LIMIT):
            self._pending = self._pending or Interruption("timeout")
            if self._in_student_code:
                raise self._pending

    def describe(self, error: BaseException) -> Problem:
        frames = self._student_frames(error.__traceback__)
        # The frames may hold all the memory that there is.
        error.__traceback__ = None
        if isinstance(error, Interruption):
            return Problem(error.kind, status=error.status, frames=frames)
        if isinstance(error, MemoryError):
            return Problem("memory", frames=frames)
        if isinstance(error, SystemExit):
            if error.code is None or isinstance(error.code, int):
                return Problem("exited", status=int(error.code or 0) % 256, frames=frames)
            return Problem("exited", self._text(error), status=1, frames=frames)
        types = tuple(ancestor.__name__ for ancestor in type(error).__mro__)
        return Problem("raised", self._text(error), types, frames=frames)

    def _text(self, error: BaseException) -> str:
        # An exception's text is student code too, and may loop or raise.
        self._pending = None
        try:
            self._in_student_code = True
            return str(error)[:_LONGEST_TEXT].replace(self._folder, "")
        except BaseException:
            return ""
        finally:
            self._in_student_code = False

    def _student_frames(self, trace: TracebackType | None) -> tuple[Frame, ...]:
        frames = []
        while trace:
            code = trace.tb_frame.f_code
            if self._is_students(code.co_filename):
                file = code.co_filename[len(self._folder) :]
                # An interruption can land on a jump, which has no line of its own.
                line = trace.tb_lineno or code.co_firstlineno
                frames.append(Frame(file, line, code.co_name))
            trace = trace.tb_next
        return tuple(frames[-_MOST_FRAMES:])


def _arguments(frame: FrameType) -> list[object]:
    code = frame.f_code
    return [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]


def restore_interpreter() -> None:
    """Undo settings that one piece of student code could leave for the next."""
    # Python's usual thousand frames, and room for the worker's own.
    sys.setrecursionlimit(1050)
    sys.settrace(None)
    sys.setprofile(None)
