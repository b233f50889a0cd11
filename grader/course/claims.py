"""Matches hand-ins to students, using `matches.csv`, the download, the roster and file names."""

from collections.abc import Mapping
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

# A larger group on a roster is treated as a section, whose members do not share work.
_LARGEST_TEAM = 4


@dataclass(frozen=True)
class Doubt:
    """An uncertain match, which the instructor must resolve in `matches.csv`."""

    text: str
    # The people named by the hand-in who were not matched, and the students they might be.
    unknown: tuple[Person, ...]
    candidates: tuple[Student, ...] = ()


@dataclass(eq=False)
class Claim:
    """A hand-in, with the students it is believed to belong to."""

    hand_in: HandIn
    authors: list[Student] = field(default_factory=list)
    # Partners whom the author named, with no other confirmation.
    named: list[Student] = field(default_factory=list)
    # The students who uploaded it according to the download, regardless of `matches.csv`.
    uploaders: list[Student] = field(default_factory=list)
    # The students it would have counted for, had `matches.csv` not assigned it to others.
    overruled: list[Student] = field(default_factory=list)
    # Who has said whose it is: `matches.csv`, or the marking page.
    settled_by: str = ""
    is_by_group: bool = False
    may_have_unlisted_members: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)

    @property
    def is_settled(self) -> bool:
        return bool(self.settled_by)

    @property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(self.authors + self.named))

    def doubt(self, text: str, person: Person, match: Match) -> None:
        """Record that a person could not be matched, with any likely candidates."""
        self.doubts.append(Doubt(text + match.advice, (person,), match.candidates))

    def time_of(self, attempt: Attempt) -> datetime | None:
        """Return when an attempt was uploaded, from the download or else the LMS's worksheet."""
        if attempt.time or self.hand_in.came_another_way:
            return attempt.time
        times = [student.lms.handed_in for student in self.uploaders or self.authors]
        return min(filter(None, times), default=None)


class Claims:
    """Builds a claim for each hand-in.

    Without a roster, everyone named in the download counts as a student.
    """

    def __init__(self, hand_ins: list[HandIn], roster: Roster | None, pattern: str) -> None:
        self._hand_ins = hand_ins
        self._pattern = pattern
        self._is_open = roster is None
        self.roster = roster or Roster()
        self._added: dict[str, Student] = {}
        self.teammates = self._read_teams()
        if self._is_open:
            for hand_in in hand_ins:
                if not self._is_named_for_pair(hand_in):
                    for person in hand_in.people:
                        self._get_or_add(person)

    def make(self, folder: Path, by_markers: Mapping[str, tuple[str, ...]]) -> list[Claim]:
        """Return a claim for each hand-in, applying a folder's `matches.csv`, then the markers'."""
        matched = read_matches(folder, self._hand_ins, self._student_in)
        claims = []
        for hand_in in self._hand_ins:
            if hand_in.name in matched:
                claims.append(self._settled(hand_in, matched[hand_in.name], MATCHES))
            elif (students := self._with_keys(by_markers.get(hand_in.name))) is not None:
                claims.append(self._settled(hand_in, students, "the marking page"))
            else:
                claims.append(self._claim(hand_in))
        self._unmatch_namesakes(claims)
        for claim in claims:
            if not claim.authors:
                # Unmatched work is still graded, under the name that it came with.
                claim.authors = [self._unmatched(person, claim) for person in claim.hand_in.people]
            elif not claim.is_settled:
                claim.authors = self._with_teammates(claim.authors)
        return claims

    def _with_keys(self, keys: tuple[str, ...] | None) -> list[Student] | None:
        """Return the students with these keys, or None if one is no longer in the class."""
        students = [self._find(labelled(key)).student for key in keys or ()]
        return None if keys is None or None in students else list(filter(None, students))

    def _settled(self, hand_in: HandIn, students: list[Student], by: str) -> Claim:
        """Return the claim for a hand-in that a person has assigned to these students."""
        claim = Claim(hand_in, students, settled_by=by)
        if students and not self._is_open:
            by_download = self._claim(hand_in)
            claim.uploaders = by_download.uploaders
            expected = self._with_teammates(by_download.students + students)
            claim.overruled = [student for student in expected if student not in students]
        return claim

    def _with_teammates(self, students: list[Student]) -> list[Student]:
        mates = [mate for student in students for mate in self.teammates.get(student, ())]
        return list(dict.fromkeys(students + mates))

    def _unmatched(self, person: Person, claim: Claim) -> Student:
        """Return a placeholder student for a person who is not on the roster."""
        if self.roster.identify(labelled(person.key)):
            # Two rows of the grades must not share an id.
            person = Person(person.name, {"label": f"{claim.hand_in.name} (unmatched)"})
        return Student(person, is_unmatched=True)

    def _claim(self, hand_in: HandIn) -> Claim:
        """Return the claim for a hand-in, based on the download and the names on the work."""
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
            if "canvas" in person.ids and is_other_name and found.student not in self.teammates:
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
                # Without a roster, the names on the work cannot be linked to ids.
                claim.flags.append(text)
            else:
                claim.doubts.append(Doubt(text, tuple(map(short, names))))
            return
        partner = names[1] if own[0] == names[0] else names[0]
        if len(claim.authors) > 1 and partner in own:
            return
        found = self._find(short(partner))
        others = [student for student in found.candidates if student not in claim.authors]
        if found.student:
            claim.named.append(found.student)
        else:
            text = f"The partner, {partner}, matches nobody for sure."
            claim.doubt(text, short(partner), Match(None, tuple(others)))

    def _may_name(self, name: str, students: list[Student]) -> bool:
        """Return whether a name, or part of one, could refer to one of these students."""
        if known := self.roster.identify(short(name)):
            return known in students
        joined = "".join(name_parts(name))
        texts: list[str] = []
        for student in students:
            texts += name_keys(student.person.name)
            texts += student.person.ids.values()
        return len(joined) > 1 and any(joined in "".join(name_parts(text)) for text in texts)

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

    def _unmatch_namesakes(self, claims: list[Claim]) -> None:
        """Unmatch the hand-ins of different LMS users who matched the same student by name."""
        users: dict[tuple[Student, str], list[Claim]] = {}
        for claim in claims:
            kind = next(iter(claim.hand_in.people[0].ids), "label")
            is_sure = claim.is_settled or claim.is_by_group or len(claim.authors) != 1
            if not is_sure and kind != "label" and kind not in claim.authors[0].person.ids:
                users.setdefault((claim.authors[0], kind), []).append(claim)
        for (student, _), alike in users.items():
            if len(alike) > 1:
                for claim in alike:
                    claim.authors = []
                    claim.named = []
                    claim.uploaders = []
                    text = "Two users who handed in have this name."
                    claim.doubt(text, claim.hand_in.people[0], Match(None, (student,)))

    def _read_teams(self) -> dict[Student, list[Student]]:
        """Return each student's teammates, from the roster's team, group and partner columns."""
        teams: dict[Student, list[Student]] = {}
        roster = self.roster
        sizes = [
            len(roster.members_of(student.group)) for student in roster.students if student.group
        ]
        groups_share = "{partner}" in self._pattern and max(sizes, default=0) <= _LARGEST_TEAM
        for student in roster.students:
            team = student.team
            if not team and groups_share:
                team = student.group
            if team:
                teams.setdefault(student, []).extend(roster.members_of(team))
            if student.partner and student.row:
                partner = roster.named_in(student.row, student.partner)
                if partner.partner and roster.identify(labelled(partner.partner)) != student:
                    student.row.refuse(f"{partner.title} has another partner: {partner.partner}.")
                teams.setdefault(student, []).append(partner)
                teams.setdefault(partner, []).append(student)
        return teams
