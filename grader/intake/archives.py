"""Lists the members of zip and tar archives, as every system writes them."""

import lzma
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Literal, NamedTuple, cast

from grader.errors import NotGradable

# The comment of a zip that `grader pack` wrote, which is the end of the file.
PACKED_MARK = b"Packed by puzzle-grader"

_SUFFIX = re.compile(r"(?i)\.(zip|tar|tgz|tar\.(gz|bz2|xz))$")
_UNSUPPORTED_SUFFIX = re.compile(r"(?i)\.(rar|7z)$")
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_LARGEST_TAR_HEADER = 2**20
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, RecursionError),
)


class Member(NamedTuple):
    name: str
    kind: Literal["file", "folder", "other"]
    size: int
    open: Callable[[], IO[bytes]]
    # Bytes that must be unpacked just to skip this member, because a tar has no index.
    skip_cost: int = 0


def is_packed(name: str) -> bool:
    """Return whether a name is an archive's, even of a kind that cannot be read."""
    return bool(_SUFFIX.search(name) or _UNSUPPORTED_SUFFIX.search(name))


def archive_stem(name: str) -> str:
    return _UNSUPPORTED_SUFFIX.sub("", _SUFFIX.sub("", name))


@contextmanager
def members(name: str, stream: IO[bytes]) -> Iterator[Iterator[Member]]:
    """Open a zip or tar archive, detected by its content, and provide its members.

    Damage that is found while it is open is raised as `NotGradable`.
    """
    if _UNSUPPORTED_SUFFIX.search(name):
        raise NotGradable("rar and 7z archives cannot be read. Please use zip or tar.")
    with damage_reported():
        is_zip = stream.read(2) == b"PK"
        stream.seek(0)
        if is_zip:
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
    except _DAMAGE:
        raise NotGradable("the archive is damaged or cut short, or is no archive.") from None


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    if info.flag_bits & _ENCRYPTED:
        raise NotGradable("the archive is encrypted with a password.")
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so, and zipfile has then read it as cp437.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # For the rare other methods, zipfile does not limit how much it unpacks at once.
        raise NotImplementedError
    is_link = stat.S_ISLNK(info.external_attr >> 16)
    return Member(name, "other" if is_link else "file", info.file_size, partial(archive.open, info))


class _BoundedTarInfo(tarfile.TarInfo):
    """A tar header that refuses to be huge. tarfile would read all of it into memory."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if not self.isfile() and self.size > _LARGEST_TAR_HEADER:
            raise ValueError("oversized header")
        return cast(tarfile.TarInfo, super()._proc_member(archive))  # type: ignore[misc]


def _tar_members(archive: tarfile.TarFile) -> Iterator[Member]:
    for info in archive:
        opener = cast(Callable[[], IO[bytes]], partial(archive.extractfile, info))
        if info.isfile():
            yield Member(info.name, "file", info.size, opener, skip_cost=info.size)
        else:
            yield Member(info.name, "folder" if info.isdir() else "other", 0, opener)
    # tarfile accepts an archive cut off between two members, so check for the final zero block.
    stream = cast(IO[bytes], archive.fileobj)
    stream.seek(archive.offset)
    if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise EOFError
