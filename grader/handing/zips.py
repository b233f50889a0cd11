"""Writing zip archives that come out the same every time."""

import io
import stat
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
