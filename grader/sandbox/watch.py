"""The Watch class, which checks a running worker's time, memory, threads and disk from outside.

Time is the worker's processor time, or time spent asleep. Waiting for a processor is neither, so a
loaded machine changes no verdict.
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
        self._looked_at = monotonic()
        self._first_cpu: float | None = None
        self._last_cpu = 0.0
        self._asleep = 0.0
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

    def seconds_used(self) -> float:
        """Return the processor time and the sleep that have been seen, to within an interval."""
        if self._first_cpu is None:
            return 0
        return INTERVAL_SECONDS + self._last_cpu - self._first_cpu + self._asleep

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
        if self._first_cpu is None:
            self._first_cpu = cpu
        is_asleep = status in (psutil.STATUS_SLEEPING, psutil.STATUS_STOPPED)
        if was_silent and is_asleep and not (threads > 1 and self._has_busy_thread(cpu)):
            self._asleep += INTERVAL_SECONDS
        elif was_silent and sys.platform == "win32" and cpu == self._last_cpu:
            # Windows calls every process running, so a sleeper looks like one that is kept waiting.
            self._asleep += INTERVAL_SECONDS / 5
        self._last_cpu = cpu
        breaches: dict[ProblemKind, bool] = {
            "crashed": was_silent and status == psutil.STATUS_ZOMBIE,
            "memory": memory > self._memory_bytes,
            "threads": threads > self._most_threads,
            "disk": self._scratch.is_overfull(),
            "timeout": self._is_overdue(cpu - self._first_cpu),
            "stalled": self._asleep > max(self._seconds * _STALL_FACTOR, _SHORTEST_STALL_SECONDS),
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

    def _has_busy_thread(self, cpu: float) -> bool:
        """Return whether any thread is working. A JVM's first thread only waits for the others."""
        if cpu > self._last_cpu:
            return True
        with suppress(OSError):
            tasks = Path(f"/proc/{self._pid}/task").iterdir()
            states = ((task / "stat").read_bytes().rpartition(b") ")[2][:1] for task in tasks)
            return any(state in (b"R", b"D") for state in states)
        return False
