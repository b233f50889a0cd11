"""Finds work that was pasted from the checks, which every starter holds. No score depends on it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from posixpath import basename

from grader.files.storage import files_under
from grader.intake.sources import source_text
from grader.judge.assignment import PROVIDED, Assignment
from grader.known_languages import LANGUAGES
from grader.languages.project import Project
from grader.languages.python.essence import Essence, essence_of
from grader.languages.python.run_index import RunIndex
from grader.languages.suites import is_private
from grader.result.pastes import Passage, paste_flag

# In tokens, of which a line has about ten. Unrelated programs often share a shorter run.
_SHORTEST_RUN = 24
# The runs must add up to this. Honest work can match the whole of a small model, or a few lines
# of a large one.
_ENOUGH = 70
# A template gives parts of functions too, so shorter runs of it are recognised.
_SHORTEST_GIVEN = 10
_PYTHON = LANGUAGES["python"].suffixes


@dataclass
class Overlap:
    """What a submission shares with one file of the checks."""

    # Those of the checks' file, so that code which the student repeats counts once.
    tokens: set[int] = field(default_factory=set)
    passages: list[Passage] = field(default_factory=list)


class ShippedCode:
    def __init__(self, checks: Mapping[str, str], given: Mapping[str, str]) -> None:
        """`given` is the code that students are meant to use, which never counts."""
        self._originals = {(basename(path), text) for path, text in checks.items()}
        files = _essences(checks)
        self._index = RunIndex(files, _SHORTEST_RUN)
        given_runs = RunIndex(_essences(given), _SHORTEST_GIVEN)
        self._given = {
            path: {
                token
                for start, _ in given_runs.matches(essence)
                for token in range(start, start + _SHORTEST_GIVEN)
            }
            for path, essence in files.items()
        }

    def unpacked(self, sources: Mapping[str, str]) -> set[str]:
        """Return the files that are the starter's own, with the same name and text."""
        return {path for path, text in sources.items() if (basename(path), text) in self._originals}

    def flags(self, work: Mapping[str, str]) -> list[str]:
        """Return a flag for each file that was pasted from, the most used first."""
        overlaps = self.overlaps(work)
        if sum(len(overlap.tokens) for overlap in overlaps.values()) < _ENOUGH:
            return []
        paths = sorted(overlaps, key=lambda path: -len(overlaps[path].tokens))
        return [paste_flag(path, overlaps[path].passages) for path in paths]

    def overlaps(self, work: Mapping[str, str]) -> dict[str, Overlap]:
        found: dict[str, Overlap] = defaultdict(Overlap)
        for path, text in work.items():
            essence = essence_of(text)
            last_starts: dict[str, int] = {}
            for start, (source, token) in self._index.matches(essence):
                tokens = set(range(token, token + _SHORTEST_RUN)) - self._given[source]
                if not tokens:
                    continue
                overlap = found[source]
                overlap.tokens |= tokens
                first, last = essence.lines[start], essence.lines[start + _SHORTEST_RUN - 1]
                # Runs with less than a run's length between them are shown as one passage.
                if source in last_starts and start - last_starts[source] < 2 * _SHORTEST_RUN:
                    first = overlap.passages.pop().first
                overlap.passages.append(Passage(path, first, last))
                last_starts[source] = start
        return dict(found)


def paste_flags(assignment: Assignment, project: Project) -> list[str]:
    if project.language != "python":
        return []
    shipped = shipped_code(assignment)
    return shipped.flags(project.python_in_use(shipped.unpacked(project.sources)))


def shipped_code(assignment: Assignment) -> ShippedCode:
    provided = [assignment.folder / PROVIDED] if assignment.folder else []
    return _indexed(assignment.checks, (*assignment.templates, *provided))


@cache
def _indexed(checks: Path, given: tuple[Path, ...]) -> ShippedCode:
    public = {path: text for path, text in _python_in(checks).items() if not is_private(Path(path))}
    return ShippedCode(
        public,
        {f"{folder}/{path}": text for folder in given for path, text in _python_in(folder).items()},
    )


def _python_in(folder: Path) -> dict[str, str]:
    files = files_under(folder).items()
    return {path: source_text(path, data) for path, data in files if path.endswith(_PYTHON)}


def _essences(texts: Mapping[str, str]) -> dict[str, Essence]:
    return {path: essence_of(text) for path, text in texts.items()}
