import io
import tarfile
import time

import pytest

from grader.intake.zipping import packed_as


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.tar", "r:"),
        ("a.TGZ", "r:gz"),
        ("a.tar.gz", "r:gz"),
        ("a.tar.bz2", "r:bz2"),
        ("a.tar.xz", "r:xz"),
    ],
)
def test_a_tar_has_its_names_format_and_is_the_same_at_any_time(monkeypatch, name, mode):
    files = {"feedback.txt": b"Well done."}
    packed = packed_as(name, files)
    with tarfile.open(fileobj=io.BytesIO(packed), mode=mode) as archive:
        assert archive.extractfile("feedback.txt").read() == b"Well done."
    monkeypatch.setattr(time, "time", lambda: 10**9)
    assert packed_as(name, files) == packed
