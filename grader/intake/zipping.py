"""Writes reproducible archives: the same files always give the same bytes."""

import io
import re
import stat
import tarfile
import zipfile


def zipped(files: dict[str, bytes], comment: bytes = b"") -> bytes:
    """Return a zip of the files. A file that starts with #! is marked as executable."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3
            mode = 0o755 if content.startswith(b"#!") else 0o644
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def packed_as(name: str, files: dict[str, bytes]) -> bytes | None:
    """Return an archive of the kind that a name's suffix implies, or None if it is unsupported."""
    if name.lower().endswith(".zip"):
        return zipped(files)
    suffix = re.search(r"(?i)\.(tar|tgz|tar\.(gz|bz2|xz))$", name)
    if suffix is None:
        return None
    compression = {"tar": "", "tgz": "gz"}.get(suffix[1].lower(), (suffix[2] or "").lower())
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:  # type: ignore[call-overload]
        for path, content in files.items():
            info = tarfile.TarInfo(path)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()
