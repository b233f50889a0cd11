"""The Watch class, which checks a running worker's time, memory, threads and disk from outside.

Time is the worker's processor time, or time spent asleep. Waiting for a processor is neither, so a
loaded machine changes no verdict. Only Linux tells the two kinds of waiting apart. Elsewhere a
worker is taken to be asleep once it has had next to no processor time for much longer.
"""

import builtins
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic, process_time

from grader.contract.problems import ProblemKind
from grader.contract.trips import FREE_LIMITS
from grader.sandbox.scratch import Scratch

INTERVAL_SECONDS = 0.05
# The worker's own timer gets the first chance, since it can name the line.
_CPU_MARGIN = 1.25
_CPU_MARGIN_SECONDS = 0.2
_STALL_FACTOR = 2
# Longer than the worker itself waits for a student's thread to end.
_SHORTEST_STALL_SECONDS = 0.3
# An idle worker has under this share of a processor. It is not zero, since a JVM's timers tick.
_IDLE_SHARE = 0.02
# It may only be waiting for a processor or a disk, so it gets this many times as long as a sleeper.
_IDLE_FACTOR = 5
MOST_THREADS = 64
# The judge's own time for one request's stand-ins, in limits. It ends a loop around a slow model.
_STAND_IN_FACTOR = 20
_SHORTEST_STAND_IN_SECONDS = 10
# The worker is not trusted to say what its trips took, so that is bounded by the judge's own part.
_TRIP_FACTOR = 3
_OPEN = builtins.open


class Watch:
    def __init__(
        self, pid: int, seconds: float, memory_bytes: int, scratch: Scratch, most_threads: int
    ) -> None:
        self._most_threads = most_threads
        self._pid = pid
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._scratch = scratch
        self._began = self._looked_at = monotonic()
        self._first_cpu: float | None = None
        self._last_cpu = 0.0
        self._asleep = self._idle = 0.0
        # The judge's processor time when a stand-in was first asked.
        self._first_trip: float | None = None

    def allow_for_trips(self) -> None:
        """Leave room for the time that the worker spends asking stand-ins."""
        if self._first_trip is None:
            self._first_trip = process_time()

    def breach(self, was_silent: bool) -> ProblemKind | None:
        """Return the limit that the worker has broken, or "crashed", or None if all is well."""
        now = monotonic()
        if now - self._looked_at < INTERVAL_SECONDS * 0.9:
            return None
        self._looked_at = now
        # psutil reads files, and the check may have patched `open`.
        patched, builtins.open = builtins.open, _OPEN
        try:
            return self._look(was_silent)
        finally:
            builtins.open = patched

    def seconds_past_limit(self) -> float:
        """Return by how much the time on the clock has passed the limit, for whatever reason."""
        return self._looked_at - self._began - self._seconds

    def seconds_used(self) -> float:
        """Return the processor time and the sleep that have been seen, to within an interval."""
        if self._first_cpu is None:
            return 0
        return INTERVAL_SECONDS + self._last_cpu - self._first_cpu + self._seconds_asleep()

    def _seconds_asleep(self) -> float:
        return self._asleep + self._idle / _IDLE_FACTOR

    def _look(self, was_silent: bool) -> ProblemKind | None:
        # Nearly every call is over before the first look, so most runs never import this.
        import psutil

        try:
            process = psutil.Process(self._pid)
            with process.oneshot():
                cpu, status = sum(process.cpu_times()[:2]), process.status()
                memory, threads = process.memory_info().rss, process.num_threads()
        except psutil.NoSuchProcess:
            return "crashed"
        except psutil.AccessDenied:
            # macOS and Windows can refuse to describe a process while it ends.
            return None
        if self._first_cpu is None:
            self._first_cpu = self._last_cpu = cpu
        worked, self._last_cpu = cpu - self._last_cpu, cpu
        if was_silent and status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED):
            # That is the first thread's status, and a JVM's only waits for the others.
            if threads == 1 or not (worked or _has_ready_thread(self._pid)):
                self._asleep += INTERVAL_SECONDS
        elif was_silent and not _has_ready_thread(self._pid):
            self._idle = max(self._idle + INTERVAL_SECONDS - worked / _IDLE_SHARE, 0)
        longest_sleep = max(self._seconds * _STALL_FACTOR, _SHORTEST_STALL_SECONDS)
        breaches: dict[ProblemKind, bool] = {
            "crashed": was_silent and status == psutil.STATUS_ZOMBIE,
            "memory": memory > self._memory_bytes,
            "threads": threads > self._most_threads,
            "disk": self._scratch.is_overfull(),
            "timeout": self._is_overdue(cpu - self._first_cpu),
            "stalled": self._seconds_asleep() > longest_sleep,
        }
        return next((kind for kind, breached in breaches.items() if breached), None)

    def _is_overdue(self, cpu: float) -> bool:
        allowed = self._seconds * _CPU_MARGIN + _CPU_MARGIN_SECONDS
        if self._first_trip is None:
            return cpu > allowed
        spent_here = process_time() - self._first_trip
        if spent_here > max(self._seconds * _STAND_IN_FACTOR, _SHORTEST_STAND_IN_SECONDS):
            return True
        return cpu > allowed + min(spent_here * _TRIP_FACTOR, self._seconds * FREE_LIMITS)


def _has_ready_thread(pid: int) -> bool:
    """Return whether a thread is known to be running, or waiting for a processor or a disk."""
    if sys.platform == "linux":
        with suppress(OSError):
            tasks = Path(f"/proc/{pid}/task").iterdir()
            states = ((task / "stat").read_bytes().rpartition(b") ")[2][:1] for task in tasks)
            return any(state in (b"R", b"D") for state in states)
    return False
