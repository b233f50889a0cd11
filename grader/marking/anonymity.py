"""Hides a team's names and ids in its code and its feedback."""

import re
from collections.abc import Callable, Iterable

from anyascii import anyascii
from msgspec import structs

from grader.course.facts import TeamFacts
from grader.course.grades import MarkerComment
from grader.result.model import CriterionResult, Evidence, Location

_HIDDEN = "•••"
# A shorter word is far more often a variable than a name.
_SHORTEST_ID = 3
_NO_LETTER_BEFORE = r"(?<![^\W\d_])"


class NameHider:
    def __init__(self, team: TeamFacts | None) -> None:
        """With no team, nothing is hidden."""
        self.text: Callable[[str], str] = str
        if team and (ways := _patterns(team)):
            pattern = re.compile("|".join(ways))
            self.text = lambda text: pattern.sub(_HIDDEN, text)

    def sources(self, sources: dict[str, str]) -> dict[str, str]:
        hidden: dict[str, str] = {}
        for path, text in sources.items():
            name = self.text(path)
            while name in hidden:
                name = f"•{name}"
            hidden[name] = self.text(text)
        return hidden

    def criterion(self, found: CriterionResult) -> CriterionResult:
        evidence = found.evidence and self.evidence(found.evidence)
        return structs.replace(found, evidence=evidence, location=self._place(found.location))

    def comment(self, found: MarkerComment) -> MarkerComment:
        place = self._place(found.place)
        return structs.replace(
            found, place=place, code=self.text(found.code), text=self.text(found.text)
        )

    def evidence(self, evidence: Evidence) -> Evidence:
        fields = structs.asdict(evidence)
        texts = {name: self.text(value) for name, value in fields.items() if isinstance(value, str)}
        return structs.replace(evidence, **texts)

    def _place(self, place: Location | None) -> Location | None:
        return place and structs.replace(place, file=self.text(place.file))


def _patterns(team: TeamFacts) -> list[str]:
    """Return patterns for the ways in which a team's names are written, the longest ways first.

    One part of a name is hidden only with a capital, so that `max` and `mark` stay in the code.
    """
    people = [student.person for student in team.students]
    ids = {team.submission, *(text for person in people for text in person.ids.values())}
    parts = {part for person in people for part in re.findall(r"\w{2,}", person.name)}
    parts |= set(map(anyascii, parts))
    # As in bea_quill, QuillBea or bea.quill.
    runs = [rf"(?:{_any_of(parts)})(?:[\W_]{{0,2}}(?:{_any_of(parts)}))+"] if parts else []
    whole = [*filter(None, [_any_of(text for text in ids if len(text) >= _SHORTEST_ID)]), *runs]
    patterns = [f"{_NO_LETTER_BEFORE}(?i:{way})(?![a-z])" for way in whole]
    if parts:
        capitals = _any_of(
            way for part in parts for way in (part[0].upper() + part[1:], part.title())
        )
        patterns.append(f"(?:{capitals})(?![a-z])")
        patterns.append(f"(?<![A-Z])(?:{_any_of(map(str.upper, parts))})(?![A-Za-z])")
    return patterns


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(texts), key=len, reverse=True)))
