"""Whose work a hand-in is, by `matches.csv`, the download, the roster and the names on it."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.hand_ins import Attempt, HandIn
from grader.course.matches import read_matches
from grader.course.own_files import MATCHES
from grader.course.partners import short, stated_names
from grader.course.people import Person, labelled, name_keys, name_parts
from grader.course.roster import Match, Roster, Student
from grader.files.tables import Row

# A larger group on a roster is a class that meets together, and shares no work.
_LARGEST_TEAM = 4


@dataclass(frozen=True)
class Doubt:
    """Something that only `matches.csv` can settle."""

    text: str
    # Those whom the hand-in names and who could not be placed, and who they may be.
    unknown: tuple[Person, ...]
    candidates: tuple[Student, ...] = ()


@dataclass(eq=False)
class Claim:
    hand_in: HandIn
    authors: list[Student] = field(default_factory=list)
    # Partners on the author's word alone.
    named: list[Student] = field(default_factory=list)
    # Those from whom the download says that it came, whatever `matches.csv` says.
    uploaders: list[Student] = field(default_factory=list)
    # Those who would have had it, if `matches.csv` did not give it to others.
    overruled: list[Student] = field(default_factory=list)
    is_settled: bool = False
    is_by_group: bool = False
    may_have_unlisted_members: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(self.authors + self.named))

    def doubt(self, text: str, person: Person, match: Match) -> None:
        self.doubts.append(Doubt(text + match.advice, (person,), match.candidates))

    def time_of(self, attempt: Attempt) -> datetime | None:
        """Return when an attempt came, by the download or else by the LMS's worksheet."""
        if attempt.time or self.hand_in.came_another_way:
            return attempt.time
        times = [student.lms.handed_in for student in self.uploaders or self.authors]
        return min(filter(None, times), default=None)


class Claims:
    """With no roster given, the class is whoever the download names."""

    def __init__(self, hand_ins: list[HandIn], roster: Roster | None, pattern: str) -> None:
        self._hand_ins = hand_ins
        self._pattern = pattern
        self._is_open = roster is None
        self.roster = roster or Roster()
        self._added: dict[str, Student] = {}
        self._teams = self._read_teams()
        if self._is_open:
            for hand_in in hand_ins:
                if not self._is_named_for_pair(hand_in):
                    for person in hand_in.people:
                        self._get_or_add(person)

    def make(self, folder: Path) -> list[Claim]:
        matched = read_matches(folder, self._hand_ins, self._student_in)
        claims = [
            self._settled(hand_in, matched[hand_in.name])
            if hand_in.name in matched
            else self._claim(hand_in)
            for hand_in in self._hand_ins
        ]
        self._doubt_namesakes(claims)
        for claim in claims:
            if not claim.authors:
                # It is graded all the same, under the name that it came with.
                claim.authors = [self._unmatched(person, claim) for person in claim.hand_in.people]
            elif not claim.is_settled:
                claim.authors = self._with_teammates(claim.authors)
        return claims

    def _settled(self, hand_in: HandIn, students: list[Student]) -> Claim:
        claim = Claim(hand_in, students, is_settled=True)
        if students and not self._is_open:
            by_download = self._claim(hand_in)
            claim.uploaders = by_download.uploaders
            expected = self._with_teammates(by_download.students + students)
            claim.overruled = [student for student in expected if student not in students]
        return claim

    def _with_teammates(self, students: list[Student]) -> list[Student]:
        mates = [mate for student in students for mate in self._teams.get(student, ())]
        return list(dict.fromkeys(students + mates))

    def _unmatched(self, person: Person, claim: Claim) -> Student:
        if self.roster.identify(labelled(person.key)):
            # Two rows of the grades must not go by one id.
            person = Person(person.name, {"label": f"{claim.hand_in.name} (unmatched)"})
        return Student(person, is_unmatched=True)

    def _claim(self, hand_in: HandIn) -> Claim:
        claim = Claim(hand_in)
        names = stated_names(hand_in, self._pattern, self.roster)
        if self._is_named_for_pair(hand_in) and not self.roster.identify(hand_in.people[0]):
            is_pair = len(names) > 1 or (names and not self._is_open)
            author = short(names[0]) if is_pair else hand_in.people[0]
            found = self._find(author)
            if found.student:
                claim.authors.append(found.student)
            else:
                claim.doubt("Its name matches nobody on the roster for sure.", author, found)
        else:
            for person in hand_in.people:
                self._add_author(claim, person)
        claim.uploaders = list(claim.authors)
        if len(names) > 1 and claim.authors:
            self._add_partner(claim, names)
        return claim

    def _add_author(self, claim: Claim, person: Person) -> None:
        if self._is_open:
            claim.authors.append(self._get_or_add(person))
            return
        found = self.roster.find(person)
        members = self.roster.members_of(person.name or person.key)
        if members and (found.student is None or found.student in members):
            claim.authors += members
            claim.is_by_group = True
        elif found.student is None:
            text = f"{person.name or person.key} matches nobody on the roster for sure."
            claim.doubt(text, person, found)
        else:
            claim.authors.append(found.student)
            known = found.student.person.name
            is_other_name = known and person.name and not name_keys(known) & name_keys(person.name)
            if "canvas" in person.ids and is_other_name and found.student not in self._teams:
                claim.may_have_unlisted_members = True
                claim.flags.append(
                    f"It came under the name {person.name}. If that is a group, Canvas does not "
                    f"list its members: name them in {MATCHES}. If not, name the author there."
                )

    def _add_partner(self, claim: Claim, names: list[str]) -> None:
        author = claim.authors[0].person
        own = [name for name in names if self._may_name(name, claim.authors)]
        if not own:
            text = (
                f"The work is named for {' and '.join(names)}, and {author.name or author.key} "
                f"is not plainly one of them. For a pair, name both in {MATCHES}."
            )
            if self._is_open:
                # With no roster, nothing says how the names on the work go with anybody's id.
                claim.flags.append(text)
            else:
                claim.doubts.append(Doubt(text, tuple(map(short, names))))
            return
        partner = names[1] if own[0] == names[0] else names[0]
        if claim.authors[1:] and partner in own:
            return
        found = self._find(short(partner))
        others = [each for each in found.candidates if each not in claim.authors]
        if found.student:
            claim.named.append(found.student)
        else:
            text = f"The partner, {partner}, matches nobody for sure."
            claim.doubt(text, short(partner), Match(None, tuple(others)))

    def _may_name(self, name: str, students: list[Student]) -> bool:
        if known := self.roster.identify(short(name)):
            return known in students
        spelt = "".join(name_parts(name))
        people = [each.person for each in students]
        texts = [text for each in people for text in (*name_keys(each.name), *each.ids.values())]
        return len(spelt) > 1 and any(spelt in "".join(name_parts(text)) for text in texts)

    def _find(self, person: Person) -> Match:
        if self._is_open:
            return Match(self.roster.identify(person) or self._get_or_add(person))
        return self.roster.find(person)

    def _student_in(self, row: Row, text: str) -> Student:
        student = self._find(labelled(text)).student if text else None
        return student or self.roster.named_in(row, text)

    def _get_or_add(self, person: Person) -> Student:
        if person.key not in self._added:
            self._added[person.key] = self.roster.add(Student(person))
        return self._added[person.key]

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
            if len(alike) > 1:
                for claim in alike:
                    claim.authors, claim.named, claim.uploaders = [], [], []
                    text = "Two users who handed in have this name."
                    claim.doubt(text, claim.hand_in.people[0], Match(None, (student,)))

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
                if partner.partner and roster.identify(labelled(partner.partner)) != student:
                    student.row.refuse(f"{partner.title} has another partner: {partner.partner}.")
                teams.setdefault(student, []).append(partner)
                teams.setdefault(partner, []).append(student)
        return teams
