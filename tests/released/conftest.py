"""The released grader, taken from this repository's history and run beside today's."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.corpus.cases import ROOT

COMMIT = "7ee49517cbd37edb0d988ce765ef0dbd6990cfbc"


@dataclass(frozen=True)
class Version:
    """A source tree, whose grader runs with the libraries that are installed here."""

    root: Path

    def python(self, *arguments, cwd, statuses=(0,)):
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, "PYTHONPATH": str(self.root), "COLUMNS": "200"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=280,
        )
        assert done.returncode in statuses, done.stdout + done.stderr
        return done

    def grader(self, *arguments, cwd, statuses=(0,)):
        return self.python("-m", "grader", *arguments, cwd=cwd, statuses=statuses)


@pytest.fixture(scope="session")
def today():
    return Version(ROOT)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    command = ["git", "archive", "--format=zip", COMMIT]
    done = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True)
    if not done or done.returncode:
        assert not os.environ.get("CI"), "CI must have git, and a clone with its whole history"
        pytest.skip(f"this needs git, and a clone whose history has the release, {COMMIT[:7]}")
    root = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(root)
    version = Version(root)
    found = version.python("-c", "import grader; print(grader.__file__)", cwd=root.parent)
    assert Path(found.stdout.strip()).is_relative_to(root)
    return version
