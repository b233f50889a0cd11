"""Finds a JDK, and says how to start its JVM in a sandbox."""

import io
import os
import re
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path

from grader.errors import NotGradable
from grader.files.storage import MB
from grader.files.text import printable
from grader.intake.zipping import zipped
from grader.languages.java.junit_jars import LIBRARIES
from grader.languages.java.tools import run_tool
from grader.languages.java.worker_jar import worker_jar
from grader.sandbox.process import Runtime, path_locale
from grader.sandbox.sandbox import Sandbox

OLDEST = 17
_HOW_TO_INSTALL = (
    f"Install a JDK, version {OLDEST} or later (on Debian or Ubuntu: apt install "
    "default-jdk-headless), and put it on the path or in JAVA_HOME."
)
# Without its locale, a JVM cannot open a path that is not ASCII.
_LOCALES = Path("/usr/lib/locale")
# Bytes that mean nothing in the locale. A class path can hold no emoji and no separator either.
_NOT_TEXT = re.compile(r"[\ud800-\udfff]")
_NOT_IN_CLASS_PATH = re.compile(rf"[\ud800-\udfff\U00010000-\U0010ffff{os.pathsep}]")
_MANIFEST = "META-INF/MANIFEST.MF"
# A line that starts with a space continues the one before it.
_LINKS = re.compile(rb"(?m)^Class-Path: /.*\n(?: .*\n)*")
# What a JVM takes beside its heap.
_OVERHEAD_MB = 160
_OPTIONS = (
    # Quick to start, small, and without the probes of the machine that confinement would refuse.
    *("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xss4m"),
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:-UseContainerSupport", "-XX:ActiveProcessorCount=1"),
    *("-XX:+DisableAttachMechanism", "-XX:+SuppressFatalErrorMessage", "-Xlog:disable", "-Xrs"),
    # Every class comes straight from javac or from the course, and is loaded many times.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    # The JDK's archive of classes is mapped where it expects to be, so nothing in it is patched.
    "-XX:ArchiveRelocationMode=0",
    # Loops are compiled early. The usual thresholds suit a JVM that runs for far longer.
    *("-XX:Tier3MinInvocationThreshold=4", "-XX:Tier3CompileThreshold=1000"),
    *("-XX:Tier3BackEdgeThreshold=3000", "-XX:Tier0BackedgeNotifyFreqLog=8"),
    # An exception keeps its frames however often it is thrown.
    "-XX:-OmitStackTraceInFastThrow",
    # Without it, the name of a temporary file takes seconds to draw, since /dev/random is closed.
    "-Djava.security.egd=file:/dev/urandom",
    *("-Dfile.encoding=UTF-8", "-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC"),
    *("-Djava.io.tmpdir=.", "-Duser.home=.", "-Dline.separator=\n", "-Djava.awt.headless=true"),
)
_TUNING = {
    # It lasts for one submission, and less inlining makes its methods quicker to compile.
    "runtime": ("-Xms24m", "-XX:C1MaxInlineSize=24", "-XX:CICompilerCount=1"),
    "compiler": (
        # It lasts for a whole batch, and makes much short-lived garbage.
        *("-Xms96m", "-Xmn48m", "-XX:MaxTenuringThreshold=1", "-XX:C1MaxInlineSize=12"),
        # Much of javac runs only a few times for each submission, but still repays compiling.
        *("-XX:Tier3InvocationThreshold=32", "-XX:Tier0InvokeNotifyFreqLog=5"),
    ),
}


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: int

    def tool(self, name: str) -> str:
        return shutil.which(name, path=self.home / "bin") or ""


@cache
def find_jdk() -> Jdk:
    """Return the JDK in JAVA_HOME, or else the one on the path."""
    stated = [Path(home) for home in [os.environ.get("JAVA_HOME")] if home]
    on_path = (_home_of(found) for name in ("javac", "java") if (found := shutil.which(name)))
    lack = "No JDK was found."
    for home in filter(None, chain(stated, on_path)):
        jdk = Jdk(home.resolve(), _version_of(home))
        if jdk.tool("javac") and jdk.tool("java") and jdk.version >= OLDEST:
            return jdk
        if jdk.tool("java"):
            lack = "The Java on this machine is a JRE, with no compiler."
        if jdk.tool("javac"):
            lack = f"The JDK on this machine is older than {OLDEST}."
    raise NotGradable(f"{lack} {_HOW_TO_INSTALL}")


class Jvm:
    """Says how to start the Java worker, or the compiler, in one sandbox."""

    def __init__(self, sandbox: Sandbox, jars: Sequence[bytes]) -> None:
        self._jdk = find_jdk()
        home = self._jdk.home
        is_open = all(path.stat().st_mode & stat.S_IXOTH for path in (home, *home.parents))
        if "user" in sandbox.layers and not is_open:
            raise NotGradable(
                f"Student code runs as nobody, who cannot read the JDK in {home}. "
                "Set JAVA_HOME to one that every user can read."
            )
        _require_usable_paths(home)
        jar = worker_jar(self._jdk.tool("javac"), self._jdk.version)
        self._jar = sandbox.share("worker.jar", jar)
        self.libraries = [
            sandbox.share(f"{place}.jar", _without_class_path(jar))
            for place, jar in enumerate(jars)
        ]
        # Debian links parts of a JDK to /etc, and conda keeps the libraries that it needs above it.
        linked = [path for part in ("lib", "conf") for path in (home / part).rglob("*")]
        paths = [home, self._jar, *filter(Path.is_symlink, linked), *home.parent.glob("lib*.so*")]
        paths += [_LOCALES, *self.libraries, *_test_jars()]
        self._readable = [str(path) for path in paths if path.exists()]

    def runtime(self, package: str, heap_mb: int, test_jars: Sequence[str] = ()) -> Runtime:
        """Return how to start the main class of a package: "runtime" or "compiler"."""
        opened = [
            f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in ("io", "lang", "util")
        ]
        command = [self._jdk.tool("java"), *_OPTIONS, *_TUNING[package], *opened, f"-Xmx{heap_mb}m"]
        if package == "runtime":
            # The JVM loads these classes itself, which is quicker than a class loader in Java.
            command.append(f"-Xbootclasspath/a:{self._jar}")
        if test_jars:
            # Most of JUnit's code runs too briefly to repay compiling it.
            command.append("-XX:CompileThresholdScaling=4")
        command.append(f"-Dpuzzle_grader.libraries={os.pathsep.join(map(str, self.libraries))}")
        class_path = os.pathsep.join([str(self._jar), *test_jars])
        command += ["-cp", class_path, f"puzzle_grader.{package}.Main"]
        return Runtime(command, [*self._readable, *test_jars], (heap_mb + _OVERHEAD_MB) * MB)


def _require_usable_paths(home: Path) -> None:
    temporary = str(Path(tempfile.gettempdir()).resolve())
    for what, path, refused, variable in (
        ("JDK", str(home), _NOT_TEXT, "JAVA_HOME"),
        ("temporary folder", temporary, _NOT_IN_CLASS_PATH, "TMPDIR"),
    ):
        if found := refused.search(path):
            raise NotGradable(
                f"Java cannot use the {what} {printable(path)}, since its path holds "
                f"{found[0]!a}. Set {variable} to another folder."
            )


def _without_class_path(jar: bytes) -> bytes:
    """Take out a manifest's links to the system's jars. javac fails on one that it may not read."""
    with zipfile.ZipFile(io.BytesIO(jar)) as archive:
        if _MANIFEST not in archive.namelist() or not _LINKS.search(archive.read(_MANIFEST)):
            return jar
        files = {name: archive.read(name) for name in archive.namelist()}
    return zipped(files | {_MANIFEST: _LINKS.sub(b"", files[_MANIFEST])})


def _test_jars() -> list[Path]:
    return [jar for library in LIBRARIES for jar in library.system_jars]


def _home_of(tool: str) -> Path | None:
    """Return a tool's JDK. On macOS and under a version manager, the tool must be asked."""
    home = Path(tool).resolve().parents[1]
    if (home / "release").is_file():
        return home
    option = "-XshowSettings:properties"
    if Path(tool).stem == "javac":
        option = f"-J{option}"
    # A version manager needs the user's variables, but LC_ALL would overrule the locale of paths.
    environment = {**os.environ, "LC_ALL": "", **path_locale()}
    with suppress(OSError):
        _, printed = run_tool([tool, option, "-version"], environment=environment)
        if found := re.search(r"java\.home = (.+)", printed):
            return Path(found[1].strip())
    return None


def _version_of(home: Path) -> int:
    with suppress(OSError):
        if found := re.search(rb'JAVA_VERSION="(\d+)', (home / "release").read_bytes()):
            return int(found[1])
    return 0
