import os
import stat
import subprocess
import sys
import zipfile

import py7zr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import NotGradable
from grader.intake import collector
from grader.intake.submission import read_submission
from tests.intake.packers import CODE, seven_zipped, tarred, zipped


@pytest.mark.parametrize(
    ("name", "pack"),
    [("sam.ZIP", zipped), ("sam.tar.gz", tarred), ("sam.zip", tarred), ("sam.7z", seven_zipped)],
)
def test_clutter_is_left_out_silently(read, name, pack):
    clutter = [
        "__MACOSX/w/._a.py",
        "w/._a.py",
        "w/.venv/lib/b.py",
        "w/.git/HEAD",
        "w/__pycache__/a.pyc",
    ]
    submission = read(name, pack({"./w/a.py": CODE, **dict.fromkeys(clutter, b"\0")}))
    assert (submission.name, submission.files, submission.skipped) == ("sam", {"w/a.py": CODE}, ())


def test_archives_inside_archives_are_unpacked(read):
    inner = tarred({"work.zip": zipped({"a.py": CODE})})
    assert read("sam.zip", zipped({"outer.tgz": inner})).files == {"outer/work/a.py": CODE}


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_names_from_windows_and_macos(read, encoding):
    raw = "café".encode(encoding)
    data = zipped({"w\\": b"", f"w\\{'x' * len(raw)}.py": CODE}).replace(b"x" * len(raw), raw)
    assert read("sam.zip", data).files == {"w/café.py": CODE}


@pytest.mark.parametrize("pack", [zipped, tarred, seven_zipped])
@pytest.mark.parametrize(
    "name", ["../evil.py", "/evil.py", "a/../../evil.py", "..\\evil.py", "C:\\evil.py"]
)
def test_a_path_that_climbs_out_is_skipped_and_reported(read, pack, name):
    submission = read("sam.zip", pack({"a.py": CODE, name: CODE}))
    assert list(submission.files) == ["a.py"]
    assert "evil.py was left out: its path leads out" in submission.skipped[0]


def test_links_in_archives_are_skipped_and_reported(read):
    link = zipfile.ZipInfo("b.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    for data in (
        zipped({"a.py": CODE, link: "../x.py"}),
        tarred({"a.py": CODE, "b.py": "../x.py"}),
        seven_zipped({"b.py": "../x.py", "a.py": CODE}),
    ):
        submission = read("sam.zip", data)
        assert list(submission.files) == ["a.py"]
        assert "b.py was left out: it is a link" in submission.skipped[0]


def test_a_folder_follows_only_links_to_its_own_files(tmp_path):
    work = tmp_path / "sam"
    (work / "mine/lib").mkdir(parents=True)
    for path in (
        tmp_path / "secret.py",
        work / "a.py",
        work / "mine/lib/b.py",
        work / "mine/pyvenv.cfg",
    ):
        path.write_bytes(CODE)
    for name, target in {
        "own.py": "a.py",
        "out.py": "../secret.py",
        "up": "..",
        "loop": "loop",
    }.items():
        (work / name).symlink_to(target)
    os.mkfifo(work / "pipe.py")
    submission = read_submission(work)
    assert list(submission.files) == ["a.py", "mine/pyvenv.cfg", "own.py"]
    assert [reason.split()[0] for reason in submission.skipped] == [
        "loop",
        "out.py",
        "pipe.py",
        "up",
    ]


def test_a_huge_extra_file_is_left_out_and_work_inside_an_environment_is_kept(read):
    files = {"venv/a.py": CODE, "venv/bin/activate.py": CODE, "get-pip.py": b"#" * 2**21}
    submission = read("sam.zip", zipped(files))
    assert (list(submission.files), submission.skipped) == (
        ["venv/a.py"],
        ("get-pip.py was left out: it is over 1 MB.",),
    )


def encrypted():
    data = bytearray(zipped({"a.py": CODE}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.py": CODE})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("sam.zip", lambda: zipped({"a.py": CODE})[:-30], "damaged or cut short"),
        ("sam.tar.gz", lambda: tarred({"a.py": os.urandom(4000)})[:2000], "damaged or cut short"),
        (
            "sam.tar",
            lambda: tarred({"a.py": CODE, "b.py": CODE}, "w")[:1024],
            "damaged or cut short",
        ),
        ("sam.zip", encrypted, "encrypted"),
        (
            "sam.zip",
            lambda: zipped({"work.zip": encrypted()}),
            "work.zip: the archive is encrypted",
        ),
        ("sam.7z", lambda: seven_zipped({"a.py": CODE})[:-30], "damaged or cut short"),
        ("sam.7z", lambda: seven_zipped({"a.py": CODE}, password="x"), "encrypted"),
        (
            "sam.7z",
            lambda: seven_zipped({"a.py": CODE}, password="x", header_encryption=True),
            "encrypted",
        ),
        (
            "sam.7z",
            lambda: seven_zipped({"a.py": CODE}, filters=[{"id": py7zr.FILTER_ZSTD}]),
            "a compression method other than LZMA",
        ),
        ("sam", encrypted, "encrypted"),
        ("sam.jar", lambda: zipped({"A.java": CODE})[:-30], "damaged or cut short"),
        ("sam.rar", lambda: b"Rar!", "Please use zip or tar"),
        ("sam.zip", lambda: nested(4), "more than 3 deep"),
        (
            "sam.zip",
            lambda: zipped({f"{n}.txt": b"" for n in range(5001)}),
            "more than 5,000 files",
        ),
        ("sam.zip", lambda: zipped({"a.py": b"#" * 2**21}), "past the limit of 1 MB a file"),
    ],
)
def test_what_cannot_be_read_is_not_graded_and_says_why(read, name, make, cause):
    with pytest.raises(NotGradable, match=f"{name}: .*{cause}"):
        read(name, make())


@pytest.mark.parametrize(
    ("pack", "name", "limit"),
    [
        (zipped, "zeros.bin", "MOST_BYTES"),
        (tarred, "zeros.bin", "MOST_BYTES"),
        (seven_zipped, "zeros.bin", "MOST_BYTES"),
        (tarred, ".git/zeros", "MOST_SCANNED_BYTES"),
        (seven_zipped, ".git/zeros", "MOST_SCANNED_BYTES"),
    ],
)
def test_a_bomb_is_refused(read, monkeypatch, pack, name, limit):
    monkeypatch.setattr(collector, limit, 2 * collector.MB)
    with pytest.raises(NotGradable, match="more than 2 MB"):
        read("sam.zip", pack({"a.py": CODE, name: bytes(3 * collector.MB)}))


def test_a_7z_keeps_each_file_apart_from_its_neighbours(read):
    files = {"a.py": CODE, "empty.py": b"", ".git/x": b"skipped", "b.py": b"1", "c.txt": b"22"}
    submission = read("sam.7z", seven_zipped({**files, "./b.py": b"333"}))
    assert submission.files == {"a.py": CODE, "b.py": b"333", "c.txt": b"22", "empty.py": b""}


def test_a_7z_is_read_alike_in_any_current_folder(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "w").symlink_to(tmp_path.parent)
    assert read("sam.7z", seven_zipped({"w/a.py": CODE})).files == {"w/a.py": CODE}


def test_the_library_for_7z_is_imported_only_for_one(tmp_path):
    (tmp_path / "sam.zip").write_bytes(zipped({"a.py": CODE}))
    code = (
        "import pathlib, sys, grader.cli.grading as grading\n"
        "grading.read_submission(pathlib.Path('sam.zip'))\n"
        "sys.exit('py7zr' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


def test_a_zip_that_lies_about_its_size_is_refused(read):
    data = bytearray(zipped({"a.py": b"#" * 2**22}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (10).to_bytes(4, "little")
    with pytest.raises(NotGradable, match="damaged"):
        read("sam.zip", bytes(data))


SOUND = [
    zipped({"w/a.py": CODE, "b.txt": b"b"}),
    tarred({"w/a.py": CODE}),
    tarred({"a.py": CODE}, "w")[:2048],
    seven_zipped({"w/a.py": CODE, "b.txt": b"b"}),
]


@given(
    st.sampled_from(SOUND),
    st.lists(st.tuples(st.integers(0, 2047), st.integers(0, 255)), max_size=6),
)
def test_a_damaged_archive_is_read_or_refused(tmp_path_factory, sound, damage):
    data = bytearray(sound)
    for place, value in damage:
        data[place % len(data)] = value
    path = tmp_path_factory.getbasetemp() / "damaged.zip"
    path.write_bytes(data)
    try:
        names = read_submission(path).files
    except NotGradable as error:
        assert str(error).startswith(str(path))
        assert error.log is None
    else:
        assert not any(name.startswith("/") or ".." in name.split("/") for name in names)
