"""An instructor's folder. The commands run in this process, and share the session's judges."""

import csv
import sys
from types import SimpleNamespace

import pytest

from grader import cli
from grader.batch import run
from grader.files.storage import files_under, write_tree
from tests.corpus import jigsaw
from tests.corpus.cases import case, swap
from tests.lms.gradebooks import uploaded

RIGHT = case("right", "jigsaw").submission().files
SATTOLO = jigsaw.SATTOLO.submission().files
NO_COLON = case("", "jigsaw", swap("solution_checker.py", "Checker:", "Checker")).submission().files


class Week:
    def __init__(self, folder, examine, monkeypatch, capsys):
        self.folder, self.out = folder, folder / "out"
        self._monkeypatch, self._capsys = monkeypatch, capsys
        self.examined = examined = []

        class Pool(run.JudgePool):
            def submit(self, submission):
                examined.append(submission.name)
                return iter([examine(self._assignment.name, submission)])

        monkeypatch.setattr(run, "JudgePool", Pool)
        monkeypatch.setenv("COLUMNS", "300")
        monkeypatch.chdir(folder)

    def write(self, name, content):
        """Write a text, bytes, or a folder from a dictionary of them."""
        if isinstance(content, dict):
            for inner, each in content.items():
                self.write(f"{name}/{inner}", each)
        else:
            data = content.encode() if isinstance(content, str) else content
            write_tree(self.folder, {name: data})

    def command(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["grader", *arguments])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        printed = self._capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, text=printed.out + printed.err)

    def batch(self, *options, source="class"):
        self.examined.clear()
        return self.command("batch", source, "--out", "out", "--unconfined", *options)

    def export(self, system, *options):
        files = "--gradebook", "gradebook.csv", "--out", "upload.csv"
        return self.command("export", "out", "--to", system, *files, *options)

    def upload(self, system, users, *options):
        """Grade and export with --zero-missing. Return the uploaded grades, and what was said."""
        graded = self.batch("--roster", "gradebook.csv", *options)
        exported = self.export(system, "--zero-missing")
        assert (graded.status in (0, 1), exported.status) == (True, 0), graded.text + exported.text
        return SimpleNamespace(
            grades=uploaded(self.folder / "upload.csv", users),
            status=graded.status,
            batch=" ".join(graded.text.split()),
            export=exported.text,
        )

    @property
    def report(self):
        return (self.out / "report.html").read_text(encoding="utf-8")

    def refusal(self, *options):
        """Give the words with which a batch is refused, having seen that it changed nothing."""
        before = files_under(self.out)
        done = self.batch(*options)
        assert (done.status, files_under(self.out)) == (2, before), done.text
        return done.text

    @property
    def rows(self):
        with (self.out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    @property
    def finals(self):
        return {name: row["final"] or row["status"] for name, row in self.rows.items()}

    def page(self, student):
        return (self.out / "students" / f"{student}.html").read_text(encoding="utf-8")
