"""Names that a system refuses, or takes for another's. Windows's rules are tried everywhere."""

import unicodedata
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.files import storage
from grader.files.storage import FileNames, files_under, write_copies, write_new_folder, write_tree
from grader.judge.suite.commands import split_words
from grader.workers.cleaning import remove_tree

NOT_ON_WINDOWS = [
    *(f"a{letter}b" for letter in '<>:"|?*\\\x01'),
    *("dot.", "space ", "CON", "con.txt", "Aux.tar.gz", "nul .py", "COM1", "lpt².py", "CONOUT$"),
]
FINE_ON_WINDOWS = ["console.py", "a.con", "com10", "auxiliary", "a b.c d", "Zoë", "作業"]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(storage, "_IS_WINDOWS", True)


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("name", NOT_ON_WINDOWS)
def test_a_name_that_windows_misreads_is_never_opened(tmp_path, name):
    files = {name: b"1", f"{name}/inside.py": b"2", FileNames().take(name): b"3"}
    assert write_tree(tmp_path, files) == [name, f"{name}/inside.py"]
    assert list(files_under(tmp_path).values()) == [b"3"]


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("name", FINE_ON_WINDOWS)
def test_any_other_name_is_kept(tmp_path, name):
    assert FileNames().take(name) == name
    assert write_tree(tmp_path, {f"./{name}": b"1"}) == []


@pytest.mark.usefixtures("windows")
def test_names_stay_apart_and_short():
    wanted = ["a?", "a*", "A_", "con", "CON_", "é", "E\N{COMBINING ACUTE ACCENT}"]
    wanted += ["x" * 79 + ". more", "x" * 150, "x" * 151]
    names = list(map(FileNames().take, wanted))
    assert len({unicodedata.normalize("NFD", name).lower() for name in names}) == len(wanted)
    assert all(len(name) < 90 and not name.endswith(".") for name in names)


def test_other_systems_keep_the_names_of_earlier_runs(monkeypatch):
    monkeypatch.setattr(storage, "_IS_WINDOWS", False)
    wanted = ["Sam Sample Jr.", "con", "why?"]
    assert list(map(FileNames().take, wanted)) == wanted


def test_the_first_of_two_names_for_one_file_is_kept(tmp_path):
    (tmp_path / "Words.txt").touch()
    if not (tmp_path / "words.txt").exists():
        # This file system tells them apart, so a link joins them.
        (tmp_path / "words.txt").hardlink_to(tmp_path / "Words.txt")
    assert write_tree(tmp_path, {"Words.txt": b"first", "words.txt": b"second"}) == ["words.txt"]
    assert (tmp_path / "Words.txt").read_bytes() == b"first"


@pytest.mark.parametrize("is_windows", {storage._IS_WINDOWS, True})
def test_no_copy_is_lost(tmp_path, monkeypatch, is_windows):
    monkeypatch.setattr(storage, "_IS_WINDOWS", is_windows)
    names = ["a.py", "A.py", "é.py", "e\N{COMBINING ACUTE ACCENT}.py", "a.py/b.py", "c.py/d.py"]
    names += ["c.py", "aux.py", "1_aux.py", "why?.py", "why*.py", "n" * 300 + ".py", "nul\0.py"]
    files = {name: ascii(name).encode() for name in names}
    write_copies(tmp_path, files)
    written = files_under(tmp_path)
    assert sorted(written.values()) == sorted(files.values())
    assert all(name.endswith(".py") for name in written)


def test_a_new_folder_lacks_no_file_unannounced(tmp_path):
    with pytest.raises(GraderError, match="cannot have a file called nnn"):
        write_new_folder(tmp_path / "starter", {"n" * 300: b""})


def test_a_path_in_a_tests_command_keeps_its_separators():
    python, data = str(Path("/tools/python")), str(Path("my data/in.txt"))
    assert split_words(f'{python} lab.py <"{data}"') == [python, "lab.py", "<", data]


def test_a_read_only_file_is_removed(tmp_path):
    write_tree(tmp_path / "top", {"inner/kept.txt": b"1"})
    (tmp_path / "top/inner/kept.txt").chmod(0o400)
    assert remove_tree(tmp_path / "top")
    assert list(tmp_path.iterdir()) == []
