"""Finds the jars that a JUnit suite needs: in provided/, or else where Debian keeps them."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError

SYSTEM_FOLDER = Path("/usr/share/java")


@dataclass(frozen=True)
class Library:
    title: str
    # A suite needs it if it imports from a package that starts with one of these.
    packages: tuple[str, ...]
    debian_package: str
    # Debian's name for each of its jars, and a class in provided/ that makes that jar needless.
    jars: Mapping[str, str]
    # What to put into provided/ instead.
    download: str

    @property
    def system_jars(self) -> list[Path]:
        """Where the system would have its jars."""
        return [SYSTEM_FOLDER / f"{name}.jar" for name in self.jars]

    @property
    def is_installed(self) -> bool:
        return all(path.is_file() for path in self.system_jars)


_STANDALONE = "junit-platform-console-standalone (1.8 or later)"
JUPITER = Library(
    "JUnit 5",
    ("org.junit.jupiter.", "org.junit.platform.", "org.opentest4j.", "org.apiguardian."),
    "junit5",
    {
        "junit-jupiter-api": "org.junit.jupiter.api.Test",
        "junit-jupiter-engine": "org.junit.jupiter.engine.JupiterTestEngine",
        "junit-platform-commons": "org.junit.platform.commons.JUnitException",
        "junit-platform-engine": "org.junit.platform.engine.TestEngine",
        "junit-platform-launcher": "org.junit.platform.launcher.Launcher",
        "opentest4j": "org.opentest4j.AssertionFailedError",
        "apiguardian-api": "org.apiguardian.api.API",
    },
    _STANDALONE,
)
_PARAMS = Library(
    "JUnit 5's parameterized tests",
    ("org.junit.jupiter.params.",),
    "junit5",
    dict.fromkeys(
        ("junit-jupiter-params", "univocity-parsers"), "org.junit.jupiter.params.ParameterizedTest"
    ),
    _STANDALONE,
)
JUNIT_4 = Library(
    "JUnit 4",
    ("org.junit.", "junit."),
    "junit4",
    {"junit4": "org.junit.Test", "hamcrest-core": "org.hamcrest.SelfDescribing"},
    "junit (4.12 or later) and hamcrest-core",
)
_HAMCREST = Library(
    "Hamcrest",
    ("org.hamcrest.",),
    "libhamcrest-java",
    {"hamcrest": "org.hamcrest.Matcher"},
    "hamcrest",
)
_ASSERTJ = Library(
    "AssertJ",
    ("org.assertj.core.",),
    "libassertj-core-java",
    dict.fromkeys(("assertj-core", "byte-buddy"), "org.assertj.core.api.Assertions"),
    "assertj-core and byte-buddy",
)
LIBRARIES = (JUNIT_4, JUPITER, _PARAMS, _HAMCREST, _ASSERTJ)
# The libraries use these themselves, so they must be on the same class path.
_DEPENDENCIES = ("com.univocity.", "net.bytebuddy.")


def library_of(name: str) -> Library | None:
    """Return the library that a class or an import belongs to."""
    return next((one for one in reversed(LIBRARIES) if name.startswith(one.packages)), None)


def libraries_for(imports: Iterable[str]) -> list[Library]:
    used = list(map(library_of, imports))
    return [one for one in LIBRARIES if one in used or (one is JUPITER and _PARAMS in used)]


class ClassPath:
    """Where the jars of some libraries come from. Raises GraderError if one is missing."""

    def __init__(self, libraries: Iterable[Library], provided: Mapping[str, bytes]) -> None:
        contents = {name: _classes_in(data) for name, data in provided.items()}
        # The names of the provided jars that hold a test library, and the system's for the rest.
        self.provided = [name for name in provided if any(map(_is_for_tests, contents[name]))]
        self.system: list[Path] = []
        lacking = []
        for library in libraries:
            wanted = [
                path
                for path, marker in zip(library.system_jars, library.jars.values(), strict=True)
                if not any(marker in classes for classes in contents.values())
            ]
            self.system += wanted
            if not all(path.is_file() for path in wanted):
                lacking.append(library)
        if lacking:
            raise GraderError("\n".join(map(_how_to_get, lacking)))


def _is_for_tests(name: str) -> bool:
    return name.startswith(_DEPENDENCIES) or library_of(name) is not None


def _how_to_get(library: Library) -> str:
    return (
        f"The tests need {library.title}, whose jars are neither in provided/ nor in "
        f"{SYSTEM_FOLDER}. On Debian or Ubuntu: apt install {library.debian_package}. "
        f"Or put {library.download} into provided/."
    )


def _classes_in(jar: bytes) -> set[str]:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(jar)) as archive:
        return {name.removesuffix(".class").replace("/", ".") for name in archive.namelist()}
    return set()
