"""A class: a folder with one sub-folder or archive for each submission."""

from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError
from grader.intake.archives import is_archive, is_unsupported_archive
from grader.intake.collector import is_litter
from grader.intake.submission import submission_name
from grader.text import printable

_LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class ClassFolder:
    hand_ins: dict[str, Path]
    strays: list[str]


def read_class_folder(source: Path, out: Path) -> ClassFolder:
    try:
        entries = sorted(source.iterdir())
    except NotADirectoryError:
        raise GraderError(f"{source}: this is not a folder of submissions.") from None
    except OSError as error:
        raise GraderError(f"{source}: {error.strerror}.") from None
    hand_ins: dict[str, Path] = {}
    strays = []
    taken = set()
    for path in entries:
        if is_litter(path.name) or out.resolve() == path.resolve():
            continue
        if not (path.is_dir() or is_archive(path.name) or is_unsupported_archive(path.name)):
            strays.append(path.name)
            continue
        # Names become file names, and some file systems ignore letter case.
        name = _file_name(submission_name(path))
        name = _file_name(path.name) if name.casefold() in taken else name
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        hand_ins[name] = path
    if not hand_ins:
        advice = " For a single one, use `grader check`." if strays else ""
        raise GraderError(
            f"{source}: there is no submission (a folder or an archive) here.{advice}"
        )
    return ClassFolder(hand_ins, strays)


def _file_name(name: str) -> str:
    one_line = printable(name).replace("\n", " ")
    return one_line.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
