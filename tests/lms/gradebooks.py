"""Builds gradebooks as each LMS exports them, with one assignment of 100 points."""

import csv
import io


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def canvas(users, cells=None):
    cells = cells or {}
    return table(
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Jigsaw (7)"],
        ["    Points Possible", "", "", "", "", "100"],
        *(
            [f"{u.family}, {u.given}", u.user, u.number, u.login, "A", cells.get(u, "")]
            for u in users
        ),
    )


def blackboard(users, cells=None):
    cells = cells or {}
    return table(
        ["Last Name", "First Name", "Username", "Jigsaw [Total Pts: 100 Score] |4"],
        *([u.family, u.given, u.login, cells.get(u, "")] for u in users),
    )


def moodle(users, cells=None):
    """Return a worksheet. `cells` maps a user to their status and time of submission."""
    rows = []
    for user in users:
        status, time = (cells or {}).get(user, ("No submission", None))
        modified = f"{time:%A, %d %B %Y, %I:%M %p}" if time else "-"
        rows.append([f"Participant {user.user}", user.name, status, "", "100.00", modified, "-"])
    titles = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)"
    return table([*titles.split(","), "Last modified (grade)"], *rows)


def brightspace(users):
    titles = "Username,Last Name,First Name,Jigsaw Points Grade <Numeric MaxPoints:100>"
    return table(
        [*titles.split(","), "End-of-Line Indicator"],
        *([f"#{u.login}", u.family, u.given, "", "#"] for u in users),
    )


def uploaded(path, users):
    """Return the grade that an upload gives to each of the users who is in it."""
    header, *rows = csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")))
    column = next(n for n, title in enumerate(header) if title.startswith(("Jigsaw", "Grade")))
    by_id = {key: u for u in users for key in (u.login, f"#{u.login}", f"Participant {u.user}")}
    return {by_id[cell]: row[column] for row in rows for cell in row if cell in by_id}
