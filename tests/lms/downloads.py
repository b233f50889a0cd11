"""Builds bulk downloads, with each LMS's file names. All the people are made up."""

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
    author: User
    files: dict
    time: datetime = IN_TIME
    comment: str = "There are no student comments for this assignment."


def _latest(uploads):
    """Return each author's latest upload."""
    in_order = sorted(uploads, key=lambda upload: upload.time)
    return {upload.author: upload for upload in in_order}.values()


def blackboard(uploads):
    files = {}
    for upload in uploads:
        stem = f"Lab_1 Jigsaw_{upload.author.login}_attempt_{upload.time:%Y-%m-%d-%H-%M-%S}"
        files |= {f"{stem}_{name}": data for name, data in upload.files.items()}
        listed = [
            f"\tOriginal filename: {name}\n\tFilename: {stem}_{name}\n" for name in upload.files
        ]
        files[f"{stem}.txt"] = (
            f"Name: {upload.author.name} ({upload.author.login})\nAssignment: Lab_1 Jigsaw\n"
            f"Date Submitted: {upload.time:%A, %B %d, %Y %I:%M:%S %p} CDT\n"
            f"Current Grade: Needs Grading\n\nComments:\n{upload.comment}\n\nFiles:\n"
            + "\n".join(listed)
        ).encode()
    return files


def canvas(uploads):
    files = {}
    for upload in _latest(uploads):
        author = upload.author
        attempts = sum(other.author == author for other in uploads)
        again = "-2" if attempts > 1 else ""
        for name, data in upload.files.items():
            stem = re.sub("[-']", "", f"{author.family}{author.given}".lower())
            if upload.time == LATE:
                stem += "_LATE"
            files[f"{stem}_{author.user}_{5000 + len(files)}_{name.replace('.', again + '.')}"] = (
                data
            )
    return files


def moodle(uploads):
    return {
        f"{upload.author.name}_{upload.author.user}_assignsubmission_file/{name}": data
        for upload in _latest(uploads)
        for name, data in upload.files.items()
    }


def brightspace(uploads):
    files = {"index.html": b"<html></html>"}
    for upload in uploads:
        author = upload.author
        folder = f"{author.user + 9000}-35176 - {author.name} - Mar {upload.time.day}, 2026 205 PM"
        files |= {f"{folder}/{name}": data for name, data in upload.files.items()}
    return files


def gradescope(uploads):
    files, metadata = {}, {}
    for number, upload in enumerate(_latest(uploads)):
        author, folder = upload.author, f"submission_{700 + number}"
        submitter = {
            ":name": author.name,
            ":sid": author.number,
            ":email": f"{author.login}@example.edu",
        }
        utc = upload.time.replace(tzinfo=ZoneInfo("America/Chicago")).astimezone(ZoneInfo("UTC"))
        created = f"{utc:%Y-%m-%d %H:%M:%S}.861687000 Z"
        metadata[folder] = {":submitters": [submitter], ":created_at": created, ":history": []}
        files |= {f"{folder}/{name}": data for name, data in upload.files.items()}
    files["submission_metadata.yml"] = yaml.safe_dump(metadata).encode()
    return {f"assignment_7_export/{name}": data for name, data in files.items()}
