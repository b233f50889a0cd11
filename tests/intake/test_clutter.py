"""Environments and installed copies are ignored, and use up no limit."""

import os

import pytest

from grader.errors import NotGradable
from grader.files.storage import write_tree
from grader.intake import collector
from grader.intake.submission import read_submission
from tests.intake.packers import CODE, seven_zipped, tarred, zipped

LIMIT = 20_000
LARGE = b"#" * (LIMIT + 1)
WORK = {"w/a.py": CODE, "w/lib/b.py": CODE, "w/tools/c.py": CODE}
INSTALLED = {
    "hidden venv": {".venv/lib/python3.12/site-packages/big.so": LARGE},
    "venv": {"my env/bin/tool.py": LARGE, "my env/Lib/x.py": LARGE, "my env/pyvenv.cfg": b""},
    "conda": {
        "cs101/bin/python3.12": LARGE,
        "cs101/lib/python3.12/os.py": LARGE,
        "cs101/ssl/cacert.pem": LARGE,
        "cs101/x86_64-conda-linux-gnu/bin/ld": LARGE,
        "cs101/conda-meta/history": b"",
    },
    "conda on Windows": {
        "cs101/Lib/os.py": LARGE,
        "cs101/DLLs/_ssl.pyd": LARGE,
        "cs101/Library/bin/mkl.dll": LARGE,
        "cs101/python312.dll": LARGE,
        "cs101/conda-meta/history": b"",
    },
    "the grader": {
        "grader/api.py": LARGE,
        "grader/data/rubric.yaml": b"",
        "puzzle_grader-1.0+lab.dist-info/RECORD": LARGE,
    },
}


@pytest.fixture
def small_limits(monkeypatch):
    for limit in ("MOST_BYTES", "MOST_SOURCE_BYTES", "_LARGEST_IN_MEMORY"):
        monkeypatch.setattr(collector, limit, LIMIT)
    monkeypatch.setattr(collector, "MOST_FILES", len(WORK) + 2)


def work_in(submission):
    assert submission.skipped == ()
    return {name: data for name, data in submission.files.items() if "pyvenv.cfg" not in name}


@pytest.mark.parametrize("pack", [None, zipped, tarred, seven_zipped])
@pytest.mark.parametrize("kind", INSTALLED)
def test_what_is_installed_is_ignored(read, tmp_path, small_limits, kind, pack):
    files = {f"w/{name}": data for name, data in INSTALLED[kind].items()} | WORK
    write_tree(tmp_path / "sam", files)
    submission = read("sam.zip", pack(files)) if pack else read_submission(tmp_path / "sam")
    assert work_in(submission) == WORK


@pytest.mark.parametrize("pack", [zipped, tarred, seven_zipped])
@pytest.mark.parametrize("name", ["work.zip", "work"])
def test_an_environment_may_make_its_archive_large(tmp_path, small_limits, name, pack):
    write_tree(tmp_path, {name: pack({".venv/lib/big.so": os.urandom(2 * LIMIT), **WORK})})
    assert work_in(read_submission(tmp_path / name)) == WORK
    assert work_in(read_submission(tmp_path)) == {f"work/{path}": CODE for path in WORK}


def test_the_links_of_an_environment_are_not_reported(read):
    files = {"py/bin/python": "/usr/bin/python3", "py/lib64": "lib", "py/pyvenv.cfg": b"", **WORK}
    assert work_in(read("sam.tgz", tarred(files))) == WORK


def test_work_that_only_looks_installed_is_kept(read):
    files = {"grader/main.py": CODE, "c/a.py": CODE, "c/pkg/b.py": CODE, "d/lib/e.py": CODE}
    assert read("sam.zip", zipped({**files, "c/conda-meta/history": b""})).files == files


def test_ignored_entries_are_bounded_too(read, monkeypatch):
    monkeypatch.setattr(collector, "MOST_ENTRIES", 5)
    with pytest.raises(NotGradable, match="more than 5 entries"):
        read("sam.tgz", tarred({f".git/{number}": b"" for number in range(6)}))
