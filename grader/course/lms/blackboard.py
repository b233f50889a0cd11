"""Reads Blackboard downloads, which have a receipt per attempt, and Grade Center files."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import dropwhile, takewhile
from pathlib import PureWindowsPath

from grader.course.comments import plain_text
from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.lms_state import UNGRADED_ATTEMPT, blackboard_columns
from grader.course.people import Person
from grader.course.sheets import Sheet, chosen_column, points_in, required_column
from grader.errors import NotGradable
from grader.files.tables import Table, heading_key
from grader.files.text import decode, shared_start
from grader.intake.entries import Entry

_NAME = re.compile(r"(?s)(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))")
# The lines of an English receipt that no student wrote.
_PRINTED = re.compile(
    r"(Submission Field|Comments|Files):|There (is|are) no student .* for this assignment\."
    r"|No files were attached to this submission\."
)


@dataclass
class _Receipt:
    name: str = ""
    username: str = ""
    title: str = ""
    zone_name: str = ""
    # The lines between the heading and the list of files, labels included.
    lines: list[str] = field(default_factory=list)
    # From the name in the download to the name that the student gave.
    files: dict[str, str] = field(default_factory=dict)


def read_download(top: Entry) -> Download | None:
    files = top.children
    matches = {name: found for name in files if (found := _NAME.fullmatch(name))}
    receipts = {
        (found[1], found[2]): _read_receipt(files[name])
        for name, found in matches.items()
        if found[3] is None
    }
    own_names: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name, found in matches.items():
        # This also creates an entry for an attempt that has a receipt and no files.
        own = own_names[found[1], found[2]]
        if found[3]:
            own[name] = found[3]
    listings = Counter(name for receipt in receipts.values() for name in receipt.files)
    for attempt, receipt in receipts.items():
        for name, original in receipt.files.items():
            # Only its receipt ties a mangled name to a student.
            is_mangled = name in files and name not in matches and listings[name] == 1
            if is_mangled or name in own_names[attempt]:
                own_names[attempt][name] = original

    title = _title({prefix for prefix, _ in own_names}, list(receipts.values()))
    printed = _printed_lines(receipts)
    hand_ins: dict[str, HandIn] = {}
    for (prefix, stamp), names in sorted(own_names.items(), key=lambda pair: pair[0][1]):
        receipt = receipts.get((prefix, stamp), _Receipt())
        username = receipt.username or prefix.removeprefix(title)
        person = Person(receipt.name, {"login": username})
        hand_in = hand_ins.setdefault(username, HandIn(username, [person], []))
        parts = [(own_name, files[name]) for name, own_name in names.items()]
        comment = plain_text("\n".join(line for line in receipt.lines if line not in printed))
        hand_in.attempts.append(Attempt(parts, _time(stamp), receipt.zone_name, comment=comment))
    claimed = {*matches, *(name for names in own_names.values() for name in names)}
    if not hand_ins:
        return None
    return Download("Blackboard", list(hand_ins.values()), claimed, title=title.removesuffix("_"))


def upload_sheet(table: Table, column: str | None) -> Sheet:
    username = required_column(table, "Username", "Blackboard")
    columns = blackboard_columns(table)
    titles = {index: found.title for index, found in columns.items()}
    totals = [index for index, found in columns.items() if found.is_total]
    grade = chosen_column(table, titles, column, totals)
    most = re.search(r"\d[\d.,]*", columns[grade].details)
    notes = _notes_columns(table, grade)
    return Sheet(
        columns=[username, grade, *notes.values()],
        feedback=notes.get("feedbacktolearner"),
        feedback_format=notes.get("feedbackformat"),
        grade=grade,
        maximum=points_in(most[0]) if most else None,
        ungraded=UNGRADED_ATTEMPT,
        quotes_all=table.style.separator != "\t",
    )


def _notes_columns(table: Table, grade: int) -> dict[str, int]:
    """Return the notes and feedback columns after the grade, if it was downloaded with them."""
    known = ("gradingnotes", "notesformat", "feedbacktolearner", "feedbackformat")
    following = list(enumerate(map(heading_key, table.titles)))[grade + 1 :]
    return {key: index for index, key in takewhile(lambda pair: pair[1] in known, following)}


def _printed_lines(receipts: dict[tuple[str, str], _Receipt]) -> set[str]:
    """Return the lines that Blackboard wrote. In any language, they are on most users' receipts."""
    users: dict[str, set[str]] = defaultdict(set)
    for (user, _), receipt in receipts.items():
        for line in receipt.lines:
            users[line].add(user)
    most = max(2, len({user for user, _ in receipts}) // 2)
    return {line for line in users if len(users[line]) > most or _PRINTED.fullmatch(line)}


def _read_receipt(entry: Entry) -> _Receipt:
    """Parse a receipt by the positions of its lines, since the labels depend on the language."""
    lines = []
    with suppress(NotGradable, OSError):
        lines = decode(entry.read()).rstrip().split("\n")
    name, title, date = [line.partition(":")[2].strip() for line in [*lines, "", "", ""][:3]]
    person = re.fullmatch(r"(.*)\(([^()]+)\)", name)
    zone = re.search(r"\b(?![AP]M)[A-Z]{3,5}$", date)
    # A student's comment can imitate the list of files, but cannot come after it.
    start = max((n for n, line in enumerate(lines) if line[:1].strip()), default=0) + 1
    values = [line.partition(":")[2].strip() for line in lines[start:] if ":" in line]
    originals = (PureWindowsPath(path).name or "unnamed" for path in values[::2])
    before_files = lines[: start - 1] if values else lines
    return _Receipt(
        name=person[1].strip() if person else "",
        username=person[2] if person and f"_{person[2]}_attempt_" in entry.name else "",
        title=title,
        zone_name=zone[0] if zone else "",
        # The heading ends at the first blank line.
        lines=[line.strip() for line in dropwhile(str.strip, before_files)],
        files=dict(zip(values[1::2], originals, strict=False)),
    )


def _title(prefixes: set[str], receipts: list[_Receipt]) -> str:
    """Return the assignment title that precedes every username. Both may contain underscores."""
    shared = shared_start(prefixes)
    stated = [f"{receipt.title}_" for receipt in receipts if shared.startswith(f"{receipt.title}_")]
    if stated:
        return stated[0]
    end = shared.rfind("_") if len(prefixes) > 1 else shared.find("_")
    return shared[: end + 1]


def _time(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    return None
