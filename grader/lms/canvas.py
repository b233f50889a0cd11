"""Canvas: a flat download with renamed files and no times, and a gradebook of fixed layout."""

import re
from collections import defaultdict
from typing import NamedTuple

from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.people import Person
from grader.course.roster_file import is_canvas
from grader.course.uploads import Feedback, Sheet, chosen_column, points_in
from grader.intake.archives import is_packed
from grader.intake.entries import Entry
from grader.intake.zipping import packed_as
from grader.tables import Table, heading_key

_FILE = re.compile(r"(?s)(\w*?)_(?:(LATE|late)_)?(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))")
_ANONYMOUS = re.compile(r"(?s)(?:(LATE)_)?anon_([A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))")
_ADDED = re.compile(r"-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.tar)?\.\w+$)")
_COLUMN = re.compile(r"(?s)(.*?)\s*\(\d+\)")
_SUM = re.compile(r"(Current|Final) (Score|Points|Grade)")
_LINE_STARTS = {"txt": "", "md": "", "py": "# ", "java": "// "}


class _File(NamedTuple):
    who: str
    user: str
    is_late: bool
    number: int
    name: str
    stored: str


def read_download(top: Entry) -> Download | None:
    entries = top.children
    by_user = defaultdict(list)
    for file in filter(None, map(_parse, entries)):
        by_user[file.user].append(file)
    # Names such as sample_2026_03_lab.zip look alike, but then one "id" has many owners.
    if not by_user or any(len({each.who for each in own}) > 1 for own in by_user.values()):
        return None
    hand_ins = []
    for user, files in by_user.items():
        parts: dict[str, Entry] = {}
        for file in sorted(files, key=lambda each: -each.number):
            own_name = _ADDED.sub("", file.name)
            parts[f"earlier/{file.name}" if own_name in parts else own_name] = entries[file.stored]
        attempt = Attempt(
            sorted(parts.items()),
            is_marked_late=any(each.is_late for each in files),
            serial=max(each.number for each in files),
        )
        who = files[0].who
        addresses = [each.stored for each in files if each.number]
        person = Person(who, {"canvas": user})
        hand_ins.append(HandIn(f"{who or 'anon'}_{user}", [person], [attempt], addresses))
    return Download("Canvas", hand_ins, {each.stored for own in by_user.values() for each in own})


def upload_sheet(table: Table, column: str | None) -> Sheet:
    if not is_canvas(table):
        table.header.refuse("a Canvas gradebook begins with Student and ID, and has Section.")
    section = list(map(heading_key, table.titles)).index("section")
    titles = {index: title for index, title in enumerate(table.titles) if index > section}
    found = {index: _COLUMN.fullmatch(title) for index, title in titles.items()}
    assignments = {index: each[1] for index, each in found.items() if each}
    usable = assignments or {index: each for index, each in titles.items() if not _SUM.search(each)}
    grade = chosen_column(table, usable, column)
    possible = [row for row in table.rows if heading_key(row[0] + row[1]) == "pointspossible"]
    for row in possible:
        # As Canvas writes it. Reading took the blanks off.
        row.cells[:] = [
            each.replace("Points Possible", "    Points Possible") for each in row.cells
        ]
    return Sheet(
        columns=[*range(section + 1), grade],
        grade=grade,
        maximum=points_in(possible[0][grade]) if possible else None,
        leading_rows=possible[:1],
    )


def feedback_files(feedback: Feedback) -> dict[str, bytes]:
    """Canvas shows feedback under the name of a file handed in, so it must open as that kind."""
    files = [each for each in map(_parse, feedback.addresses) if each]
    user = feedback.person.ids.get("canvas")
    own = [each for each in files if each.user == user or not each.who]
    for file in sorted(own, key=lambda each: is_packed(each.name)):
        # Canvas takes the first two numbers for the ids, and a group may be called 7.
        has_number = any(map(str.isdigit, file.who.split("_")))
        stored = f"feedback{file.stored.removeprefix(file.who)}" if has_number else file.stored
        start = _LINE_STARTS.get(file.name.rpartition(".")[2].lower())
        if start is not None:
            lines = [(start + line).rstrip() + "\n" for line in feedback.text.split("\n")]
            return {stored: "".join(lines).encode()}
        inside = {"feedback.txt": feedback.text.encode(), "feedback.html": feedback.page}
        if archive := packed_as(file.name, inside):
            return {stored: archive}
    return {}


def _parse(stored: str) -> _File | None:
    if found := _ANONYMOUS.fullmatch(stored):
        who, (late, user, number, name, page) = "", found.groups()
    elif found := _FILE.fullmatch(stored):
        who, late, user, number, name, page = found.groups()
    else:
        return None
    return _File(who, user, bool(late), int(number or 0), name or page, stored)
