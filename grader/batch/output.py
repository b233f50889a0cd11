"""Reads and writes the output folder of `grader batch`."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import FileLock, Timeout

from grader import catalog
from grader.batch.run_file import FORMAT, KnownFile, Record
from grader.course.facts import ClassFacts
from grader.course.marks.files import markers_files
from grader.course.own_files import fingerprint, instructors_files, unread_workbooks
from grader.errors import GraderError
from grader.files.formats import refuse_newer_format
from grader.files.storage import shown, write_if_changed, write_whole
from grader.intake.clutter import is_ignored
from grader.intake.names import as_text
from grader.reports.as_json import from_json, to_json
from grader.result.findings import Findings
from grader.result.model import Result

T = TypeVar("T")
_FINDINGS_ENCODER = msgspec.json.Encoder(enc_hook=str)
_FINDINGS_DECODER = msgspec.json.Decoder(Findings, dec_hook=lambda _, text: Fraction(text))


def known_file(path: Path) -> KnownFile:
    return KnownFile(sha256(os.fsencode(path.resolve())).hexdigest(), fingerprint(path))


class Code(msgspec.Struct, frozen=True):
    """One submission's source files, as pages show them."""

    # A hash of the work as it was handed in.
    work: str
    # With any overrides in place.
    sources: dict[str, str]
    other_files: list[str]


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.report = path / "report.html"
        self.results = path / "results"
        self.pages = path / "students"
        self.sources = path / "sources"
        self.records = path / "records"
        self.facts_file = self.records / "class.json"
        # Saved findings, which let the next run skip work. Deleting them is harmless.
        self.cache = path / "cache"
        self.last_upload = self.cache / "upload"
        self._record = path / "run.json"
        if path.exists() and not path.is_dir():
            raise GraderError(f"{path}: this is a file, and the results need a folder.")
        self._lock = FileLock(path / ".lock", timeout=0)
        # The marking page holds this while it updates the reports. That is quick, so a run waits.
        self.updating = FileLock(path / ".updating.lock")
        self.last_run = self._read_record()

    def __enter__(self) -> "OutputFolder":
        """Keep other runs out. A new folder is locked once it is made."""
        if self.last_run:
            self._acquire()
            self.last_run = self._read_record()
        return self

    def __exit__(self, *_details: object) -> None:
        self._lock.release(force=True)

    def relative(self, path: Path) -> str:
        """Return a path as the record stores it: as text, and relative to this folder."""
        try:
            return as_text(os.path.relpath(path.resolve(), self.path.resolve()))
        except ValueError:
            # On Windows, no relative path leads to another drive.
            return as_text(str(path.resolve()))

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
            own += markers_files(self.path)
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
        parts = self.results, self.pages, self.sources, self.cache, self.records / "code"
        for folder in (self.path, self.records, *parts):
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
        write_if_changed(self.results / f"{name}.json", to_json(result).encode())

    def code(self, name: str) -> Code:
        return _read(self._code_file(name), Code)

    def has_code(self, name: str, code: Code) -> bool:
        path = self._code_file(name)
        return path.exists() and path.read_bytes() == msgspec.json.encode(code)

    def store_code(self, name: str, code: Code) -> None:
        write_whole(self._code_file(name), msgspec.json.encode(code))

    def facts(self) -> ClassFacts:
        if not self.facts_file.exists():
            raise GraderError(
                f"{self.path}: the last `grader batch` has not finished, or was an earlier "
                "version's. Run it again."
            )
        return _read(self.facts_file, ClassFacts)

    def store_facts(self, found: ClassFacts) -> None:
        write_if_changed(self.facts_file, msgspec.json.encode(found))

    def require_run(self) -> Record:
        """Return the last run's record. Refuse if there is none."""
        if self.last_run is None:
            raise GraderError(f"{self.path}: this is not an output folder of `grader batch`.")
        return self.last_run

    def finished_run(self) -> Record:
        """Return the last run's record. Refuse if there is none, or the run did not finish."""
        record = self.require_run()
        if not record.is_finished:
            raise GraderError(f"{self.path}: the last `grader batch` did not finish. Run it again.")
        return record

    def changed_inputs(self) -> Iterator[Path]:
        """Yield the instructor's files and the rubrics that have changed since the last run."""
        record = self.finished_run()
        now = {path.name: fingerprint(path) for path in instructors_files(self.path)}
        for name in sorted(now.keys() | record.fingerprints.keys() - {self.grades.name}):
            if now.get(name) != record.fingerprints.get(name):
                yield self.path / name
        for name, known in record.rubrics.items():
            path = self.resolve_stored_path(name)
            if self.still_has(name) and fingerprint(path) != known:
                yield path

    def has_edited_grades(self) -> bool:
        """Return whether grades.csv is there, and is not as the grader left it."""
        known = self.last_run and self.last_run.fingerprints.get(self.grades.name)
        return bool(known and self.grades.exists() and fingerprint(self.grades) != known)

    def save_edited_grades(self) -> Path | None:
        """Back up grades.csv if it was edited by hand. Return the backup's path, or None."""
        if not self.has_edited_grades():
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
                self._code_file(grade.submission).unlink(missing_ok=True)
                shutil.rmtree(self.sources / grade.submission, ignore_errors=True)

    def _code_file(self, name: str) -> Path:
        return self.records / "code" / f"{name}.json"

    def _acquire(self) -> None:
        try:
            with self.updating:
                self._lock.acquire()
        except Timeout:
            raise self._busy() from None

    def _busy(self) -> GraderError:
        return GraderError(f"{self.path}: another run is using this folder. Wait for it to end.")

    def _read_record(self) -> Record | None:
        if not self._record.is_file():
            return None
        data = self._record.read_bytes()
        is_ours = b"puzzle-grader" in data[:100] or (self.results.is_dir() and self.pages.is_dir())
        if not is_ours:
            return None
        try:
            refuse_newer_format(data, FORMAT, self._record)
            return msgspec.json.decode(data, type=Record)
        except msgspec.DecodeError as error:
            cause = f"is damaged ({error})" if data.strip(b"\0 \r\n") else "is empty"
            raise GraderError(
                f"{self._record}: this file {cause}. Grade into a new folder, and copy your "
                "adjustments, extensions, matches, overrides and markers' files there first."
            ) from None


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError:
        raise GraderError(
            f"{path}: this file is damaged, or is another version's. Run `grader batch` again."
        ) from None
