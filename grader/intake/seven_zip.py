"""Lists the members of a 7z archive.

Its files are compressed as one stream, so all that are likely to be read are unpacked in one pass.
"""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

import py7zr
from py7zr import compressor, properties
from py7zr.exceptions import PasswordRequired, UnsupportedCompressionMethodError
from py7zr.io import NullIO, WriterFactory
from py7zr.py7zr import ArchiveFile

from grader.errors import NotGradable
from grader.files.storage import MB
from grader.intake.clutter import clutter_among
from grader.intake.members import DAMAGED, ENCRYPTED, Member, TooBig
from grader.intake.names import is_safe

_MOST_IN_MEMORY = 50 * MB
# With these rare methods a few bytes can take any amount of memory, even in the list of members.
_UNBOUNDED_METHODS = (
    properties.FILTER_DEFLATE,
    properties.FILTER_DEFLATE64,
    properties.FILTER_PPMD,
    properties.FILTER_ZSTD,
)
for _method in _UNBOUNDED_METHODS:
    compressor.algorithm_class_map[_method] = (compressor.algorithm_class_map[_method][0], None)


@contextmanager
def seven_zip_members(stream: IO[bytes], most_bytes: float) -> Iterator[Iterator[Member]]:
    """Provide the members. Opening one fails if those that are not clutter exceed `most_bytes`."""
    with _errors_explained():
        # On Windows a temporary file comes in a wrapper, which py7zr refuses.
        archive = py7zr.SevenZipFile(getattr(stream, "file", stream))
        if archive.needs_password():
            raise PasswordRequired
        files = list(archive.files)
    with archive, SpooledTemporaryFile(_MOST_IN_MEMORY) as store:
        unpacker = _Unpacker(archive, files, store, most_bytes)
        yield (_member(file, unpacker) for file in files)


def _member(file: ArchiveFile, unpacker: "_Unpacker") -> Member:
    size = file.uncompressed
    member = Member(file.filename, "other", size, partial(unpacker.open, file), skip_cost=size)
    if file.is_directory and not file.is_junction:
        return member._replace(kind="folder")
    return member._replace(kind="file") if file.is_file else member


class _Unpacker(WriterFactory):
    """Unpacks files into a store, one after another in the archive's order."""

    def __init__(
        self,
        archive: py7zr.SevenZipFile,
        files: list[ArchiveFile],
        store: IO[bytes],
        most_bytes: float,
    ) -> None:
        self._archive = archive
        self._files = files
        self._store = store
        self._most_bytes = most_bytes
        self._offsets: dict[int, int] = {}

    def create(self, filename: str) -> NullIO:
        return _Appender(self._store)

    def open(self, file: ArchiveFile) -> IO[bytes]:
        if not file.uncompressed:
            return io.BytesIO()
        if file.id not in self._offsets:
            self._unpack({file.filename} if self._offsets else {file.filename, *self._wanted()})
        self._store.seek(self._offsets[file.id])
        data = self._store.read(file.uncompressed)
        if len(data) != file.uncompressed or file.crc32 not in (None, zlib.crc32(data)):
            raise NotGradable(DAMAGED)
        return io.BytesIO(data)

    def _wanted(self) -> set[str]:
        names = set(filter(is_safe, (file.filename for file in self._files)))
        return names - clutter_among(names)

    def _unpack(self, names: set[str]) -> None:
        offsets = {}
        end = self._store.seek(0, io.SEEK_END)
        for file in self._files:
            if file.filename in names:
                offsets[file.id] = end
                end += file.uncompressed
        if end > self._most_bytes:
            raise TooBig(f"it holds more than {self._most_bytes // MB} MB.")
        with _errors_explained():
            self._archive.reset()
            self._archive.extract(targets=names, factory=self)
        self._offsets |= offsets


class _Appender(NullIO):
    def __init__(self, store: IO[bytes]) -> None:
        self._store = store

    def write(self, data: bytes | bytearray) -> int:
        return self._store.write(data)


@contextmanager
def _errors_explained() -> Iterator[None]:
    try:
        yield
    except PasswordRequired:
        raise NotGradable(ENCRYPTED) from None
    except UnsupportedCompressionMethodError:
        raise NotGradable("the 7z uses a compression method other than LZMA or bzip2.") from None
    except OSError:
        raise
    except Exception:
        # py7zr meets damage with errors of every kind.
        raise NotGradable(DAMAGED) from None
