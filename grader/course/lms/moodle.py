"""Reads Moodle downloads, which have a folder per participant or group, and its gradebooks."""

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
_CUT = "The upload has the maximum instead. Give the rest in a grade item for extra credit."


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
            if not file and not stored.endswith("_"):
                is_newer = True
            page = entry.children.get("onlinetext.html", entry)
            if kind == "onlinetext" and page.name.endswith("onlinetext.html"):
                comments[name, number] = text_of(page)
    # Under anonymous marking everybody has one name: "Participant", in the site's language.
    names = {name for name, _ in parts}
    all_share_one_word = len(parts) > 1 and len(names) == 1 and " " not in min(names)
    is_anonymous = names == {"Participant"} or all_share_one_word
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
        maximum = table.column("maximum grade")
        changeable = table.column("grade can be changed")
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
            extra_credit_advice=f"Moodle would skip such a grade. {_CUT}",
        )
    # The gradebook's own export. Its import asks which column identifies a student.
    ids = [table.column(title) for title in ("username", "id number", "email address")]
    found = {index: _EXPORTED.fullmatch(title) for index, title in enumerate(table.titles)}
    items = {index: match[1] for index, match in found.items() if match}
    if not items or all(index is None for index in ids):
        table.header.refuse(
            "a Moodle grading worksheet has Identifier, Grade and Last modified (grade)."
        )
    totals = [index for index, title in items.items() if title.endswith(" total")]
    grade = chosen_column(table, items, column, totals)
    return Sheet(
        columns=[*(index for index in ids if index is not None), grade],
        grade=grade,
        maximum=None,
        allows_extra_credit=False,
        extra_credit_advice=f"One such grade can stop Moodle's whole import. {_CUT}",
    )


def feedback_files(feedback: Feedback) -> dict[str, bytes]:
    person = feedback.person
    number = person.ids.get("moodle")
    folders = [
        address
        for address in feedback.addresses
        if f"_{number}_" in address or feedback.is_for_group
    ]
    if number and not folders:
        # A partner who handed in nothing has no folder in the download.
        folders = [_folder(person.name or "Participant", number)]
    return {f"{folder}/feedback.html": feedback.page for folder in folders[:1]}


def _folder(name: str, number: str) -> str:
    return f"{re.sub(r'[_/]', ' ', name)}_{number}_assignsubmission_file"


def _with_groups_joined(hand_ins: list[HandIn]) -> list[HandIn]:
    """Join the copies of each group's work into one hand-in.

    Older versions of Moodle give each member a copy, named "Group-Member".
    """
    copies: dict[tuple[str, str], list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:
        start, hyphen, _ = hand_in.people[0].name.partition("-")
        key = (start, _content(hand_in)) if hyphen else (hand_in.name, "")
        copies[key].append(hand_in)
    return [_joined(alike) if len(alike) > 1 else alike[0] for alike in copies.values()]


def _content(hand_in: HandIn) -> str:
    """Return a hash of a hand-in's files, or its name if it cannot be read."""
    with suppress(NotGradable):
        return hand_in.read(hand_in.attempts[0]).digest()
    return hand_in.name


def _joined(copies: list[HandIn]) -> HandIn:
    """Return one hand-in for a group, named after the start that its copies' names share."""
    people = [copy.people[0] for copy in copies]
    split = [person.name.split("-") for person in people]
    shared = next(
        (n for n, words in enumerate(zip(*split, strict=False)) if len(set(words)) > 1), 1
    )
    members = [
        Person("-".join(words[shared:]), person.ids)
        for words, person in zip(split, people, strict=True)
    ]
    addresses = [address for copy in copies for address in copy.addresses]
    return HandIn("-".join(split[0][:shared]), members, copies[0].attempts, addresses, copies)
