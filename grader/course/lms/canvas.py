"""Canvas: a flat download with renamed files and no times, and a gradebook of fixed layout."""

import re
from collections import defaultdict

from grader.course.comments import text_of
from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.lms._canvas_names import CanvasFile, parse_names, readings_of
from grader.course.lms_state import NOT_ASSIGNED, canvas_assignments, is_canvas
from grader.course.people import Person
from grader.course.sheets import Feedback, Sheet, chosen_column, points_in
from grader.files.tables import Table, heading_key
from grader.intake.archives import is_packed
from grader.intake.entries import Entry
from grader.intake.zipping import packed_as

_ADDED = re.compile(r"-(\d{1,2}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.tar)?\.\w+$)")
_SUM = re.compile(r"(Current|Final) (Score|Points|Grade)")
_LINE_STARTS = {"txt": "", "md": "", "py": "# ", "java": "// "}


def read_download(top: Entry) -> Download | None:
    entries = top.children
    by_user = defaultdict(list)
    for file in parse_names(entries):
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
            comment=" ".join(text_of(entries[each.stored]) for each in files if not each.number),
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
    others = {index: title for index, title in titles.items() if not _SUM.search(title)}
    grade = chosen_column(table, canvas_assignments(table) or others, column)
    possible = [row for row in table.rows if heading_key(row[0] + row[1]) == "pointspossible"]
    # Its label follows the language, but only this row has a number and no student.
    unlabelled = [
        row
        for row in table.rows
        if not any(row[n] for n in range(1, section + 1)) and points_in(row[grade])
    ]
    possible = possible or unlabelled
    if possible and possible[0][grade] and points_in(possible[0][grade]) is None:
        possible[0].refuse(f"the points possible, {possible[0][grade]!r}, are not a plain number.")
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
        closed_cells={
            NOT_ASSIGNED: "N/A in Canvas: it is not assigned to them, or is graded anonymously, "
            "and Canvas would discard a grade"
        },
    )


def feedback_files(feedback: Feedback) -> dict[str, bytes]:
    """Canvas shows feedback under the name of a file handed in, so it must open as that kind."""
    user = feedback.person.ids.get("canvas")
    # The user's id is known by now, and settles how each name splits.
    files = [file for stored in feedback.addresses for file in readings_of(stored) if file.number]
    own = [file for file in files if file.user == user or not file.who]
    for file in sorted(own, key=lambda each: is_packed(each.name)):
        if content := _as_kind_of_file(file.name, feedback):
            return {_name_for_upload(file): content}
    return {}


def _as_kind_of_file(name: str, feedback: Feedback) -> bytes | None:
    suffix = name.rpartition(".")[2].lower()
    if suffix in _LINE_STARTS:
        lines = [(_LINE_STARTS[suffix] + line).rstrip() for line in feedback.text.split("\n")]
        return "\n".join([*lines, ""]).encode()
    if suffix == "html":
        return feedback.page
    return packed_as(name, {"feedback.txt": feedback.text.encode(), "feedback.html": feedback.page})


def _name_for_upload(file: CanvasFile) -> str:
    stored = file.stored
    # Canvas takes the first two numbers for the ids, and a group may be called 7.
    if any(map(str.isdigit, file.who.split("_"))):
        stored = f"feedback{stored.removeprefix(file.who)}"
    # It takes a last part such as linked.py for a link that was handed in, and ignores the file.
    start, _, last = stored.rpartition("_")
    return f"{start}_feedback-{last}" if last.startswith("link") else stored
