"""Runs student code under coverage.py, in the separate pass that is made for it."""

import os
import sys
from typing import Any


def load_coverage(packages: str) -> Any:
    """Import it while installed packages can still be read, with all that it imports late."""
    sys.path.append(packages)
    try:
        import coverage

        warm_up = Tracer(coverage, os.devnull)
        warm_up.start()
        warm_up.take()
    finally:
        sys.path.pop()
    return coverage


class Tracer:
    def __init__(self, coverage: Any, folder: str) -> None:
        self._folder = folder
        self._measure = coverage.Coverage(
            data_file=None, config_file=False, branch=True, include=[f"{folder}*"]
        )
        self._measure.set_option("run:disable_warnings", ["no-data-collected", "trace-changed"])
        self._is_on = False

    def start(self) -> None:
        self._measure.start()
        self._is_on = True

    def take(self) -> dict[str, list[tuple[int, int]]]:
        """Stop, and give each step from line to line that has been seen, by file."""
        if self._is_on:
            self._measure.stop()
            self._is_on = False
        data = self._measure.get_data()
        return {
            file[len(self._folder) :].replace(os.sep, "/"): data.arcs(file) or []
            for file in data.measured_files()
        }
