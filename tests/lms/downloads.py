"""Bulk downloads, named as each system names them. All the people are made up."""

import re
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import yaml

DUE = "2026-03-10 13:00 America/Chicago"
EARLY, IN_TIME, LATE = (datetime(2026, 3, day, 14, 5, 9) for day in (8, 9, 10))


@dataclass(frozen=True)
class User:
    given: str
    family: str
    login: str
    user: int
    number: str

    @property
    def name(self):
        return f"{self.given} {self.family}"


def made_up(name, place):
    given, family = name.split()
    return User(given, family, (given[0] + family).lower(), 1001 + place, f"{123 + place:05}")


@dataclass(frozen=True)
class Upload:
    who: User
    files: dict
    time: datetime = IN_TIME
    comment: str = "There are no student comments for this assignment."


def _latest(uploads):
    return {each.who: each for each in sorted(uploads, key=lambda each: each.time)}.values()


def blackboard(uploads):
    files = {}
    for each in uploads:
        stem = f"Lab_1 Jigsaw_{each.who.login}_attempt_{each.time:%Y-%m-%d-%H-%M-%S}"
        files |= {f"{stem}_{name}": data for name, data in each.files.items()}
        listed = [
            f"\tOriginal filename: {name}\n\tFilename: {stem}_{name}\n" for name in each.files
        ]
        files[f"{stem}.txt"] = (
            f"Name: {each.who.name} ({each.who.login})\nAssignment: Lab_1 Jigsaw\n"
            f"Date Submitted: {each.time:%A, %B %d, %Y %I:%M:%S %p} CDT\n"
            f"Current Grade: Needs Grading\n\nComments:\n{each.comment}\n\nFiles:\n"
            + "\n".join(listed)
        ).encode()
    return files


def canvas(uploads):
    files = {}
    for each in _latest(uploads):
        who = each.who
        again = "-2" * (sum(other.who == who for other in uploads) > 1)
        for name, data in each.files.items():
            stem = re.sub("[-']", "", f"{who.family}{who.given}".lower())
            if each.time == LATE:
                stem += "_LATE"
            files[f"{stem}_{who.user}_{5000 + len(files)}_{name.replace('.', again + '.')}"] = data
    return files


def moodle(uploads):
    return {
        f"{each.who.name}_{each.who.user}_assignsubmission_file/{name}": data
        for each in _latest(uploads)
        for name, data in each.files.items()
    }


def brightspace(uploads):
    files = {"index.html": b"<html></html>"}
    for each in uploads:
        folder = (
            f"{each.who.user + 9000}-35176 - {each.who.name} - Mar {each.time.day}, 2026 205 PM"
        )
        files |= {f"{folder}/{name}": data for name, data in each.files.items()}
    return files


def gradescope(uploads):
    files, metadata = {}, {}
    for number, each in enumerate(_latest(uploads)):
        who, folder = each.who, f"submission_{700 + number}"
        submitter = {":name": who.name, ":sid": who.number, ":email": f"{who.login}@example.edu"}
        utc = each.time.replace(tzinfo=ZoneInfo("America/Chicago")).astimezone(ZoneInfo("UTC"))
        created = f"{utc:%Y-%m-%d %H:%M:%S}.861687000 Z"
        metadata[folder] = {":submitters": [submitter], ":created_at": created, ":history": []}
        files |= {f"{folder}/{name}": data for name, data in each.files.items()}
    files["submission_metadata.yml"] = yaml.safe_dump(metadata).encode()
    return {f"assignment_7_export/{name}": data for name, data in files.items()}
