"""Detects which LMS a download came from, and lists its hand-ins."""

from pathlib import Path
from posixpath import basename

from grader.course.folders import CLONES_SUFFIX, plain_hand_ins
from grader.course.hand_ins import Download, HandIn
from grader.course.lms import systems
from grader.course.people import labelled
from grader.course.roster import Roster
from grader.errors import GraderError, NotGradable
from grader.files.storage import FileNames
from grader.intake.clutter import is_ignored
from grader.intake.entries import DiskEntry, Entry, PackedEntry
from grader.intake.provided import NOTHING_PROVIDED, Provided
from grader.intake.sources import is_source, without_txt


def read_download(
    top: Entry,
    source: Path,
    ours: list[Path],
    roster: Roster | None = None,
    provided: Provided = NOTHING_PROVIDED,
) -> Download:
    """Return the hand-ins in a download, ignoring the instructor's files listed in `ours`."""
    known = {path.resolve() for path in ours}

    def visible(folder: Entry) -> list[Entry]:
        return [
            entry
            for entry in folder.children.values()
            if not is_ignored(entry.name)
            and not (isinstance(entry, DiskEntry) and entry.path.resolve() in known)
        ]

    try:
        download = _from_lms(top)
        # Look inside any folders that only wrap the real download.
        while not download:
            entries = visible(top)
            if len(entries) != 1 or not entries[0].is_folder:
                break
            inner = entries[0]
            download = _from_lms(inner)
            if not (download or _is_wrapper(top, inner, visible(inner))):
                break
            top = inner
    except NotGradable as error:
        raise GraderError(f"{source}: {error}") from None
    download = download or Download("", [], set())
    download.hand_ins = [
        hand_in for joined in download.hand_ins for hand_in in _split_false_group(joined, roster)
    ]
    rest = [entry for entry in visible(top) if entry.name not in download.claimed]
    libraries = {basename(path) for path in provided.jars}
    # A folder or an archive next to an LMS's files is work that was handed in some other way.
    added = plain_hand_ins([entry for entry in rest if entry.name not in libraries], top.name)
    used = {hand_in.attempts[0].parts[0][0] for hand_in in added}
    for hand_in in added:
        hand_in.came_another_way = bool(download.system)
    download.hand_ins = sorted(download.hand_ins + added, key=lambda hand_in: hand_in.name)
    download.strays = [entry for entry in rest if entry.name not in used]
    if not download.hand_ins:
        advice = " For a single one, use `grader check`." if download.strays else ""
        raise GraderError(
            f"{source}: there is no submission (a folder or an archive) here.{advice}"
        )
    names = FileNames()
    for hand_in in download.hand_ins:
        hand_in.name = names.take(hand_in.name)
        hand_in.provided = provided
    return download


def _split_false_group(hand_in: HandIn, roster: Roster | None) -> list[HandIn]:
    """Undo a join if the roster shows that "Group-Member" is a name, such as Jean-Luc Sample."""
    names = [part.people[0].name for part in hand_in.joined_from]
    if roster and any(roster.identify(labelled(name)) for name in names):
        return hand_in.joined_from
    return [hand_in]


def _from_lms(folder: Entry) -> Download | None:
    """Read a folder as the download of the LMS that fits best, or return None if none fits."""
    downloads = [system.read_download(folder) for system in systems().values()]
    found = [download for download in downloads if download]
    best = max(found, key=lambda download: len(download.claimed), default=None)
    entries = folder.children.values()
    folders = sum(entry.is_folder and not is_ignored(entry.name) for entry in entries)
    # One student's folder may fit a pattern by chance, so require at least half as many matches.
    return best if best and 2 * len(best.claimed) >= folders else None


def _is_wrapper(top: Entry, only: Entry, inside: list[Entry]) -> bool:
    """Return whether a download's only folder wraps the class, and is not one student's work."""
    if any(is_source(without_txt(entry.name)) for entry in inside):
        return False
    return only.name.endswith(CLONES_SUFFIX) or (isinstance(top, PackedEntry) and len(inside) > 1)
