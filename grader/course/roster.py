"""The students of a class, and finding one of them. A doubtful match is never guessed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches

from grader.course.people import Person, id_key, labelled, name_keys, name_parts
from grader.tables import Row

_TYPED = ("label", "short")


@dataclass(eq=False)
class Student:
    person: Person
    section: str = ""
    # A group may be a whole class. A team, like a partner, always shares its work.
    group: str = ""
    team: str = ""
    partner: str = ""
    # When the work came in, if the roster says so.
    handed_in: datetime | None = None
    row: Row | None = None
    # Not on the roster: a stand-in for whoever handed in work that matched nobody.
    is_stranger: bool = False

    @property
    def key(self) -> str:
        return self.person.key

    @property
    def title(self) -> str:
        name = self.person.name
        return f"{name} ({self.key})" if name and name != self.key else self.key


@dataclass(frozen=True)
class Match:
    student: Student | None = None
    # Who it could be, if there is no telling.
    candidates: tuple[Student, ...] = ()

    @property
    def advice(self) -> str:
        titles = " or ".join(each.title for each in self.candidates[:4])
        return f" It could be {titles}." if titles else ""


class Roster:
    def __init__(self, students: Iterable[Student] = ()) -> None:
        self.students: list[Student] = []
        self._index: dict[tuple[str, str], list[Student]] = defaultdict(list)
        self._spellings: list[str] = []
        for student in students:
            self.add(student)

    def add(self, student: Student) -> Student:
        self.students.append(student)
        person = student.person
        keys = {("name", each) for each in name_keys(person.name)}
        keys |= {("part", each) for each in name_parts(person.name)}
        for kind, value in person.ids.items():
            keys |= {(kind, id_key(value)), ("any", id_key(value)), ("exact", value)}
        if "email" in person.ids:
            keys.add(("mailbox", id_key(person.ids["email"].partition("@")[0])))
        keys |= {("group", _squashed(each)) for each in (student.group, student.team) if each}
        self._spellings += [text for kind, text in keys if kind in ("name", "any")]
        for key in keys:
            self._index[key].append(student)
        return student

    def members_of(self, group: str) -> list[Student]:
        return self._under("group", _squashed(group))

    def find(self, person: Person) -> Match:
        for kind, value in person.ids.items():
            if kind in _TYPED and value == person.key:
                if (found_by_label := self._by_label(value, kind == "short")).student:
                    return found_by_label
                if len(person.ids) == 1 and not person.name:
                    return found_by_label
            if found := self._under(kind, id_key(value)):
                found = [each for each in found if each.person.ids[kind] == value] or found
                # Moodle numbers its groups apart from its participants, so the two can coincide.
                return _only(found, is_sure=kind != "moodle" or _may_be(person, found[0]))
        return (
            self._by_name(person)
            or self._by_other_id(person)
            or self._near(person.name or person.key)
        )

    def named_in(self, row: Row, text: str) -> Student:
        """Find the student that a line of the instructor's names, or refuse the line."""
        match = self.find(labelled(text))
        if match.student is None:
            problem = f"no one student is called {text!r}." if text else "it names no student."
            row.refuse(problem + match.advice)
        return match.student

    def _under(self, kind: str, key: str) -> list[Student]:
        return self._index.get((kind, key), [])

    def _by_name(self, person: Person) -> Match | None:
        found = self._under("name", _squashed(person.name))
        # Somebody who has the name, but another id of the same kind, is somebody else.
        differs = any(kind in each.person.ids for each in found for kind in person.ids)
        if found[1:] and not differs:
            return self._by_other_id(person) or Match(None, tuple(found))
        return _only(found, is_sure=not differs) if found else None

    def _by_other_id(self, person: Person) -> Match | None:
        """Try an id in a column that has another name for it."""
        for kind, value in person.ids.items():
            keys = id_key(value), id_key(value.partition("@")[0])
            found = self._under("any", keys[0]) or self._under("mailbox", keys[0])
            found = found or self._under("login", keys[1])
            if found and kind != "brightspace":
                is_sure = kind not in found[0].person.ids and _may_be(person, found[0])
                return _only(found, is_sure)
        return None

    def _by_label(self, text: str, is_short: bool) -> Match:
        found = self._under("exact", text) or self._under("any", id_key(text))
        found = [each for each in found if each.key == text] or found
        found = found or self._under("name", _squashed(text))
        found = found or self._under("mailbox", id_key(text))
        # A repository is named after the assignment first.
        found = found or self._under("github", id_key(text.rpartition("-")[2]))
        if not found and is_short:
            found = self._under("part", _squashed(text))
        return _only(found) if found else self._near(text)

    def _near(self, text: str) -> Match:
        parts = name_parts(text)
        shared = [self._under("part", each) or self._under("any", each) for each in parts]
        near = min(filter(None, shared), key=len, default=[])
        for key in get_close_matches("".join(parts), self._spellings, n=2, cutoff=0.8):
            near = [*self._under("name", key), *self._under("any", key), *near]
        return Match(None, tuple(dict.fromkeys(near)))


def _squashed(name: str) -> str:
    return "".join(name_parts(name))


def _only(found: list[Student], is_sure: bool = True) -> Match:
    return Match(found[0]) if is_sure and len(found) == 1 else Match(None, tuple(found))


def _may_be(person: Person, student: Student) -> bool:
    """Tell that the names agree, or that one is not given. A group's may come before it."""
    theirs, ours = name_parts(person.name), name_parts(student.person.name)
    if not (theirs and ours) or set(theirs) <= set(ours) or set(ours) <= set(theirs):
        return True
    return "".join(theirs) in name_keys(student.person.name)
