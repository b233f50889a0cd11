"""Moodle: a folder for each participant or group, and the grading worksheet."""

import re
from collections import defaultdict
from contextlib import suppress

from grader.course.comments import text_of
from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.lms_state import worksheet_columns
from grader.course.people import Person
from grader.course.sheets import Feedback, Sheet, chosen_column, points_in
from grader.errors import NotGradable
from grader.files.tables import Table
from grader.intake.entries import Entry

_NAME = re.compile(r"(?s)([^_]*)_(\d+)_assignsubmission_([a-z]+)_?(.*)")
_EXPORTED = re.compile(r"(?s)(?:\w+: )?(.*) \(Real\)")


def read_download(top: Entry) -> Download | None:
    parts = defaultdict(list)
    claimed = set()
    comments = {}
    is_newer = False
    for stored, entry in top.children.items():
        if found := _NAME.fullmatch(stored):
            name, number, kind, file = found.groups()
            parts[name, number].append((file or stored, entry))
            claimed.add(stored)
            # From 4.1 on, a folder's name has no last underscore, and is never "Group-Member".
            is_newer |= not file and not stored.endswith("_")
            page = entry.children.get("onlinetext.html", entry)
            if kind == "onlinetext" and page.name.endswith("onlinetext.html"):
                comments[name, number] = text_of(page)
    # Under anonymous marking everybody has one name: "Participant", in the site's language.
    names = {name for name, _ in parts}
    is_anonymous = names == {"Participant"} or (
        len(names) == 1 < len(parts) and " " not in min(names)
    )
    hand_ins = [
        HandIn(
            f"{name}_{number}",
            [Person("" if is_anonymous else name, {"moodle": number})],
            [Attempt(files, comment=comments.get((name, number), ""))],
            [_folder(name, number)],
        )
        for (name, number), files in parts.items()
    ]
    if not hand_ins:
        return None
    return Download("Moodle", hand_ins if is_newer else _with_groups_joined(hand_ins), claimed)


def upload_sheet(table: Table, column: str | None) -> Sheet:
    if worksheet := worksheet_columns(table.titles):
        grade, modified = worksheet
        maximum, changeable = table.column("maximum grade"), table.column("grade can be changed")
        most = table.rows[0][grade + 1 if maximum is None else maximum]
        # A scale's values stand in the maximum's place, one on each line.
        if table.column("scale") is not None or "\n" in most:
            table.header.refuse(
                "this assignment is graded on a scale, and Moodle skips any grade that is not one "
                "of the scale's values. Set its grade type to Point, and download the worksheet "
                "again."
            )
        return Sheet(
            columns=[table.column("identifier") or 0, grade, modified],
            grade=grade,
            maximum=points_in(most),
            locked_lines={row.line for row in table.rows if row[changeable].lower() == "no"},
            allows_extra_credit=False,
        )
    # The gradebook's own export. Its import asks which column identifies a student.
    ids = [table.column(each) for each in ("username", "id number", "email address")]
    found = {index: _EXPORTED.fullmatch(title) for index, title in enumerate(table.titles)}
    items = {index: each[1] for index, each in found.items() if each}
    if not items or ids == [None] * len(ids):
        table.header.refuse(
            "a Moodle grading worksheet has Identifier, Grade and Last modified (grade)."
        )
    totals = [index for index, title in items.items() if title.endswith(" total")]
    grade = chosen_column(table, items, column, totals)
    return Sheet([*(each for each in ids if each is not None), grade], grade, maximum=None)


def feedback_files(feedback: Feedback) -> dict[str, bytes]:
    person = feedback.person
    number = person.ids.get("moodle")
    folders = [
        each for each in feedback.addresses if f"_{number}_" in each or feedback.is_for_group
    ]
    if number and not folders:
        # A partner who handed in nothing has no folder in the download.
        folders = [_folder(person.name or "Participant", number)]
    return {f"{each}/feedback.html": feedback.page for each in folders[:1]}


def _folder(name: str, number: str) -> str:
    return f"{re.sub(r'[_/]', ' ', name)}_{number}_assignsubmission_file"


def _with_groups_joined(hand_ins: list[HandIn]) -> list[HandIn]:
    """Older versions give each member a copy of the group's work, named "Group-Member"."""
    copies: dict[tuple[str, str], list[HandIn]] = defaultdict(list)
    for each in hand_ins:
        start, hyphen, _ = each.people[0].name.partition("-")
        copies[(start, _content(each)) if hyphen else (each.name, "")].append(each)
    return [_joined(alike) if alike[1:] else alike[0] for alike in copies.values()]


def _content(hand_in: HandIn) -> str:
    with suppress(NotGradable):
        return hand_in.read(hand_in.attempts[0]).digest()
    return hand_in.name


def _joined(copies: list[HandIn]) -> HandIn:
    people = [each.people[0] for each in copies]
    split = [person.name.split("-") for person in people]
    shared = next(
        (n for n, words in enumerate(zip(*split, strict=False)) if len(set(words)) > 1), 1
    )
    members = [
        Person("-".join(words[shared:]), person.ids)
        for words, person in zip(split, people, strict=True)
    ]
    addresses = [address for each in copies for address in each.addresses]
    return HandIn("-".join(split[0][:shared]), members, copies[0].attempts, addresses, copies)
