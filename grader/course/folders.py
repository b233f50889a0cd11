"""Hand-ins that are a folder or an archive each, named after the student or the repository."""

import re

from grader.course.hand_ins import Attempt, HandIn
from grader.course.people import Person, labelled
from grader.files.text import shared_start
from grader.intake.archives import archive_stem, is_packed
from grader.intake.entries import Entry

CLONES_SUFFIX = "-submissions"
_SIGNS_OF_A_CLONE = {".git", ".classroom50.yaml"}


def plain_hand_ins(entries: list[Entry], folder_name: str) -> list[HandIn]:
    chosen = [each for each in entries if each.is_folder or is_packed(each.name)]
    prefix = _repository_prefix(chosen, folder_name)
    stems = [each.name if each.is_folder else archive_stem(each.name) for each in chosen]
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
    """Find the assignment's part of each repository's name. Any part may hold hyphens."""
    stated = archive_stem(folder_name).removesuffix(CLONES_SUFFIX) + "-"
    if CLONES_SUFFIX in folder_name and any(each.name.startswith(stated) for each in entries):
        return stated
    clones = [each.name for each in entries if _SIGNS_OF_A_CLONE & each.children.keys()]
    shared = shared_start(clones) if len(clones) > 1 else ""
    return re.sub(r"(?<=-)group-$", "", shared[: shared.rfind("-") + 1])
