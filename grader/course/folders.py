"""Reads hand-ins that are plain folders or archives, named after a student or a repository."""

import re

from grader.course.hand_ins import Attempt, HandIn
from grader.course.people import Person, labelled
from grader.files.text import shared_start
from grader.intake.archives import archive_stem
from grader.intake.entries import Entry, is_archive_file

CLONES_SUFFIX = "-submissions"
_SIGNS_OF_A_CLONE = {".git", ".classroom50.yaml"}


def plain_hand_ins(entries: list[Entry], folder_name: str) -> list[HandIn]:
    """Return a hand-in for each folder or archive among the entries."""
    chosen = [entry for entry in entries if entry.is_folder or is_archive_file(entry)]
    prefix = _repository_prefix(chosen, folder_name)
    stems = [entry.name if entry.is_folder else archive_stem(entry.name) for entry in chosen]
    taken = set()
    hand_ins = []
    for stem, entry in zip(stems, chosen, strict=True):
        login = stem.removeprefix(prefix)
        person = Person(ids={"github": login, "label": stem}) if login != stem else labelled(stem)
        name = entry.name if stem in taken else stem
        taken.add(stem)
        hand_ins.append(HandIn(name, [person], [Attempt([(entry.name, entry)])]))
    return hand_ins


def _repository_prefix(entries: list[Entry], folder_name: str) -> str:
    """Return the assignment prefix that the repository names share. It may contain hyphens."""
    stated = archive_stem(folder_name).removesuffix(CLONES_SUFFIX) + "-"
    if CLONES_SUFFIX in folder_name and any(entry.name.startswith(stated) for entry in entries):
        return stated
    clones = [entry.name for entry in entries if _SIGNS_OF_A_CLONE & entry.children.keys()]
    shared = shared_start(clones) if len(clones) > 1 else ""
    return re.sub(r"(?<=-)group-$", "", shared[: shared.rfind("-") + 1])
