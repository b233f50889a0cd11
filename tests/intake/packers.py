"""Archives of each kind, from a dictionary of names and contents."""

import io
import stat
import tarfile
import zipfile

import py7zr

CODE = b"class A:\n    pass\n"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname = tarfile.SYMTYPE, content
                archive.addfile(info)
            else:
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def seven_zipped(members, **options):
    data = io.BytesIO()
    options = options or {"filters": [{"id": py7zr.FILTER_LZMA2, "preset": 0}]}
    with py7zr.SevenZipFile(data, "w", **options) as archive:
        for name, content in members.items():
            is_link = isinstance(content, str)
            archive.writestr(content, "placeholder")
            # py7zr's writer refuses the names and links that a reader must cope with.
            written = archive.header.files_info.files[-1]
            written["filename"] = name
            if is_link:
                written["attributes"] = 0x8020 | (stat.S_IFLNK | 0o777) << 16
    return data.getvalue()
