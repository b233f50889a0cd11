"""Recognises archives, and lists their members as every system writes them."""

import errno
import lzma
import math
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, cast

from grader.errors import NotGradable
from grader.intake.members import DAMAGED, ENCRYPTED, Member

# The comment of a zip that `grader pack` wrote, which is the end of the file.
PACKED_MARK = b"Packed by puzzle-grader"
SIGNATURE_BYTES = 512

_SUFFIXES = r"\.(zip|7z|rar|tar|tgz|tar\.(gz|bz2|xz))"
# Those that a student or a mail program puts after an archive's suffix, or in its place.
_WRONG_SUFFIXES = r"\.(txt|pdf|docx?|py|java|bak|bin|dat|gz|bz2|xz|zipx|piz)"
_PACKED = re.compile(rf"(?i){_SUFFIXES}$")
_ANY_SUFFIX = re.compile(
    rf"(?i)({_SUFFIXES}|\.jar)$|({_SUFFIXES}|\.jar)?(?<=[^/]){_WRONG_SUFFIXES}$"
)
_ZIP, _SEVEN_ZIP, _RAR = b"PK\x03\x04", b"7z\xbc\xaf\x27\x1c", b"Rar!"
# That of gzip, bzip2, xz or a plain tar.
_TAR_SIGNATURE = re.compile(rb"(?s)\x1f\x8b\x08|BZh[1-9]1AY|\xfd7zXZ\0|.{257}ustar( {2})?\0")
# Members that show a zip to be a document of Office, OpenDocument or iWork, or a wheel.
_NOT_AN_ARCHIVE = re.compile(
    r"\[Content_Types\]\.xml|word/document\.xml|mimetype|Index/Document\.iwa"
    r"|[^/]+\.dist-info/WHEEL"
)
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_LARGEST_TAR_HEADER = 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, RecursionError),
)


def is_packed(name: str) -> bool:
    """Return whether a name is an archive's, even of a kind that cannot be read."""
    return bool(_PACKED.search(name))


def is_jar(name: str) -> bool:
    return name.lower().endswith(".jar")


def archive_stem(name: str) -> str:
    """Return an archive's name without its suffix, right or wrong."""
    return _ANY_SUFFIX.sub("", name, count=1)


def has_signature(start: bytes) -> bool:
    """Return whether a file's first bytes are those of an archive, or of a format built on one."""
    return start.startswith((_ZIP, _SEVEN_ZIP, _RAR + b"\x1a")) or bool(_TAR_SIGNATURE.match(start))


def is_archive(stream: IO[bytes]) -> bool:
    """Return whether a file is an archive, even a damaged one, but not an office document."""
    start = _start_of(stream)
    try:
        with damage_reported():
            if start.startswith(_ZIP):
                with zipfile.ZipFile(stream) as zipped:
                    return not any(map(_NOT_AN_ARCHIVE.fullmatch, zipped.namelist()))
            if _TAR_SIGNATURE.match(start):
                tarfile.open(fileobj=stream, tarinfo=_BoundedTarInfo).close()
    except NotGradable:
        # A compressed file that is no tar is only data.
        return start.startswith(_ZIP)
    return has_signature(start)


@contextmanager
def members(stream: IO[bytes], most_bytes: float = math.inf) -> Iterator[Iterator[Member]]:
    """Open an archive, detected by its content, and provide its members.

    Damage that is found while it is open is raised as `NotGradable`. `most_bytes` limits a 7z,
    whose members cannot be unpacked one at a time.
    """
    with damage_reported():
        start = _start_of(stream)
        if start.startswith(_RAR):
            raise NotGradable("rar archives cannot be read. Please use zip or tar.")
        if start.startswith(_SEVEN_ZIP):
            from grader.intake.seven_zip import seven_zip_members

            with seven_zip_members(stream, most_bytes) as listed:
                yield listed
        elif start.startswith(b"PK"):
            with zipfile.ZipFile(stream) as zipped:
                yield map(partial(_zip_member, zipped), zipped.infolist())
        else:
            with tarfile.open(fileobj=stream, tarinfo=_BoundedTarInfo) as tarred:
                yield _tar_members(tarred)


@contextmanager
def damage_reported() -> Iterator[None]:
    """Turn the errors of a damaged or unsupported archive into `NotGradable`."""
    try:
        yield
    except NotImplementedError:
        raise NotGradable("the zip uses a compression method other than deflate.") from None
    except _DAMAGE as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            # The grading machine's disk is full, which is no fault of the archive.
            raise
        raise NotGradable(DAMAGED) from None


def _start_of(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(SIGNATURE_BYTES)
    stream.seek(0)
    return start


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    if info.flag_bits & _ENCRYPTED:
        raise NotGradable(ENCRYPTED)
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so, and zipfile has then read it as cp437.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # For the rare other methods, zipfile does not limit how much it unpacks at once.
        raise NotImplementedError
    is_link = stat.S_ISLNK(info.external_attr >> 16)
    opener = partial(archive.open, info)
    return Member(name.replace("\\", "/"), "other" if is_link else "file", info.file_size, opener)


class _BoundedTarInfo(tarfile.TarInfo):
    """A tar header that refuses to be huge. tarfile would read all of it into memory."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if not self.isfile() and self.size > _LARGEST_TAR_HEADER:
            raise ValueError("oversized header")
        return cast(tarfile.TarInfo, super()._proc_member(archive))  # type: ignore[misc]


def _tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    for info in archive:
        opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
        name = info.name.replace("\\", "/")
        if info.isfile():
            yield Member(name, "file", info.size, opener, skip_cost=info.size)
        else:
            yield Member(name, "folder" if info.isdir() else "other", 0, opener)
    # tarfile accepts an archive cut off between two members, so check for the final zero block.
    stream = cast(IO[bytes], archive.fileobj)
    stream.seek(archive.offset)
    if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise EOFError
