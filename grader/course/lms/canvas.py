"""Reads Canvas downloads (renamed files, with no times) and gradebooks, and writes feedback."""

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
    if not by_user or any(len({file.owner for file in own}) > 1 for own in by_user.values()):
        return None
    hand_ins = []
    for user, files in by_user.items():
        parts: dict[str, Entry] = {}
        for file in sorted(files, key=lambda file: -file.number):
            own_name = _ADDED.sub("", file.name)
            parts[f"earlier/{file.name}" if own_name in parts else own_name] = entries[file.stored]
        attempt = Attempt(
            sorted(parts.items()),
            is_marked_late=any(file.is_late for file in files),
            serial=max(file.number for file in files),
            comment=" ".join(text_of(entries[file.stored]) for file in files if not file.number),
        )
        owner = files[0].owner
        addresses = [file.stored for file in files if file.number]
        person = Person(owner, {"canvas": user})
        hand_ins.append(HandIn(f"{owner or 'anon'}_{user}", [person], [attempt], addresses))
    return Download("Canvas", hand_ins, {file.stored for own in by_user.values() for file in own})


def upload_sheet(table: Table, column: str | None) -> Sheet:
    if not is_canvas(table):
        table.header.refuse("a Canvas gradebook begins with Student and ID, and has Section.")
    section = list(map(heading_key, table.titles)).index("section")
    titles = {index: title for index, title in enumerate(table.titles) if index > section}
    others = {index: title for index, title in titles.items() if not _SUM.search(title)}
    grade = chosen_column(table, canvas_assignments(table) or others, column)
    possible = [row for row in table.rows if heading_key(row[0] + row[1]) == "pointspossible"]
    # The label depends on the language, but only this row has a number and no student.
    unlabelled = [
        row
        for row in table.rows
        if not any(row[n] for n in range(1, section + 1)) and points_in(row[grade])
    ]
    possible = possible or unlabelled
    if possible and possible[0][grade] and points_in(possible[0][grade]) is None:
        possible[0].refuse(f"the points possible, {possible[0][grade]!r}, are not a plain number.")
    for row in possible:
        # Restore the indent that Canvas writes, which reading the file removed.
        row.cells[:] = [
            cell.replace("Points Possible", "    Points Possible") for cell in row.cells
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
    """Return the feedback file to upload, by name.

    Canvas shows it under the name of a file that was handed in, so it must be of that file's type.
    """
    user = feedback.person.ids.get("canvas")
    # The user's id is known by now, and settles how each name splits.
    files = [file for stored in feedback.addresses for file in readings_of(stored) if file.number]
    own = [file for file in files if file.user == user or not file.owner]
    for file in sorted(own, key=lambda file: is_packed(file.name)):
        if content := _as_kind_of_file(file.name, feedback):
            return {_name_for_upload(file): content}
    return {}


def _as_kind_of_file(name: str, feedback: Feedback) -> bytes | None:
    """Return the feedback in the format that a file name implies, or None if there is none."""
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
    if any(map(str.isdigit, file.owner.split("_"))):
        stored = f"feedback{stored.removeprefix(file.owner)}"
    # Canvas mistakes a last part such as linked.py for a submitted link, and ignores the file.
    start, _, last = stored.rpartition("_")
    return f"{start}_feedback-{last}" if last.startswith("link") else stored
