"""Tells what kind of download a folder or an archive is, and lists its hand-ins."""

from pathlib import Path

from grader.course.folders import CLONES_SUFFIX, plain_hand_ins
from grader.course.hand_ins import Download, HandIn
from grader.course.lms import systems
from grader.course.people import labelled
from grader.course.roster import Roster
from grader.errors import GraderError, NotGradable
from grader.files.storage import FileNames
from grader.intake.collector import is_litter, is_source
from grader.intake.entries import DiskEntry, Entry, PackedEntry


def read_download(
    top: Entry, source: Path, ours: list[Path], roster: Roster | None = None
) -> Download:
    """List the hand-ins. `ours` are the instructor's files, which may lie among the work."""
    known = {path.resolve() for path in ours}

    def visible(folder: Entry) -> list[Entry]:
        return [
            each
            for each in folder.children.values()
            if not is_litter(each.name)
            and not (isinstance(each, DiskEntry) and each.path.resolve() in known)
        ]

    try:
        download = _from_lms(top)
        while not download and len(inner := visible(top)) == 1 and inner[0].is_folder:
            download = _from_lms(inner[0])
            if not (download or _is_wrapper(top, inner[0], visible(inner[0]))):
                break
            top = inner[0]
    except NotGradable as error:
        raise GraderError(f"{source}: {error}") from None
    download = download or Download("", [], set())
    download.hand_ins = [
        hand_in for joined in download.hand_ins for hand_in in _unless_no_group(joined, roster)
    ]
    rest = [each for each in visible(top) if each.name not in download.claimed]
    # Beside an LMS's files, a folder or an archive is work that came by another way.
    added = plain_hand_ins(rest, top.name)
    used = {each.attempts[0].parts[0][0] for each in added}
    for hand_in in added:
        hand_in.came_another_way = bool(download.system)
    download.hand_ins = sorted(download.hand_ins + added, key=lambda each: each.name)
    download.strays = [each for each in rest if each.name not in used]
    if not download.hand_ins:
        advice = " For a single one, use `grader check`." if download.strays else ""
        raise GraderError(
            f"{source}: there is no submission (a folder or an archive) here.{advice}"
        )
    names = FileNames()
    for hand_in in download.hand_ins:
        hand_in.name = names.take(hand_in.name)
    return download


def _unless_no_group(hand_in: HandIn, roster: Roster | None) -> list[HandIn]:
    """Undo a join if the roster shows that "Group-Member" is a name, such as Jean-Luc Sample."""
    names = [part.people[0].name for part in hand_in.joined_from]
    if roster and any(roster.identify(labelled(name)) for name in names):
        return hand_in.joined_from
    return [hand_in]


def _from_lms(folder: Entry) -> Download | None:
    found = [each for system in systems().values() if (each := system.read_download(folder))]
    best = max(found, key=lambda each: len(each.claimed), default=None)
    folders = sum(each.is_folder and not is_litter(each.name) for each in folder.children.values())
    # One student's folder that happens to fit a pattern does not make the class an LMS's.
    return best if best and 2 * len(best.claimed) >= folders else None


def _is_wrapper(top: Entry, only: Entry, inside: list[Entry]) -> bool:
    """Tell the folder that a class was zipped in from the one student of a class."""
    if any(is_source(each.name) for each in inside):
        return False
    return only.name.endswith(CLONES_SUFFIX) or (isinstance(top, PackedEntry) and len(inside) > 1)
