"""Documentation and layout of the files that are graded."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from grader.contract.notebooks import is_notebook
from grader.contract.problems import Location
from grader.languages.facts import Definition, LayoutFault
from grader.languages.python.files import PythonFiles

_LONGEST_LINE = 100
# Indentation, blanks, blank lines, one import or statement a line, line length, and tabs.
# The other codes are about meaning (== None, a bare except) or cannot be seen (trailing blanks).
_LAYOUT = re.compile(r"E[1235]\d\d|E401|E70\d|W191")
# pycodestyle skips a check only if it is told to ignore every code that the check can report.
_NOT_LAYOUT = ["E402", "E71", "E72", "E73", "E74", "W2", "W3", "W5", "W6"]
_SAME_KIND = {"E101": "W191"}
# PEP 8 asks for a[i + 1 : j], and formatters write it so, but pycodestyle reports it.
_BLANK_BEFORE_COLON = "E203 whitespace before ':'"
_SPACED_SLICE = re.compile(r"\[[^{]{0,200} :[ \]]")


def definitions(files: PythonFiles, unavailable: Collection[str]) -> Iterator[Definition]:
    for path in _judged_files(files):
        survey = files.surveys[path]
        for owner in survey.classes:
            if owner.name in unavailable and files.chooser.is_stub(owner):
                continue
            name = "(the file itself)" if owner.is_module else owner.name
            yield Definition(name, Location(path, owner.line), owner.documented)
            for method in owner.methods:
                name = method.name if owner.is_module else f"{owner.name}.{method.name}"
                yield Definition(name, Location(path, method.line), method.documented)
        if path in files.modules.values() and not any(owner.is_module for owner in survey.classes):
            for function in survey.functions:
                yield Definition(function.name, Location(path, function.line), function.documented)


def layout_faults(files: PythonFiles) -> Iterator[LayoutFault]:
    import pycodestyle

    options = _options()
    for path in _judged_files(files):
        found: list[tuple[int, str]] = []
        report = pycodestyle.BaseReport(options)
        report.error = lambda line, _column, text, _check, found=found: found.append((line, text))
        lines = [line.rstrip() + "\n" for line in files.sources[path].rstrip().split("\n")]
        pycodestyle.Checker(path, lines, options, report).check_all()
        for line, text in sorted(found):
            code = text[:4]
            is_slice = text == _BLANK_BEFORE_COLON and _SPACED_SLICE.search(lines[line - 1])
            # The blank lines between a notebook's cells are not the student's.
            if code.startswith("E30") and is_notebook(path):
                continue
            if _LAYOUT.fullmatch(code) and not options.ignore_code(code) and not is_slice:
                yield LayoutFault(_SAME_KIND.get(code, code), text, Location(path, line))


@cache
def _options() -> Any:
    import pycodestyle

    # Given as arguments, these also keep pycodestyle from reading anybody's configuration file.
    ignored = [*pycodestyle.DEFAULT_IGNORE.split(","), *_NOT_LAYOUT]
    return pycodestyle.StyleGuide(max_line_length=_LONGEST_LINE, ignore=ignored).options


def _judged_files(files: PythonFiles) -> list[str]:
    written = [path for path, owner in files.classes.values() if not files.chooser.is_stub(owner)]
    own = {*written, *files.modules.values()}.difference(files.chooser.origins.provided)
    return sorted(path for path in own if not files.surveys[path].error)
