"""Writing archives that come out the same every time."""

import io
import re
import stat
import tarfile
import zipfile


def zipped(files: dict[str, bytes], comment: bytes = b"") -> bytes:
    """A file that starts with #! is marked as a program."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3
            info.external_attr = (
                stat.S_IFREG | (0o755 if content.startswith(b"#!") else 0o644)
            ) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def packed_as(name: str, files: dict[str, bytes]) -> bytes | None:
    """Make the kind of archive that a name promises, if that is one that can be made."""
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
