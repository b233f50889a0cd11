"""Lays a suite's data files out, under each name by which a test may look for them."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.languages.java.junit.reading import LoadedSuite
from grader.languages.suites import is_private

_CODE = (".java", ".py", ".class", ".jar")


def data_files(suite: LoadedSuite, with_private: bool) -> dict[str, bytes]:
    paths = [path for path in suite.files if with_private or not is_private(Path(path))]
    strings = {
        text for path in paths if path in suite.surveys for text in suite.surveys[path].strings
    }
    data = [path for path in paths if not path.endswith(_CODE)]
    # The private file wins where two have one name.
    data.sort(key=lambda path: is_private(Path(path)))
    files = {name: suite.files[path] for path in data for name in _names(path, strings)}
    return files | {path: suite.files[path] for path in data}


def _names(path: str, strings: set[str]) -> Iterator[str]:
    parts = [part for part in path.split("/") if part.lower() != "private"]
    inside = parts[1:] or parts
    yield from ("/".join(parts), "/".join(inside))
    roots = [place for place, part in enumerate(parts[:-1]) if part in ("resources", "java")]
    if roots:
        inside = parts[roots[0] + 1 :]
        yield "/".join(inside)
        yield "/".join(["src", "test", *parts[roots[0] :]])
    for text in strings:
        written = PurePosixPath(text)
        stays_inside = not written.is_absolute() and ".." not in written.parts
        if stays_inside and list(written.parts[-len(inside) :]) == inside and " " not in text:
            yield str(written)
