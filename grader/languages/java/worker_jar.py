"""Compiles the Java worker once, and keeps its jar in the user's cache."""

import tempfile
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_STORED

from grader.errors import NotGradable
from grader.files.storage import PACKAGE, cache_folder, digest, files_under, write_whole
from grader.intake.zipping import zipped
from grader.languages.java import tools
from grader.sandbox.process import clean_environment

_SOURCES = PACKAGE / "workers" / "java" / "puzzle_grader"
_OPTIONS = (
    *("-proc:none", "-XDstringConcat=inline", "-encoding", "UTF-8"),
    *("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"),
    *("-J-Xms128m", "-J-Xmn64m", "-J-XX:C1MaxInlineSize=12"),
)
# The jar ends with a zip comment, which holds the checksum of all that comes before it.
_CHECKSUM_BYTES = 64
_LONGEST_ERROR = 1000


def worker_jar(javac: str, version: int) -> bytes:
    """Return the compiled worker, from the cache if it is there and undamaged."""
    sources = files_under(_SOURCES)
    path = cache_folder() / "java" / f"{version}-{digest(sources)[:20]}.jar"
    if jar := _read_undamaged(path):
        return jar
    from filelock import FileLock

    # The cache only saves time, so a folder that cannot be locked or written is no obstacle.
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The judges of a batch start together. One compiles, and the others wait for its jar.
            held.enter_context(FileLock(path.with_name("lock"), timeout=tools.SECONDS))
        if jar := _read_undamaged(path):
            return jar
        jar = _compile(javac, list(sources))
        with suppress(OSError):
            write_whole(path, jar)
    return jar


def _read_undamaged(path: Path) -> bytes | None:
    with suppress(OSError):
        jar = path.read_bytes()
        if jar == _with_checksum(jar):
            return jar
    return None


def _with_checksum(jar: bytes) -> bytes:
    body = jar[:-_CHECKSUM_BYTES]
    return body + sha256(body).hexdigest().encode()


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
        jar = zipped(files_under(Path(classes)), bytes(_CHECKSUM_BYTES), ZIP_STORED)
        return _with_checksum(jar)
