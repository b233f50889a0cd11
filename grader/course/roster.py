"""The class roster, with lookup by id or name. An uncertain match is never guessed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, islice

from grader.course.people import (
    Person,
    accented_letters,
    id_key,
    labelled,
    name_keys,
    name_parts,
    romanized,
    words_in,
)
from grader.course.spellings import Spellings
from grader.files.tables import Row

_TYPED = ("label", "short")
_MOST_SUGGESTED = 4


@dataclass(frozen=True)
class LmsState:
    """What the LMS's gradebook says of a student's work."""

    has_work: bool = False
    is_draft: bool = False
    handed_in: datetime | None = None
    # Later deadlines that the LMS has granted, as it wrote them.
    extensions: tuple[str, ...] = ()
    # EX or N/A, under the title of each column that has it.
    exemptions: dict[str, str] = field(default_factory=dict)
    # The titles of the columns in which Blackboard shows an attempt that has no grade yet.
    ungraded_in: tuple[str, ...] = ()


@dataclass(eq=False)
class Student:
    person: Person
    section: str = ""
    # A group may be a whole section. A team, like a pair of partners, always shares its work.
    group: str = ""
    team: str = ""
    partner: str = ""
    lms: LmsState = field(default_factory=LmsState)
    row: Row | None = None
    # True for a placeholder that owns work which matched nobody on the roster.
    is_unmatched: bool = False

    @property
    def key(self) -> str:
        return self.person.key

    @property
    def title(self) -> str:
        return self.person.title


@dataclass(frozen=True)
class Match:
    """The result of a lookup: one certain student, or some candidates."""

    student: Student | None = None
    # The students it could be, if the match is uncertain.
    candidates: tuple[Student, ...] = ()

    @property
    def advice(self) -> str:
        titles = " or ".join(student.title for student in self.candidates[:_MOST_SUGGESTED])
        return f" It could be {titles}." if titles else ""


class Roster:
    def __init__(self, students: Iterable[Student] = ()) -> None:
        self.students: list[Student] = []
        self._index: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._spellings: Spellings | None = None
        self.id_kinds: set[str] = set()
        # The titles of the assignments, if this is Canvas's or Blackboard's gradebook.
        self.assignment_columns: list[str] = []
        for student in students:
            self.add(student)

    def add(self, student: Student) -> Student:
        self.students.append(student)
        person = student.person
        parts = name_parts(person.name)
        keys = {("name", key) for key in name_keys(person.name)}
        keys |= {("part", part) for part in parts}
        for kind, value in person.ids.items():
            keys |= {(kind, id_key(value)), ("any", id_key(value)), ("exact", value)}
        if "email" in person.ids:
            keys.add(("mailbox", id_key(person.ids["email"].partition("@")[0])))
        whole = {_joined_name(text) for kind, text in keys if kind in ("name", "any", "mailbox")}
        if len(parts) > 2:
            whole.add(parts[0] + parts[-1])
        keys |= {("whole", text) for text in whole}
        keys |= {("spelling", way) for text in (*whole, *parts) for way in (text, romanized(text))}
        keys |= {("group", _joined_name(name)) for name in (student.group, student.team) if name}
        for key in keys:
            self._index[key].append(student)
        self.id_kinds.update(person.ids)
        self._spellings = None
        return student

    def members_of(self, group: str) -> list[Student]:
        return self._lookup("group", _joined_name(group))

    def with_name_or_id(self, word: str) -> list[Student]:
        """Return the students whose whole name or id, without separators, is this word."""
        return self._lookup("whole", word)

    def with_name_part(self, word: str) -> list[Student]:
        return self._lookup("part", word)

    def with_similar_spelling(self, word: str) -> list[list[Student]]:
        """Return the students with each name, part of a name or id that is near this word."""
        if self._spellings is None:
            # Numbers are left out: one different digit means another person, not a typo.
            words = [text for kind, text in self._index if kind == "spelling"]
            self._spellings = Spellings([text for text in words if not text.isdigit()])
        ways = dict.fromkeys([word, romanized(word)])
        return [
            self._lookup("spelling", text) for way in ways for text in self._spellings.near(way)
        ]

    def identify(self, person: Person) -> Student | None:
        """Return the student who is certainly this person, or None."""
        return self._match(person).student

    def find(self, person: Person) -> Match:
        """Return a certain match for a person, or else the likely candidates."""
        match = self._match(person)
        if match.student or match.candidates:
            return match
        return self._near(person.name or person.key)

    def named_in(self, row: Row, text: str) -> Student:
        """Return the student named in a row of an instructor's file, or refuse the row."""
        match = self.find(labelled(text))
        if match.student is None:
            problem = f"no one student is called {text!r}." if text else "it names no student."
            row.refuse(problem + match.advice)
        return match.student

    def _lookup(self, kind: str, key: str) -> list[Student]:
        return self._index.get((kind, key), [])

    def _match(self, person: Person) -> Match:
        for kind, value in person.ids.items():
            if kind in _TYPED and value == person.key:
                by_label = self._by_label(value, kind == "short")
                if by_label.student or (len(person.ids) == 1 and not person.name):
                    return by_label
            if found := self._lookup(kind, id_key(value)):
                found = [student for student in found if student.person.ids[kind] == value] or found
                # Moodle numbers its groups apart from its participants, so the two can coincide.
                return _single_match(found, is_sure=kind != "moodle" or _may_be(person, found[0]))
        return self._by_name(person) or self._by_other_id(person) or Match()

    def _with_name(self, name: str) -> list[Student]:
        found = self._lookup("name", _joined_name(name))
        if len(found) < 2 or name.isascii():
            return found
        # Accents distinguish similar names only if they were typed: people often leave them out.
        letters = accented_letters(name)
        return [
            student for student in found if accented_letters(student.person.name) == letters
        ] or found

    def _by_name(self, person: Person) -> Match | None:
        found = self._with_name(person.name)
        # Somebody who has the name, but another id of the same kind, is somebody else.
        differs = any(kind in student.person.ids for student in found for kind in person.ids)
        if len(found) > 1 and not differs:
            return self._by_other_id(person) or Match(None, tuple(found))
        return _single_match(found, is_sure=not differs) if found else None

    def _by_other_id(self, person: Person) -> Match | None:
        """Match a person's id against ids of other kinds, such as a login against an email."""
        for kind, value in person.ids.items():
            keys = id_key(value), id_key(value.partition("@")[0])
            found = self._lookup("any", keys[0]) or self._lookup("mailbox", keys[0])
            found = found or self._lookup("login", keys[1])
            if found and kind != "brightspace":
                is_sure = kind not in found[0].person.ids and _may_be(person, found[0])
                return _single_match(found, is_sure)
        return None

    def _by_label(self, text: str, is_short: bool) -> Match:
        found = self._lookup("exact", text) or self._lookup("any", id_key(text))
        found = [student for student in found if student.key == text] or found
        found = found or self._with_name(text)
        found = found or self._lookup("mailbox", id_key(text))
        # A repository's name starts with the assignment and ends with the login.
        found = found or self._lookup("github", id_key(text.rpartition("-")[2]))
        if not found and is_short:
            found = self._lookup("part", _joined_name(text))
        return _single_match(found)

    def _near(self, text: str) -> Match:
        """Return the candidates whose names are spelt like a text, or share a rare word with it."""
        shared = [
            self._lookup("part", word) or self._lookup("any", word) for word in words_in(text)
        ]
        rarest = min(filter(None, shared), key=len, default=[])
        likely = chain(*self.with_similar_spelling(_joined_name(text)), rarest)
        return Match(None, tuple(dict.fromkeys(islice(likely, 2 * _MOST_SUGGESTED))))


def _joined_name(name: str) -> str:
    """Return a name's normalized words, joined without spaces."""
    return "".join(name_parts(name))


def _single_match(found: list[Student], is_sure: bool = True) -> Match:
    """Return a certain match if exactly one student was found, or else the candidates."""
    return Match(found[0]) if is_sure and len(found) == 1 else Match(None, tuple(found))


def _may_be(person: Person, student: Student) -> bool:
    """Return whether two names agree or one is missing. Extra words, such as a group, are fine."""
    theirs = name_parts(person.name)
    ours = name_parts(student.person.name)
    if not (theirs and ours) or set(theirs) <= set(ours) or set(ours) <= set(theirs):
        return True
    return "".join(theirs) in name_keys(student.person.name)
