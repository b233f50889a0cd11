"""Reads and writes the output folder of `grader batch`."""

import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader import catalog
from grader.batch.run_file import FORMAT, KnownFile, Record
from grader.course.own_files import fingerprint, instructors_files, unread_workbooks
from grader.errors import GraderError
from grader.files.storage import shown, write_whole
from grader.intake.clutter import is_ignored
from grader.reports.as_json import from_json, to_json
from grader.result.findings import Findings
from grader.result.model import Result

_FINDINGS_ENCODER = msgspec.json.Encoder(enc_hook=str)
_FINDINGS_DECODER = msgspec.json.Decoder(Findings, dec_hook=lambda _, text: Fraction(text))


def known_file(path: Path) -> KnownFile:
    return KnownFile(sha256(os.fsencode(path.resolve())).hexdigest(), fingerprint(path))


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.report = path / "report.html"
        self.results = path / "results"
        self.pages = path / "students"
        self.sources = path / "sources"
        # Saved findings, which let the next run skip work. Deleting them is harmless.
        self.cache = path / "cache"
        self.last_upload = self.cache / "upload"
        self._record = path / "run.json"
        if path.exists() and not path.is_dir():
            raise GraderError(f"{path}: this is a file, and the results need a folder.")
        self._lock = FileLock(path / ".lock", timeout=0)
        self.last_run = self._read_record()

    def __enter__(self) -> "OutputFolder":
        """Keep other runs out. A new folder is locked once it is made."""
        if self.last_run:
            self._acquire()
            self.last_run = self._read_record()
        return self

    def __exit__(self, *_details: object) -> None:
        self._lock.release(force=True)

    def resolve_stored_path(self, stored: str) -> Path:
        """Return the path of a file that the record stores relative to this folder."""
        return shown(os.path.normpath(self.path.resolve() / stored))

    def still_has(self, stored: str) -> bool:
        """Return whether a file of the last run is still where the record says, edited or not.

        If this folder has moved, another file may lie at the same relative path.
        """
        path = self.resolve_stored_path(stored)
        if not path.is_file():
            return False
        before = self.last_run and self.last_run.files.get(stored)
        now = known_file(path)
        return not before or before.place == now.place or before.content == now.content

    def assignment_folder(self, stored: str) -> Path:
        folder = self.resolve_stored_path(stored)
        if folder.is_dir() and not self.still_has(f"{stored}/{catalog.RUBRIC}"):
            raise GraderError(
                f"{folder}: this is not the assignment that {self.path} was graded with, or it has "
                "both moved and changed. Run `grader batch` with --assignment."
            )
        return folder

    def last_points(self) -> dict[str, Decimal]:
        """Return what each criterion was worth at the last run."""
        if self.last_run is None:
            return {}
        if self.last_run.points:
            return self.last_run.points
        # The first release kept them only in the results.
        for grade in self.last_run.grades:
            with suppress(OSError, GraderError):
                if criteria := self.result(grade.submission).criteria:
                    return {criterion.id: criterion.max_score for criterion in criteria}
        return {}

    def refuse_unrelated_files(self, named: Iterable[Path]) -> None:
        """Refuse a first run into a folder that holds unrelated files.

        The instructor's own files, and those named on the command line, are allowed.
        """
        if self.path.is_dir() and not self.last_run:
            own = instructors_files(self.path) + unread_workbooks(self.path)
            expected = {path.resolve() for path in (*named, *own)}
            for path in sorted(self.path.iterdir()):
                if not is_ignored(path.name) and path.resolve() not in expected:
                    raise GraderError(
                        f"{self.path}: this folder holds other files, such as {path.name}. "
                        "Choose a new or empty one."
                    )

    def begin(self, record: Record) -> None:
        """Create the folders, store the record, and remove files left by an interrupted run."""
        self.path.mkdir(parents=True, exist_ok=True)
        # Grades are private. A folder that somebody else owns keeps the mode that they gave it.
        with suppress(PermissionError):
            self.path.chmod(0o700)
        self._acquire()
        if self.last_run is None and self._read_record():
            raise self._busy()
        self.store_record(record)
        for folder in (self.path, self.results, self.pages, self.sources, self.cache):
            folder.mkdir(exist_ok=True)
            for unfinished in folder.glob(".*.unfinished"):
                unfinished.unlink()

    def store_record(self, record: Record) -> None:
        write_whole(self._record, msgspec.json.encode(record))

    def findings(self, name: str) -> Findings | None:
        with suppress(OSError, msgspec.DecodeError):
            return _FINDINGS_DECODER.decode((self.cache / f"{name}.json").read_bytes())
        return None

    def store_findings(self, name: str, findings: Findings) -> None:
        write_whole(self.cache / f"{name}.json", _FINDINGS_ENCODER.encode(findings))

    def result(self, name: str) -> Result:
        path = self.results / f"{name}.json"
        try:
            return from_json(path.read_bytes())
        except msgspec.DecodeError:
            raise GraderError(
                f"{path}: this result is damaged. Run `grader batch` again."
            ) from None

    def store_result(self, name: str, result: Result) -> None:
        path = self.results / f"{name}.json"
        data = to_json(result).encode()
        if not (path.exists() and path.read_bytes() == data):
            write_whole(path, data)

    def save_edited_grades(self) -> Path | None:
        """Back up grades.csv if it was edited by hand. Return the backup's path, or None."""
        known = self.last_run and self.last_run.fingerprints.get(self.grades.name)
        if not (known and self.grades.exists()) or fingerprint(self.grades) == known:
            return None
        copy = self.path / f"grades.edited-{fingerprint(self.grades)[:6]}.csv"
        write_whole(copy, self.grades.read_bytes())
        return copy

    def remove_stale_files(self, submissions: Collection[str], students: Collection[str]) -> None:
        """Remove the last run's files for submissions and students that this run does not have."""
        if self.last_run is None:
            return
        for grade in self.last_run.grades:
            if grade.file_name not in students:
                (self.pages / f"{grade.file_name}.html").unlink(missing_ok=True)
            if grade.submission and grade.submission not in submissions:
                (self.results / f"{grade.submission}.json").unlink(missing_ok=True)
                shutil.rmtree(self.sources / grade.submission, ignore_errors=True)

    def _acquire(self) -> None:
        try:
            self._lock.acquire()
        except Timeout:
            raise self._busy() from None

    def _busy(self) -> GraderError:
        return GraderError(f"{self.path}: another run is using this folder. Wait for it to end.")

    def _read_record(self) -> Record | None:
        if not self._record.is_file():
            return None
        data = self._record.read_bytes()
        if b"puzzle-grader" not in data[:100]:
            return None
        try:
            if msgspec.json.decode(data).get("format") != FORMAT:
                raise GraderError(f"{self._record}: a newer grader wrote this. Use that one.")
            return msgspec.json.decode(data, type=Record)
        except (msgspec.DecodeError, AttributeError) as error:
            raise GraderError(
                f"{self._record}: this file is damaged ({error}). Grade into a new folder, and "
                "copy your adjustments, extensions, matches and overrides there first."
            ) from None
