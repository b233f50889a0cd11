"""A failure of the grader's own gives status 2, one line and a log, and stops no class."""

import errno
import json
import tempfile
from pathlib import Path

import pytest

from grader import cli
from grader.intake import collector
from tests.intake.packers import zipped
from tests.week import RIGHT


@pytest.fixture(autouse=True)
def logs(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


def raising(error):
    def fail(*_arguments, **_options):
        raise error

    return fail


def log_of(done):
    (line,) = done.text.splitlines()
    assert done.status == 2
    return Path(line.partition("The log is ")[2]).read_text("utf-8")


@pytest.mark.parametrize("error", [KeyError, MemoryError, pytest.skip.Exception])
@pytest.mark.parametrize("command", ["check", "doctor"])
def test_any_error_gives_one_line_and_a_log(week, monkeypatch, command, error):
    monkeypatch.setattr(cli.grader.commands[command], "callback", raising(error("two\nl\udce9nes")))
    log = log_of(week.command(command))
    assert "Traceback" in log
    assert error.__name__ in log


def test_there_is_still_one_line_if_the_log_cannot_be_written(week, monkeypatch, tmp_path):
    monkeypatch.setattr(cli.check, "callback", raising(KeyError()))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    done = week.command("check")
    assert (done.status, len(done.text.splitlines())) == (2, 1)
    assert "(KeyError)" in done.text
    assert "The log could not be written: No such file" in done.text


def test_an_error_in_reading_one_hand_in_leaves_only_that_ungraded(week, monkeypatch):
    monkeypatch.setattr(collector, "source_text", raising(ZeroDivisionError()))
    week.write("class", {"al": {**RIGHT, "notes.ipynb": "{}"}, "bo": RIGHT})
    assert week.batch().status == 1
    assert week.finals == {"al": "ungraded", "bo": "100"}
    assert "ZeroDivisionError" in json.loads((week.out / "results/al.json").read_bytes())["log"]
    for command in ("check", "pack"):
        assert "ZeroDivisionError" in log_of(week.command(command, "class/al"))


def test_a_full_disk_is_not_blamed_on_the_archive(week, monkeypatch):
    monkeypatch.setattr(collector, "_LARGEST_IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "TemporaryFile", raising(OSError(errno.ENOSPC, "No space left")))
    week.write("sam.zip", zipped({"a.py": b"", "work.zip": zipped(RIGHT)}))
    done = week.command("check", "sam.zip")
    assert (done.status, done.text) == (2, "grader: Not graded: sam.zip: No space left.\n")
