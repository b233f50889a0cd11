"""Reads Gradescope exports: a folder per submission, and a YAML file that lists the authors."""

from typing import Any

import yaml

from grader.course.hand_ins import Attempt, Download, HandIn
from grader.course.people import IdKind, Person
from grader.errors import GraderError
from grader.files.storage import MB
from grader.files.text import decode
from grader.files.times import time_in
from grader.intake.entries import Entry

_METADATA = "submission_metadata.yml"
_IDS: dict[IdKind, str] = {"number": ":sid", "email": ":email"}
# This loader reads every value as text, which keeps an id's zeros and ignores Ruby's tags.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_download(top: Entry) -> Download | None:
    entries = top.children
    if _METADATA not in entries:
        return None
    try:
        listed = yaml.load(decode(entries[_METADATA].read(200 * MB)), _LOADER)
        hand_ins = [
            _hand_in(folder, facts, entries.get(folder)) for folder, facts in listed.items()
        ]
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{_METADATA}, line {mark.line + 1}" if mark else _METADATA
        raise GraderError(f"{place}: this is not as Gradescope writes it. Export again.") from None
    return Download("Gradescope", hand_ins, {_METADATA, *listed})


def _hand_in(folder: str, facts: dict[str, Any], entry: Entry | None) -> HandIn:
    people = [_person(submitter) for submitter in facts.get(":submitters") or []]
    attempt = Attempt([(folder, entry)] if entry else [], time_in(facts.get(":created_at", "")))
    # The folder's number changes with each upload, so it is not a stable name.
    name = "+".join(sorted(person.key for person in people))
    return HandIn(name or folder, people or [Person(ids={"label": folder})], [attempt])


def _person(submitter: dict[str, str]) -> Person:
    ids = {kind: submitter.get(field, "").strip() for kind, field in _IDS.items()}
    given = {kind: value for kind, value in ids.items() if value not in ("", "~", "null")}
    return Person(submitter.get(":name", "").strip(), given)
