"""A timer that counts this process's processor time, and calls a function in its main thread."""

import _thread
import signal
import sys
from collections.abc import Callable
from time import process_time, sleep
from types import FrameType

Handler = Callable[[int, FrameType | None], None]

if sys.platform == "win32":
    _TICK_SECONDS = 0.01

    class Timer:
        """Windows has no such timer. A thread imitates a signal that no Python program uses."""

        def __init__(self, handler: Handler) -> None:
            self._due = self._interval = float("inf")
            signal.signal(signal.SIGFPE, handler)
            # The threading module does not list this thread, so it is not taken for a student's.
            _thread.start_new_thread(self._tick, (_thread.interrupt_main,))

        def start(self, first: float, interval: float) -> None:
            self._due, self._interval = process_time() + first, interval

        def _tick(self, interrupt: Callable[[signal.Signals], None]) -> None:
            while True:
                sleep(_TICK_SECONDS)
                if process_time() >= self._due:
                    self._due += self._interval
                    interrupt(signal.SIGFPE)

else:
    _set_timer = signal.setitimer

    class Timer:
        def __init__(self, handler: Handler) -> None:
            signal.signal(signal.SIGPROF, handler)

        def start(self, first: float, interval: float) -> None:
            _set_timer(signal.ITIMER_PROF, first, interval)
