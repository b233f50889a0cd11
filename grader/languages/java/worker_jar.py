"""Compiles the Java worker once, and keeps its jar in the user's cache."""

import tempfile
from pathlib import Path
from zipfile import ZIP_STORED

from grader.errors import NotGradable
from grader.files.cache import cache_folder, made_once
from grader.files.storage import PACKAGE, digest, files_under
from grader.intake.zipping import zipped
from grader.languages.java import tools
from grader.sandbox.process import clean_environment

_SOURCES = PACKAGE / "workers" / "java" / "puzzle_grader"
_OPTIONS = (
    *("-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"),
    *("-J-Xms128m", "-J-Xmn64m", "-J-XX:C1MaxInlineSize=12"),
)
_LONGEST_ERROR = 1000


def worker_jar(javac: str, version: int) -> bytes:
    """Return the compiled worker, from the cache if it is there and undamaged."""
    sources = files_under(_SOURCES)
    path = cache_folder() / "java" / f"{version}-{digest(sources)[:20]}.jar"
    return made_once(path, lambda: _compile(javac, list(sources)))


def _compile(javac: str, sources: list[str]) -> bytes:
    with tempfile.TemporaryDirectory() as classes:
        command = [javac, *_OPTIONS, "-d", classes, *sources]
        status, printed = tools.run_tool(command, _SOURCES, clean_environment(seed=0))
        if status:
            raise NotGradable(
                f"{javac} could not compile the grader's own Java code, and ended with status "
                f"{status}. {printed.strip()[:_LONGEST_ERROR]}".rstrip()
            )
        # Every worker reads the jar, so it is not compressed.
        return zipped(files_under(Path(classes)), compression=ZIP_STORED)
