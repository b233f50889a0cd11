"""Searches a download for mentions ("traces") of students who seem to have handed in nothing."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from grader.course.claims import Claim
from grader.course.hand_ins import Download
from grader.course.own_files import MATCHES
from grader.course.partners import archive_and_folder_names
from grader.course.people import Person, id_key, name_parts, words_in
from grader.course.roster import Roster, Student
from grader.errors import NotGradable
from grader.files.tables import heading_key
from grader.files.text import decode
from grader.intake.entries import Entry
from grader.intake.sources import is_source

_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
# An email address or a long name splits into this many words.
_LONGEST_NAME_WORDS = 6
# Anything shorter turns up by chance in code, or inside another word.
_SHORTEST_DISTINCTIVE = 5
# Authors are named near the top of a file.
_SEARCHED_BYTES = 4000
_MATCH_IT = f"Say whose the work is in {MATCHES}."
# Words near which even a part of a name, in lower case, means a person.
_CREDIT = re.compile(r"(?i)\b(authors?|partners?|team(mates?)?|members?|(work(ed)?|done) with)\b")
_TEXT_SUFFIXES = (".txt", ".md", ".rst", "readme", "authors", "partners")


def find_traces(
    download: Download, claims: list[Claim], roster: Roster, missing: list[Student]
) -> dict[Student, str]:
    """Return a sentence for each missing student who is mentioned, about the strongest trace."""
    if not missing:
        return {}
    search = _Search(roster)
    for claim in claims:
        name = claim.hand_in.name
        but = f"but {claim.settled_by} does not give it to them"
        if claim.is_settled:
            search.note(claim.uploaders, f"They handed in {name}, {but}.")
            search.note(claim.overruled, f"They are a partner in {name}, {but}.")
    search.note(
        (student for student in missing if _gradebook_shows_work(student, roster, download)),
        "The gradebook says that they handed in work, but the download has none. Download again.",
    )
    # Work that points to nobody in particular could be anybody's.
    nameless = [name for claim in claims for name in _search_doubts(search, claim, roster)]
    nameless += [name for stray in download.strays for name in _search_stray(search, stray)]
    for claim in claims:
        _search_hand_in(search, claim)
    search.in_prose(download.index, f"The download's index seems to name them. {_MATCH_IT}")
    if nameless:
        search.note(
            missing,
            f"Some unmatched work may be theirs: {nameless[0]} could be anybody's. {_MATCH_IT}",
        )
    if group := next((claim for claim in claims if claim.may_have_unlisted_members), None):
        text = f"They may be in the group {group.hand_in.name}, whose members are not listed."
        search.note(missing, f"{text} {_MATCH_IT}")
    return {student: search.found[student] for student in missing if student in search.found}


def _gradebook_shows_work(student: Student, roster: Roster, download: Download) -> bool:
    """Return whether the gradebook shows work in whichever column may be this assignment's."""
    columns = roster.assignment_columns
    named = [title for title in columns if heading_key(title) == heading_key(download.title)]
    is_ungraded = bool(columns) and set(named or columns) <= set(student.lms.ungraded_in)
    return student.lms.has_work or is_ungraded


def _search_doubts(search: "_Search", claim: Claim, roster: Roster) -> Iterator[str]:
    """Record who an unmatched hand-in may belong to. Yield its name if it could be anybody's."""
    reason = f"Some unmatched work may be theirs: {claim.hand_in.name}. {_MATCH_IT}"
    for doubt in claim.doubts:
        search.note(doubt.candidates, reason)
        for person in doubt.unknown:
            text = " ".join([person.name, *person.ids.values()])
            has_lead = search.in_name(text, reason) or doubt.candidates
            if not has_lead and not _is_somebody_else(person, roster):
                yield claim.hand_in.name


def _is_somebody_else(person: Person, roster: Roster) -> bool:
    """Return whether a user's id shows that they are not in the class."""
    # Moodle's ids prove nothing, since one may be a group's.
    kinds = person.ids.keys() & roster.id_kinds - {"label", "short", "moodle"}
    return bool(person.name and kinds)


def _search_stray(search: "_Search", stray: Entry) -> Iterator[str]:
    """Record the students that a stray file names. Yield its name if it is code that names none."""
    reason = (
        f"The file {stray.name} belongs to nobody, and may be theirs. "
        "If so, put it in a folder named after them."
    )
    has_lead = search.in_name(stray.name.rpartition(".")[0] or stray.name, reason)
    if _is_text(stray.name):
        with suppress(NotGradable, OSError):
            has_lead |= search.in_code(decode(stray.read()), reason)
    if is_source(stray.name) and not has_lead:
        yield stray.name


def _search_hand_in(search: "_Search", claim: Claim) -> None:
    """Record the students mentioned in a hand-in's folder names, comments and files."""
    hand_in = claim.hand_in
    placed = [student for student in claim.students if not student.is_unmatched]
    own = {word for student in placed for word in name_parts(student.person.name)}
    if claim.is_settled:
        # Once the instructor has said whose it is, only another student's whole name is a trace.
        search_title = search.in_code
        search_prose = search.in_code
    else:
        search_title = search.in_name if claim.doubts else search.in_title
        search_prose = search.in_prose
    for title in dict.fromkeys(archive_and_folder_names(hand_in)):
        search_title(title, f"The name {title}, in {hand_in.name}, may be theirs. {_MATCH_IT}", own)
    for attempt in hand_in.attempts:
        reason = f"A comment with {hand_in.name} seems to name them. {_MATCH_IT}"
        search_prose(attempt.comment, reason, own)
        for path, data in hand_in.files_of(attempt).items():
            text = decode(data)[:_SEARCHED_BYTES] if _is_text(path) else ""
            name = path.rpartition("/")[2]
            reason = f"The file {path}, in {hand_in.name}, seems to name them. {_MATCH_IT}"
            search.in_code(f"{name} {text}", reason, own)
            lines = [line for line in text.split("\n") if _CREDIT.search(line)]
            search_prose(text if _CREDIT.search(name) else "\n".join(lines), reason, own)


def _is_text(name: str) -> bool:
    return is_source(name) or name.lower().endswith(_TEXT_SUFFIXES)


class _Search:
    """Finds students in a text. The likelier a text is to hold names, the looser the search.

    Each `in_...` method returns whether the text mentions any student, missing or not. `own` holds
    the words of the author's own name, which are ignored.
    """

    def __init__(self, roster: Roster) -> None:
        self.found: dict[Student, str] = {}
        self._roster = roster
        # A common name is shared by many, and need be looked up only once.
        self._known: dict[tuple[str, bool], bool] = {}

    def note(self, students: Iterable[Student], reason: str) -> None:
        for student in students:
            self.found.setdefault(student, reason)

    def in_code(self, text: str, reason: str, own: Collection[str] = ()) -> bool:
        """Look for whole names and long ids."""
        return bool(self._whole_names(_split(text), reason, own, _SHORTEST_DISTINCTIVE))

    def in_title(self, text: str, reason: str, own: Collection[str] = ()) -> bool:
        """Look for whole names, ids and parts of names."""
        return self._loosely(text, reason, own, misspelt=())

    def in_prose(self, text: str, reason: str, own: Collection[str] = ()) -> bool:
        """Look for names, ids, parts of names and misspellings.

        Words in lower case, such as "mark", are usually not names and are mostly skipped.
        """
        capitals = set(_split(" ".join(word for word in text.split() if not word.islower())))
        is_credit = _CREDIT.search(text) or "with" in text
        common = set() if is_credit else {*_split(text), *words_in(text)} - capitals
        misspelt = {word for word in capitals if len(word) > 3}
        return self._loosely(text, reason, own, misspelt, common)

    def in_name(self, text: str, reason: str, own: Collection[str] = ()) -> bool:
        """Look for names, ids, parts of names and misspellings of any word."""
        return self._loosely(text, reason, own, misspelt={*_split(text), *words_in(text)})

    def _loosely(
        self,
        text: str,
        reason: str,
        own: Collection[str],
        misspelt: Collection[str],
        common: Collection[str] = (),
    ) -> bool:
        words = _split(text)
        spans = self._whole_names(words, reason, own, shortest=1)
        # In "Alex Sample", the surname says nothing of another Sample.
        used = {word for span in spans if len(span) > 1 for word in (*span, "".join(span))}
        used.update(own, common)
        rest = [word for word in dict.fromkeys(words + words_in(text)) if word not in used]
        leads = [self._word(word, reason, word in misspelt) for word in rest]
        return bool(spans) or any(leads)

    def _whole_names(
        self, words: list[str], reason: str, own: Collection[str], shortest: int
    ) -> list[list[str]]:
        """Record the students whose whole name or id is a run of these words. Return the runs."""
        spans = []
        for start, word in enumerate(words):
            joined = ""
            for end in range(start, min(start + _LONGEST_NAME_WORDS, len(words))):
                joined += words[end]
                if joined.isdigit() and end > start:
                    break
                key = id_key(word) if joined.isdigit() else joined
                students = self._roster.with_name_or_id(key)
                if students and (len(joined) >= shortest or not joined.isascii()):
                    spans.append(words[start : end + 1])
                    if not all(part in own for part in spans[-1]):
                        self.note(students, reason)
        return spans

    def _word(self, word: str, reason: str, may_be_misspelt: bool) -> bool:
        """Record the students that a single word may refer to, and return whether there are any."""
        if (word, may_be_misspelt) not in self._known:
            groups = [self._roster.with_name_part(word)] if len(word) > 1 else []
            for piece in _pieces(word):
                groups += [self._roster.with_name_or_id(piece), self._roster.with_name_part(piece)]
            if may_be_misspelt:
                groups += self._roster.with_similar_spelling(word)
            for students in groups:
                self.note(students, f"{reason} The word that points to them is {word!r}.")
            self._known[word, may_be_misspelt] = any(groups)
        return self._known[word, may_be_misspelt]


def _split(text: str) -> list[str]:
    return words_in(_WORD_BOUNDARY.sub(" ", text))


def _pieces(word: str) -> Iterator[str]:
    """Yield the substrings of a word that could be a name. Some scripts do not use spaces."""
    shortest = _SHORTEST_DISTINCTIVE if word.isascii() else 2
    for start in range(len(word)):
        for end in range(start + shortest, min(len(word), start + 30) + 1):
            yield word[start:end]
