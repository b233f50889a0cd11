"""Flags hand-ins that differ only in names, comments and layout. No score depends on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.course.attempts import Work
from grader.course.claims import Claim
from grader.course.grades import Attention
from grader.course.teams import Team
from grader.files.storage import short_hash
from grader.intake.sources import is_source, source_text
from grader.judge.assignment import Assignment, provided_for
from grader.judge.course_files import template_sources
from grader.languages.outline import blocks_of
from grader.reports.listing import work_files
from grader.result.model import Result

# Two students can easily write the same few lines by chance.
_FEW_TOKENS = 100


@dataclass(frozen=True)
class _Code:
    team: Team
    text_hash: str
    tokens: int

    @property
    def name(self) -> str:
        return self.team.claim.hand_in.name


class Copies:
    """Collects the code of each hand-in, apart from the course's, and finds duplicates."""

    def __init__(self, assignment: Assignment) -> None:
        self._provided = provided_for(assignment)
        self._given = {
            block
            for files in (template_sources(assignment.templates), self._provided.files)
            for path, data in files.items()
            if is_source(path)
            for block in blocks_of(path, source_text(path, data))
        }
        self._by_outline: dict[str, list[_Code]] = defaultdict(list)

    def add(self, work: Work, result: Result) -> None:
        texts = []
        blocks = []
        for path, text in work_files(
            self._provided.without_copies(work.handed_in.files), result
        ).items():
            if own := [block for block in blocks_of(path, text) if block not in self._given]:
                texts.append(text)
                blocks += own
        if blocks:
            code = _Code(work.team, short_hash(sorted(texts)), sum(map(len, blocks)))
            self._by_outline[short_hash(sorted(blocks))].append(code)

    def flags(self) -> Iterator[Attention]:
        for group in self._by_outline.values():
            alike = _without_partners(sorted(group, key=lambda code: code.name))
            by_text: dict[str, list[_Code]] = defaultdict(list)
            for code in alike:
                by_text[code.text_hash].append(code)
            if len(by_text) > 1:
                yield _flag(alike, "have the same code, but for names, comments and layout")
            for identical in by_text.values():
                if len(identical) > 1:
                    yield _flag(identical, "are identical")


def _without_partners(group: list[_Code]) -> list[_Code]:
    """Return the group with only one hand-in for partners who each handed in."""
    kept = []
    partners: set[Claim] = set()
    for code in group:
        if code.team.claim not in partners:
            kept.append(code)
        partners.update(code.team.related)
    return kept


def _flag(group: list[_Code], finding: str) -> Attention:
    names = tuple(code.name for code in group)
    *others, last = names
    text = f"{', '.join(others)} and {last} {finding}."
    if group[0].tokens < _FEW_TOKENS:
        text += " The code is short, so that may be chance."
    return Attention("flagged", names[0], text, "Compare them in sources/.", copies=names)
