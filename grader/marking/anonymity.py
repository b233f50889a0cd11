"""Hides a team's names and ids in its code and its feedback."""

import re
from collections.abc import Callable

from msgspec import structs

from grader.course.facts import TeamFacts
from grader.course.grades import MarkerComment
from grader.result.model import CriterionResult, Evidence, Location

_HIDDEN = "•••"
# A shorter word is far more often a variable than a name.
_SHORTEST_ID = 3


class NameHider:
    def __init__(self, team: TeamFacts | None) -> None:
        """With no team, nothing is hidden."""
        self.text: Callable[[str], str] = str
        if team and (words := _patterns(team)):
            # Digits and underscores end a name, as in Puzzle_Sample2.
            pattern = re.compile(rf"(?<![^\W\d_])(?:{'|'.join(words)})(?![a-z])")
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
        return structs.replace(found, place=self._place(found.place), code=self.text(found.code))

    def evidence(self, evidence: Evidence) -> Evidence:
        fields = structs.asdict(evidence)
        texts = {name: self.text(value) for name, value in fields.items() if isinstance(value, str)}
        return structs.replace(evidence, **texts)

    def _place(self, place: Location | None) -> Location | None:
        return place and structs.replace(place, file=self.text(place.file))


def _patterns(team: TeamFacts) -> list[str]:
    """Return patterns for the names, longest first.

    A part of a name is hidden only with a capital, so that `max` and `mark` stay in the code.
    """
    people = [student.person for student in team.students]
    whole = {team.submission, *(text for one in people for text in (one.name, *one.ids.values()))}
    parts = {part for person in people for part in re.findall(r"\w{2,}", person.name)}
    patterns = [f"(?i:{re.escape(text)})" for text in whole if len(text) >= _SHORTEST_ID]
    patterns += [
        re.escape(way)
        for part in parts
        for way in (part[0].upper() + part[1:], part.capitalize(), part.upper())
    ]
    return sorted(set(patterns), key=len, reverse=True)
