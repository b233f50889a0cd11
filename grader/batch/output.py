"""The folder that a batch writes."""

from contextlib import suppress
from pathlib import Path

import msgspec

from grader.errors import GraderError
from grader.reports.as_json import from_json, to_json
from grader.result.model import Result
from grader.storage import write_whole


class OutputFolder:
    def __init__(self, path: Path, assignment: str) -> None:
        self.path = path
        self.grades = path / "grades.csv"
        self.results = path / "results"
        if path.exists() and not path.is_dir():
            raise GraderError(f"{path}: this is a file, and --out needs a folder.")
        is_foreign = path.is_dir() and not self.results.is_dir()
        if is_foreign and any(not each.name.startswith(".") for each in path.iterdir()):
            raise GraderError(f"{path}: this folder holds other files. Choose a new or empty one.")
        stored = (self.stored(each.stem) for each in sorted(self.results.glob("*.json")))
        self.last_run = next((each for each in stored if each and each.hashes.rubric), None)
        if self.last_run and (other := self.last_run.assignment) != assignment:
            raise GraderError(f"{path}: this folder holds results for {other}. Choose another.")
        self.results.mkdir(parents=True, exist_ok=True)
        # Grades are private. A folder that somebody else owns keeps the mode that they gave it.
        with suppress(PermissionError):
            path.chmod(0o700)
        for unfinished in (*path.glob(".*.unfinished"), *self.results.glob(".*.unfinished")):
            unfinished.unlink()

    def stored(self, name: str) -> Result | None:
        with suppress(OSError, msgspec.DecodeError):
            return from_json((self.results / f"{name}.json").read_bytes())
        return None

    def store(self, name: str, result: Result) -> None:
        write_whole(self.results / f"{name}.json", to_json(result).encode())
