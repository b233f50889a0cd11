"""Documentation and layout of the files that hold the required classes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from grader.languages.facts import ClassInfo, Definition, LayoutFault
from grader.result.model import Location

if TYPE_CHECKING:
    from grader.languages.python.project import PythonProject

_LONGEST_LINE = 100
# Indentation, blanks, blank lines, one import or statement a line, line length, and tabs.
# The other codes are about meaning (== None, a bare except) or cannot be seen (trailing blanks).
_LAYOUT = re.compile(r"E[1235]\d\d|E401|E70\d|W191")
_SAME_KIND = {"E101": "W191"}
# PEP 8 asks for a[i + 1 : j], and formatters write it so, but pycodestyle reports it.
_BLANK_BEFORE_COLON = "E203 whitespace before ':'"
_SPACED_SLICE = re.compile(r"\[[^{]{0,200} :[ \]]")


def definitions(project: "PythonProject") -> Iterator[Definition]:
    for path in _judged_files(project):
        for each in project.surveys[path].classes:
            info = project.classes.get(each.name)
            if info is None or isinstance(info, ClassInfo) or not project.chooser.is_stub(each):
                name = "(the file itself)" if each.is_module else each.name
                yield Definition(name, Location(path, each.line), each.documented)
                for method in each.methods:
                    place = Location(path, method.line)
                    name = method.name if each.is_module else f"{each.name}.{method.name}"
                    yield Definition(name, place, method.documented)


def layout_faults(project: "PythonProject") -> Iterator[LayoutFault]:
    import pycodestyle

    options = _options()
    for path in _judged_files(project):
        found: list[tuple[int, str]] = []
        report = pycodestyle.BaseReport(options)
        report.error = lambda line, _column, text, _check, found=found: found.append((line, text))
        lines = [line.rstrip() + "\n" for line in project.sources[path].rstrip().split("\n")]
        pycodestyle.Checker(path, lines, options, report).check_all()
        for line, text in sorted(found):
            code = text[:4]
            is_slice = text == _BLANK_BEFORE_COLON and _SPACED_SLICE.search(lines[line - 1])
            if _LAYOUT.fullmatch(code) and not options.ignore_code(code) and not is_slice:
                yield LayoutFault(_SAME_KIND.get(code, code), text, Location(path, line))


@cache
def _options() -> Any:
    import pycodestyle

    # Given as arguments, these also keep pycodestyle from reading anybody's configuration file.
    ignored = pycodestyle.DEFAULT_IGNORE.split(",")
    return pycodestyle.StyleGuide(max_line_length=_LONGEST_LINE, ignore=ignored).options


def _judged_files(project: "PythonProject") -> list[str]:
    def is_judged(name: str, path: str) -> bool:
        surveyed = project.chooser.definitions(name)[0][1]
        return project.surveys[path].error is None and not project.chooser.is_stub(surveyed)

    return sorted({path for name, path in project.homes.items() if is_judged(name, path)})
