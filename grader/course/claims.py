"""Whose work a hand-in is, by `matches.csv`, the download, the roster and the names on it."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.course.hand_ins import HandIn
from grader.course.partners import short, stated_names
from grader.course.people import Person, id_key, labelled, name_keys, name_parts
from grader.course.roster import Match, Roster, Student
from grader.errors import suggest
from grader.tables import is_blank, read_columns

MATCHES = "matches.csv"
# A larger group on a roster is a class that meets together, and shares no work.
_LARGEST_TEAM = 4


@dataclass
class Claim:
    hand_in: HandIn
    authors: list[Student] = field(default_factory=list)
    # Partners on the author's word alone.
    named: list[Student] = field(default_factory=list)
    is_settled: bool = False
    is_by_group: bool = False
    # What only `matches.csv` can settle, and whom it may concern.
    doubts: list[str] = field(default_factory=list)
    candidates: list[Student] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(self.authors + self.named))

    def doubt(self, text: str, match: Match) -> None:
        self.doubts.append(text + match.advice)
        self.candidates += match.candidates


class Claims:
    """With no roster given, the class is whoever the download names."""

    def __init__(self, hand_ins: list[HandIn], roster: Roster | None, pattern: str) -> None:
        self._hand_ins = hand_ins
        self._pattern = pattern
        self._is_open = roster is None
        self.roster = roster or Roster()
        self._met: dict[str, Student] = {}
        self._teams = self._read_teams()
        for hand_in in hand_ins if self._is_open else ():
            for person in hand_in.people if not self._is_named_for_pair(hand_in) else ():
                self._meet(person)

    def make(self, folder: Path) -> list[Claim]:
        settled = self._read_matches(folder / MATCHES)
        claims = [
            Claim(each, settled[each.name], is_settled=True)
            if each.name in settled
            else self._claim(each)
            for each in self._hand_ins
        ]
        self._doubt_namesakes(claims)
        for claim in claims:
            if not claim.authors:
                # It is graded all the same, under the name that it came with.
                claim.authors = [self._stranger(each, claim) for each in claim.hand_in.people]
            elif not claim.is_settled:
                mates = [mate for each in claim.authors for mate in self._teams.get(each, ())]
                claim.authors = list(dict.fromkeys(claim.authors + mates))
        return claims

    def _stranger(self, person: Person, claim: Claim) -> Student:
        if self.roster.find(labelled(person.key)).student:
            # Two rows of the grades must not go by one id.
            person = Person(person.name, {"label": f"{claim.hand_in.name} (unmatched)"})
        return Student(person, is_stranger=True)

    def _claim(self, hand_in: HandIn) -> Claim:
        claim = Claim(hand_in)
        names = stated_names(hand_in, self._pattern, self.roster)
        if self._is_named_for_pair(hand_in) and not self.roster.find(hand_in.people[0]).student:
            is_pair = len(names) > 1 or (names and not self._is_open)
            found = self._find(short(names[0]) if is_pair else hand_in.people[0])
            if found.student:
                claim.authors.append(found.student)
            else:
                claim.doubt("Its name matches nobody on the roster for sure.", found)
        else:
            for person in hand_in.people:
                self._add_author(claim, person)
        if len(names) > 1 and claim.authors:
            self._add_partner(claim, names)
        return claim

    def _add_author(self, claim: Claim, person: Person) -> None:
        if self._is_open:
            claim.authors.append(self._meet(person))
            return
        found = self.roster.find(person)
        members = self.roster.members_of(person.name or person.key)
        if members and (found.student is None or found.student in members):
            claim.authors += members
            claim.is_by_group = True
        elif found.student is None:
            claim.doubt(
                f"{person.name or person.key} matches nobody on the roster for sure.", found
            )
        else:
            claim.authors.append(found.student)
            known = found.student.person.name
            is_other_name = known and person.name and not name_keys(known) & name_keys(person.name)
            if "canvas" in person.ids and is_other_name and found.student not in self._teams:
                claim.flags.append(
                    f"It came under the name {person.name}. If that is a group, Canvas does not "
                    f"list its members: name them in {MATCHES}."
                )

    def _add_partner(self, claim: Claim, names: list[str]) -> None:
        author = claim.authors[0].person
        own = [name for name in names if self._may_name(name, claim.authors)]
        if not own:
            # On an open roster, nothing says how the names on the work go with anybody's id.
            remarks = claim.flags if self._is_open else claim.doubts
            remarks.append(
                f"The work is named for {' and '.join(names)}, and {author.name or author.key} "
                f"is not plainly one of them. For a pair, name both in {MATCHES}."
            )
            return
        partner = names[1] if own[0] == names[0] else names[0]
        if claim.authors[1:] and partner in own:
            return
        found = self._find(short(partner))
        others = [each for each in found.candidates if each not in claim.authors]
        if found.student:
            claim.named.append(found.student)
        else:
            claim.doubt(
                f"The partner, {partner}, matches nobody for sure.", Match(None, tuple(others))
            )

    def _may_name(self, name: str, students: list[Student]) -> bool:
        if known := self.roster.find(short(name)).student:
            return known in students
        spelt = "".join(name_parts(name))
        people = [each.person for each in students]
        texts = [text for each in people for text in (*name_keys(each.name), *each.ids.values())]
        return len(spelt) > 1 and any(spelt in "".join(name_parts(text)) for text in texts)

    def _find(self, person: Person) -> Match:
        found = self.roster.find(person)
        return found if found.student or not self._is_open else Match(self._meet(person))

    def _meet(self, person: Person) -> Student:
        if person.key not in self._met:
            self._met[person.key] = self.roster.add(Student(person))
        return self._met[person.key]

    def _is_named_for_pair(self, hand_in: HandIn) -> bool:
        start = self._pattern.partition("{")[0].casefold()
        label = hand_in.people[0].ids.get("label", "")
        return "{partner}" in self._pattern and label.casefold().startswith(start)

    def _doubt_namesakes(self, claims: list[Claim]) -> None:
        """Two of an LMS's users are two people, even if the roster has one of that name."""
        users: dict[tuple[Student, str], list[Claim]] = {}
        for claim in claims:
            kind = next(iter(claim.hand_in.people[0].ids), "label")
            is_sure = claim.is_settled or claim.is_by_group or len(claim.authors) != 1
            if not is_sure and kind != "label" and kind not in claim.authors[0].person.ids:
                users.setdefault((claim.authors[0], kind), []).append(claim)
        for (student, _), alike in users.items():
            for claim in alike if alike[1:] else ():
                claim.authors, claim.named = [], []
                claim.doubt("Two users who handed in have this name.", Match(None, (student,)))

    def _read_teams(self) -> dict[Student, list[Student]]:
        teams: dict[Student, list[Student]] = {}
        roster = self.roster
        sizes = [len(roster.members_of(each.group)) for each in roster.students if each.group]
        groups_share = "{partner}" in self._pattern and max(sizes, default=0) <= _LARGEST_TEAM
        for student in roster.students:
            if team := student.team or (student.group if groups_share else ""):
                teams.setdefault(student, []).extend(roster.members_of(team))
            if student.partner and student.row:
                partner = roster.named_in(student.row, student.partner)
                if partner.partner and roster.find(labelled(partner.partner)).student != student:
                    student.row.refuse(f"{partner.title} has another partner: {partner.partner}.")
                teams.setdefault(student, []).append(partner)
                teams.setdefault(partner, []).append(student)
        return teams

    def _read_matches(self, path: Path) -> dict[str, list[Student]]:
        if is_blank(path):
            return {}
        table, column = read_columns(path, {"submission": (), "student": ("username", "id")}, {})
        names = {id_key(each.name): each.name for each in self._hand_ins}
        settled: dict[str, list[Student]] = {}
        lines: dict[Student, tuple[int, str]] = {}
        for row in table.rows:
            table.refuse_overflow(row)
            given, who = row[column["submission"]], row[column["student"]]
            name = names.get(id_key(given))
            if name is None:
                row.refuse(f"no submission is called {given!r}. {suggest(given, names.values())}")
            student = self._find(labelled(who)).student if who else None
            student = student or self.roster.named_in(row, who)
            line, other = lines.setdefault(student, (row.line, name))
            if other != name:
                row.refuse(f"line {line} has already given {student.title} the work {other}.")
            settled.setdefault(name, []).append(student)
        return settled
