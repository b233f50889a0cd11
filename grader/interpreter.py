"""Settings of the interpreter that suit a grader's process."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """Most objects are made at import and last to the end, so looking at them is time wasted."""
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
