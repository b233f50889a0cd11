"""Settings of the interpreter that suit a grader's process."""

import atexit
import gc
import sys


def collect_garbage_rarely() -> None:
    """Most objects are made at import and last to the end, so looking at them is time wasted."""
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)


def restart_in_utf8_on_windows() -> None:
    """Run the command again in UTF-8 mode and exit, where that is not the default.

    Workers use UTF-8, so a check that shares a text file with student code must use it too.
    """
    if sys.platform == "win32" and not sys.flags.utf8_mode:
        import signal
        import subprocess
        from pathlib import Path

        # The child gets Ctrl-C too, and its status is the one to report.
        signal.signal(signal.SIGINT, lambda _number, _frame: None)
        main = Path(__file__).with_name("__main__.py")
        sys.exit(subprocess.call([sys.executable, "-X", "utf8", main, *sys.argv[1:]]))
