"""Combines the options of this run with those saved from the last run."""

from pathlib import Path

from msgspec import structs

from grader import catalog
from grader.batch.output import OutputFolder, known_file
from grader.batch.run_file import KnownFile, Settings
from grader.errors import GraderError
from grader.files.storage import write_whole
from grader.files.times import BadTime, read_deadline
from grader.judge.assignment import Assignment
from grader.rubric.model import Rubric

_FILES = {"rubric": "rubric.yaml", "roster": "roster.csv"}


class SavedOptions:
    def __init__(self, output: OutputFolder, given: Settings, reset: bool) -> None:
        self._output = output
        self._given = given
        self.remarks: list[str] = []
        # The files for which the last run's copy is used.
        self._replaced: list[str] = []
        files = {name: getattr(given, name) for name in _FILES}
        self._paths = {name: Path(path) for name, path in files.items() if path}
        changes = {
            name: value for name, value in structs.asdict(given).items() if value is not None
        }
        changes |= {name: self._output.relative(path) for name, path in self._paths.items()}
        self._earlier = output.last_run.settings if output.last_run and not reset else Settings()
        self.settings = structs.replace(self._earlier, **changes)
        for name in _FILES:
            if name not in self._paths and (path := getattr(self.settings, name)):
                self._paths[name] = self._recall(name, path)

    @property
    def files(self) -> list[Path]:
        return list(self._paths.values())

    @property
    def roster(self) -> Path | None:
        return self._paths.get("roster")

    def assignment(self, named: str | None) -> Assignment | None:
        """Return the named assignment, or else the one whose folder the last run used.

        This also updates `settings`, so call it before reading them.
        """
        found = catalog.find(named) if named else None
        if found is None and self.settings.assignment:
            found = catalog.read_folder(self._output.assignment_folder(self.settings.assignment))
        folder = found and found.folder and self._output.relative(found.folder)
        self.settings = structs.replace(self.settings, assignment=folder)
        if named:
            self._given = structs.replace(self._given, assignment=named)
        return found

    def rubric(self, assignment: Assignment) -> tuple[Rubric, dict[str, str]]:
        """Return the rubric with the options applied, and its file's own seed and deadline."""
        rubric = catalog.rubric_in_force(assignment, self._paths.get("rubric"))
        stated = {
            "seed": str(rubric.seed),
            "due": str(rubric.assignments[assignment.name].late.due),
        }
        before = self._output.last_run.rubric_states if self._output.last_run else stated
        for name in stated:
            if before.get(name) != stated[name] and getattr(self._given, name) is None:
                self.settings = structs.replace(self.settings, **{name: None})
        if self.settings.seed is not None:
            rubric = rubric.with_seed(self.settings.seed)
        if self.settings.due is not None:
            try:
                rubric = rubric.with_due(assignment.name, read_deadline(self.settings.due))
            except BadTime as error:
                raise GraderError(f"--due {error}") from None
        return rubric, stated

    def kept(self) -> list[str]:
        """Return the options that were kept from the last run, as they would be typed."""
        values = structs.asdict(self.settings) | self._paths
        if self.settings.assignment:
            values["assignment"] = self._output.resolve_stored_path(self.settings.assignment)
        options = []
        for name, value in values.items():
            is_unset = value is None or value is False or value == ()
            if is_unset or getattr(self._given, name) is not None:
                continue
            is_flag = name in ("coverage", "unconfined")
            options.append(f"--{name}" if is_flag else f"--{name} {value}")
        return options

    def known_files(self) -> dict[str, KnownFile]:
        """Return hashes of the rubrics and the roster.

        If a file's cached copy was used in its place, the file keeps its earlier hashes.
        """
        paths = {getattr(self.settings, name): path for name, path in self._paths.items()}
        if self.settings.assignment:
            stored = f"{self.settings.assignment}/{catalog.RUBRIC}"
            paths[stored] = self._output.resolve_stored_path(stored)
        before = self._output.last_run.files if self._output.last_run else {}
        known = {stored: known_file(path) for stored, path in paths.items()}
        return known | {stored: before[stored] for stored in self._replaced if stored in before}

    def keep_copies(self) -> None:
        for name, path in self._paths.items():
            write_whole(self._output.cache / _FILES[name], path.read_bytes())

    def _recall(self, name: str, stored: str) -> Path:
        """Return the path of a file from the last run, or of its cached copy if it is gone."""
        path = self._output.resolve_stored_path(stored)
        copy = self._output.cache / _FILES[name]
        if self._output.still_has(stored):
            return path
        cause = "is gone"
        if path.exists():
            cause = f"is not the {name} that this folder was graded with"
        if not copy.exists():
            raise GraderError(f"{path} {cause}. Give --{name} or --reset.")
        self._replaced.append(stored)
        self.remarks.append(
            f"{path} {cause}, so the last run's copy was used. To use another, give --{name}."
        )
        return copy
