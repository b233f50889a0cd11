"""Brings the grades, the report and the students' pages up to date while the marker pauses.

That takes time in proportion to the class, so no request waits for it. If it never happens,
`export` and the next `batch` do the same.
"""

import threading
from contextlib import suppress
from pathlib import Path

from grader.batch.output import OutputFolder
from grader.batch.publishing import publish_new_marks
from grader.course.marks.files import Version, version_of
from grader.errors import GraderError

_PAUSE_SECONDS = 1.0
_PAUSE_FOR_EACH_STUDENT = 0.01


class Updater:
    def __init__(self, folder: Path, students: int) -> None:
        self._folder = folder
        self._pause = _PAUSE_SECONDS + _PAUSE_FOR_EACH_STUDENT * students
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        # Why the reports are behind, if they cannot be brought up to date.
        self.problem = ""

    def start(self) -> None:
        self._thread.start()

    def finish(self) -> None:
        self._stopping.set()
        self._thread.join()
        self.update()

    def update(self) -> None:
        try:
            output = OutputFolder(self._folder)
            with output.updating, output:
                publish_new_marks(output)
                changed = next(output.changed_inputs(), None)
            self.problem = f"{changed} has changed. Run `grader batch` again." if changed else ""
        except GraderError as error:
            self.problem = f"Your marks are saved, but are not yet in the reports. {error}"
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}"
            self.problem = f"Your marks are saved, but are not yet in the reports. {cause}."

    def _watch(self) -> None:
        """Update once the folder's files have changed, and then stayed the same for a pause."""
        before = self._versions()
        handled = None
        while not self._stopping.wait(self._pause):
            now = self._versions()
            if now == before and (now != handled or self.problem):
                self.update()
                handled = now
            before = now

    def _versions(self) -> dict[Path, Version]:
        with suppress(OSError):
            return {path: version_of(path) for path in self._folder.glob("[!.]*")}
        return {}
