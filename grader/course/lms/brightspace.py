"""Reads Brightspace downloads, which have a folder per upload, and Brightspace gradebooks."""

import re
from collections import defaultdict
from datetime import datetime

from grader.course.comments import text_of
from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.people import Person
from grader.course.sheets import Sheet, chosen_column, points_in
from grader.files.tables import Table
from grader.files.times import time_in
from grader.intake.entries import Entry

# A name may itself contain " - ", so the date is the part that has a year in it.
_NAME = re.compile(r"(?s)(\d+)-\d+ - (.+?) ?- ((?:(?! - ).)*\b\d{4}\b.*?)(?: - (.+))?")
_CLOCK = re.compile(r"(?i)(?<=\s)(\d\d?)[:_]?(\d\d)(?=\s*([AP]M)?$)")
_COLUMN = re.compile(r"(?s)((.*) Points Grade)\s*(<.*>)?")
_END = "End-of-Line Indicator"


def read_download(top: Entry) -> Download | None:
    uploads: dict[str, dict[str, list[tuple[str, Entry]]]] = defaultdict(lambda: defaultdict(list))
    names = {}
    claimed = {"index.html"}
    for stored, entry in top.children.items():
        if found := _NAME.fullmatch(stored):
            user, name, date, file = found.groups()
            names[user] = name
            uploads[user][date].append((file or stored, entry))
            claimed.add(stored)
    hand_ins = []
    for user, dated in uploads.items():
        attempts = sorted((_attempt(date, parts) for date, parts in dated.items()), key=_order)
        person = Person(names[user], {"brightspace": user})
        hand_ins.append(HandIn(f"{names[user]}_{user}", [person], attempts))
    if not hand_ins:
        return None
    index = top.children.get("index.html")
    return Download("Brightspace", hand_ins, claimed, index=text_of(index) if index else "")


def upload_sheet(table: Table, column: str | None) -> Sheet:
    ids = [index for index in map(table.column, ("OrgDefinedId", "Username")) if index is not None]
    if not ids:
        table.header.refuse("a Brightspace gradebook has OrgDefinedId or Username.")
    found = {index: _COLUMN.fullmatch(title) for index, title in enumerate(table.titles)}
    items = {index: match for index, match in found.items() if match}
    grade = chosen_column(table, {index: match[2] for index, match in items.items()}, column)
    most = re.search(r"MaxPoints:([\d.,]+)", items[grade][3] or "")
    return Sheet(
        columns=[*ids, grade],
        grade=grade,
        maximum=points_in(most[1]) if most else None,
        # The details that an export appends are not documented for an import.
        title=items[grade][1],
        last_column=(_END, "#"),
        extra_credit_advice="Brightspace cuts such a grade to the maximum, unless the grade item "
        'has "Can Exceed" set. Set that before you import.',
    )


def _attempt(date: str, parts: list[tuple[str, Entry]]) -> Attempt:
    time = time_in(_CLOCK.sub(r"\1:\2", date))
    return Attempt(parts, time, unread_date="" if time else date)


def _order(attempt: Attempt) -> tuple[datetime, list[int]]:
    """Return a sort key that puts attempts in order of time.

    Unreadable dates are sorted by the numbers in them. That is a guess, so the grade is held.
    """
    numbers = [int(number) for number in re.findall(r"\d+", attempt.unread_date)]
    return (attempt.time or datetime.min).replace(tzinfo=None), numbers
