"""Merges all markers' files, and tells which of their entries are in force."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock

from grader.course.marks.entries import FORMAT, AnyEntry, Entry, Match, OnWork, Step
from grader.course.marks.files import (
    MarkerFile,
    file_name_of,
    markers_files,
    read_marker_file,
    version_of,
)
from grader.files.storage import short_hash

E = TypeVar("E", bound=Entry, covariant=True)
_LOCK_SECONDS = 5


@dataclass(frozen=True)
class Saved(Generic[E]):
    id: str
    entry: E
    step: Step


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.files: dict[Path, MarkerFile] = {}
        # The ids of the steps and of the instructor's rows, each with how many came before it.
        self._arrivals: dict[str, int] = {}
        # The entries that each change has brought into force or put out of it, oldest first.
        self.changed: list[Entry] = []
        self._clear()
        self.refresh()

    def _clear(self) -> None:
        self._steps: dict[str, Step] = {}
        self._saved: dict[str, Saved[Any]] = {}
        self._index: dict[object, list[Saved[Any]]] = defaultdict(list)
        self._replaced_by: dict[str, list[str]] = defaultdict(list)
        self._undone_by: dict[str, list[str]] = defaultdict(list)

    @property
    def revision(self) -> int:
        """How many steps and rows are known. A page states it, to say which ones it showed."""
        return len(self._arrivals)

    @property
    def digest(self) -> str:
        return short_hash(sorted(self._steps)) if self._steps else ""

    def refresh(self) -> None:
        """Read the files that have come, changed or gone."""
        before = self.files
        self.files = {
            path: before[path]
            if path in before and before[path].version == version_of(path)
            else read_marker_file(path)
            for path in markers_files(self._folder)
        }
        if self.files.keys() == before.keys() and all(
            file is before[path] for path, file in self.files.items()
        ):
            return
        steps = {step.id: step for file in self.files.values() for step in file.steps}
        if not self._steps.items() <= steps.items():
            self.changed += [saved.entry for saved in self._saved.values()]
            self._clear()
        for step in sorted(steps.values(), key=lambda step: step.time):
            if step.id not in self._steps:
                self._add(step)

    def append(
        self,
        marker: str,
        summary: str,
        entries: Sequence[AnyEntry] = (),
        replaces: Sequence[str] = (),
        undoes: str = "",
    ) -> None:
        """Save a step in a marker's own file."""
        step = Step(
            format=FORMAT,
            id=secrets.token_hex(6),
            marker=marker,
            time=datetime.now(timezone.utc),
            summary=summary,
            entries=tuple(entries),
            replaces=tuple(replaces),
            undoes=undoes,
        )
        path = self._folder / file_name_of(marker)
        with FileLock(self._folder / ".marks.lock", timeout=_LOCK_SECONDS):
            self.refresh()
            file = self.files.get(path) or MarkerFile(path, (0, 0), [])
            file.append(step)
            self.files[path] = file
        self._add(step)

    def to_undo(self, marker: str) -> Step | None:
        """Return a marker's latest action that is not undone."""
        steps = (step for step in self._latest_of(marker) if not step.undoes)
        return next((step for step in steps if not self._is_undone(step.id)), None)

    def to_redo(self, marker: str) -> tuple[Step, Step] | None:
        """Return a marker's latest undo and the action that it undid, unless they acted since."""
        for step in takewhile(lambda step: step.undoes, self._latest_of(marker)):
            action = self._steps.get(step.undoes)
            if action and not action.undoes and not self._is_undone(step.id):
                return step, action
        return None

    def note_rows(self, ids: Iterable[str]) -> None:
        """Count the rows of the instructor's tables in the revision, as pages now show them."""
        for row_id in ids:
            self._arrivals.setdefault(row_id, len(self._arrivals))

    def was_seen(self, entry_id: str, revision: int) -> bool:
        """Return whether an entry or a row was known when a page with this revision was made."""
        return self._arrivals[entry_id.rsplit(".", 1)[0]] < revision

    def is_replaced(self, entry_id: str) -> bool:
        return not all(map(self._is_undone, self._replaced_by.get(entry_id, ())))

    def ever(self, kind: type[E]) -> list[Saved[E]]:
        """Return all entries of a kind, in force or not, oldest first."""
        return _oldest_first(self._index.get(kind, ()))

    def in_force(self, kind: type[E]) -> list[Saved[E]]:
        return [saved for saved in self.ever(kind) if self._is_in_force(saved)]

    def on_work(
        self, kind: type[E], submission: str, students: Collection[str], counted: Container[str]
    ) -> list[Saved[E]]:
        """Return the entries in force for a team. `counted` has every team's submission."""
        found = list(self._index.get((kind, "submission", submission), ()))
        for student in students:
            own = self._index.get((kind, "student", student), ())
            found += [saved for saved in own if saved.entry.submission not in counted]
        return _oldest_first(saved for saved in found if self._is_in_force(saved))

    def matches(self) -> dict[str, tuple[str, ...]]:
        """Return the students of each hand-in that markers have matched, and agree on."""
        given = self._all_matches().items()
        return {name: choices.pop() for name, choices in given if len(choices) == 1}

    def disputed_matches(self) -> dict[str, set[str]]:
        """Return the hand-ins that markers have matched differently, with every student named."""
        given = self._all_matches().items()
        return {name: set().union(*choices) for name, choices in given if len(choices) > 1}

    def _all_matches(self) -> dict[str, set[tuple[str, ...]]]:
        given: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for saved in self.in_force(Match):
            given[saved.entry.submission].add(saved.entry.students)
        return given

    def _latest_of(self, marker: str) -> Iterator[Step]:
        return (step for step in reversed(self._steps.values()) if step.marker == marker)

    def _is_undone(self, step_id: str) -> bool:
        """Return whether a step is undone. A redo is the undoing of an undo."""
        return any(undo not in self._undone_by for undo in self._undone_by.get(step_id, ()))

    def _is_in_force(self, saved: Saved[Any]) -> bool:
        return not (self._is_undone(saved.step.id) or self.is_replaced(saved.id))

    def _add(self, step: Step) -> None:
        self._steps[step.id] = step
        self._arrivals.setdefault(step.id, len(self._arrivals))
        for number, entry in enumerate(step.entries):
            saved = Saved(f"{step.id}.{number}", entry, step)
            self._saved[saved.id] = saved
            self._index[type(entry)].append(saved)
            if isinstance(entry, OnWork):
                self._index[type(entry), "student", entry.student].append(saved)
                if entry.submission:
                    self._index[type(entry), "submission", entry.submission].append(saved)
        for entry_id in step.replaces:
            self._replaced_by[entry_id].append(step.id)
        if step.undoes:
            self._undone_by[step.undoes].append(step.id)
        undone = self._steps.get(step.undoes, step)
        acting = self._steps.get(undone.undoes, undone)
        self.changed += acting.entries
        self.changed += [self._saved[name].entry for name in acting.replaces if name in self._saved]


def _oldest_first(entries: Iterable[Saved[E]]) -> list[Saved[E]]:
    return sorted(entries, key=lambda saved: (saved.step.time, saved.id))
