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
from uuid import uuid4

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
    with archive, SpooledTemporaryFile(_MOST_IN_MEMORY) as store:
        yield _Unpacker(archive, store, most_bytes).members()


class _Unpacker(WriterFactory):
    """Unpacks files into a store, one after another."""

    def __init__(self, archive: py7zr.SevenZipFile, store: IO[bytes], most_bytes: float) -> None:
        self._archive = archive
        self._store = store
        self._most_bytes = most_bytes
        self._offsets: dict[str, int] = {}
        self._named = [(file.filename, file) for file in archive.files]
        # py7zr checks each name against the links in the current folder, even if it writes nothing
        # there, and stops at the first that is unsafe. So it gets names that mean nothing.
        prefix = uuid4().hex
        for _, file in self._named:
            file.file_properties()["filename"] = f"{prefix}-{file.id}"

    def members(self) -> Iterator[Member]:
        for name, file in self._named:
            size = file.uncompressed
            member = Member(name, "other", size, partial(self._open, file), skip_cost=size)
            if file.is_directory and not file.is_junction:
                yield member._replace(kind="folder")
            else:
                yield member._replace(kind="file") if file.is_file else member

    def create(self, filename: str) -> NullIO:
        self._offsets[filename] = self._store.seek(0, io.SEEK_END)
        return _Appender(self._store)

    def _open(self, file: ArchiveFile) -> IO[bytes]:
        if not file.uncompressed:
            return io.BytesIO()
        if not self._offsets:
            self._unpack(self._wanted())
        if file.filename not in self._offsets:
            self._unpack([file])
        self._store.seek(self._offsets.get(file.filename, 0))
        data = self._store.read(file.uncompressed)
        if len(data) != file.uncompressed or file.crc32 not in (None, zlib.crc32(data)):
            raise NotGradable(DAMAGED)
        return io.BytesIO(data)

    def _wanted(self) -> list[ArchiveFile]:
        names = {name for name, _ in self._named if is_safe(name)}
        names -= clutter_among(names)
        return [file for name, file in self._named if name in names and file.is_file]

    def _unpack(self, files: list[ArchiveFile]) -> None:
        if sum(file.uncompressed for file in files) > self._most_bytes:
            raise TooBig(f"it holds more than {self._most_bytes // MB} MB.")
        with _errors_explained():
            self._archive.reset()
            self._archive.extract(targets=[file.filename for file in files], factory=self)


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
