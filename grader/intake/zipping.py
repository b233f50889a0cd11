"""Writes reproducible archives: the same files always give the same bytes."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import zipfile
from collections.abc import Callable
from functools import partial

_UNIX = 3
_TAR_COMPRESSORS: dict[tuple[str, ...], Callable[[bytes], bytes]] = {
    (".tar",): bytes,
    # By default gzip records the time.
    (".tar.gz", ".tgz"): partial(gzip.compress, mtime=0),
    (".tar.bz2",): bz2.compress,
    (".tar.xz",): lzma.compress,
}


def zipped(
    files: dict[str, bytes], comment: bytes = b"", compression: int = zipfile.ZIP_DEFLATED
) -> bytes:
    """Return a zip of the files. A file that starts with #! is marked as executable."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = _UNIX
            mode = 0o755 if content.startswith(b"#!") else 0o644
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, content, compression)
    return data.getvalue()


def packed_as(name: str, files: dict[str, bytes]) -> bytes | None:
    """Return an archive of the kind that a name's suffix implies, or None if it is unsupported."""
    if name.lower().endswith(".zip"):
        return zipped(files)
    for suffixes, compress in _TAR_COMPRESSORS.items():
        if name.lower().endswith(suffixes):
            return compress(_tarred(files))
    return None


def _tarred(files: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for path, content in files.items():
            info = tarfile.TarInfo(path)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()
