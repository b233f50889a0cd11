"""Turns the way a case ended into a result, with its evidence and the student's line."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from grader.contract.descriptions import CompileError, Trap
from grader.contract.names import normalize_name
from grader.contract.problems import Frame, Location, Problem
from grader.files.text import printable
from grader.languages.java.hints import hint_for
from grader.languages.java.junit.build import ABSENT, SuiteBuild
from grader.languages.java.junit.comparisons import Steadier, read_comparison
from grader.languages.java.junit.messages import Ending
from grader.languages.java.junit.reading import CHECKS, LoadedSuite
from grader.languages.suites import CaseResult, is_private
from grader.result.model import Evidence

_NOT_FOUND = re.compile(
    r"(?s)cannot find symbol\s+symbol: +(?P<kind>\w+) (?P<name>[^\n]+)"
    r"(?:\s+location: (?:variable \w+ of type|\w+) (?P<owner>[\w.$]+))?"
)
# Assertions call these by themselves, so they say little about what went wrong.
_OBJECTS_METHODS = ("toString", "equals", "hashCode")
_MOST_STATEMENT_LINES = 12
_MOST_LINES = 60


class Explainer:
    def __init__(
        self,
        suite: LoadedSuite,
        build: SuiteBuild,
        sources: Mapping[str, str],
        locate_class: Callable[[str], Location | None],
    ) -> None:
        """`sources` are the student's own files."""
        self._suite = suite
        self._build = build
        self._sources = sources
        self._locate_class = locate_class

    def result(self, test: str, ending: Ending, traps: Sequence[Trap], folder: str) -> CaseResult:
        problem, steadier = ending.problem, Steadier(folder)

        def tidy(text: str | None) -> str | None:
            lines = printable(steadier(text or "")).split("\n")
            if len(lines) > _MOST_LINES:
                lines[_MOST_LINES:] = ["..."]
            return "\n".join(lines) or None

        if problem is None and ending.skipped is None:
            return CaseResult(test, "passed")
        if problem is None:
            return CaseResult(test, "skipped", Evidence(tidy(ending.skipped) or "No reason given."))
        if problem.kind == "missing" and 0 <= problem.status < len(self._build.faults):
            return self.blocked(test, problem.status)
        raised = ending.cause or problem
        called = self._method_called(ending)
        summary, expected, seen = _what_happened(ending, problem, called)
        frames = list(dict.fromkeys(raised.frames)) if raised.location else []
        frames = [frame for frame in frames if frame.file in self._sources]
        # A limit is reached at a different line each time, so the method stands for it.
        place = frames[-1] if frames else called
        location = Location(place.file, place.line) if place else None
        hints = ((hint_for(trap, raised), trap) for trap in traps if trap.file in self._sources)
        hint, trap = next((found for found in hints if found[0]), (None, None))
        evidence = Evidence(
            summary=tidy(f"Case {ending.label}: {summary}" if ending.label else summary) or "",
            steps=tidy(self._statement(ending.test_frames)),
            expected=tidy(expected),
            seen=tidy(seen),
            trace=tidy("\n".join(map(self._quoted, frames))),
            hint=hint,
            unwritten=raised.exception_name == "UnsupportedOperationException"
            and bool(frames)
            and "UnsupportedOperationException" in self._quoted(frames[-1]),
        )
        return CaseResult(
            test, "failed", evidence, Location(trap.file, trap.line) if trap else location
        )

    def blocked(self, test: str, number: int) -> CaseResult:
        """Explain the fault for which a test, or something that it reaches, does not compile."""
        fault = self._build.faults[number]
        text = fault.text.replace(ABSENT, "")
        if not fault.file.startswith(CHECKS):
            trace = self._quoted(Frame(fault.file, fault.line, "")) or None
            place = Location(fault.file, fault.line) if fault.file in self._sources else None
            return CaseResult(test, "blocked", Evidence(in_words(fault), trace=trace), place)
        at = Location(fault.file, fault.line)
        summary = f"The test does not compile with your code: {_one_line(text)}"
        is_unwritten, hint = False, None
        names = re.findall(r"\w+", f"{text} {self._statement([at], even_if_private=True)}")
        if found := _NOT_FOUND.match(text):
            name, owner = found["name"], (found["owner"] or "").rpartition(".")[2]
            hint = self._other_spelling(name.partition("(")[0])
            if found["kind"] != "method" and self._locate_class(name):
                summary = f"The test cannot see your class {name}. Is it in the right package?"
            elif self._locate_class(owner):
                kind = "field" if found["kind"] == "variable" else found["kind"]
                summary, is_unwritten = f"{owner} has no {kind} {_plain(name)}.", True
            elif found["kind"] != "method" and name[0].isupper():
                summary, is_unwritten, names = f"No file defines the class {name}.", True, []
        named = [
            site
            for site in self._build.sites
            if re.search(rf"\b{site.function}\(|method {site.function}\b", text)
        ]
        places = [Location(site.file, site.line) for site in named if site.file in self._sources]
        places += filter(None, map(self._locate_class, names))
        evidence = Evidence(
            printable(summary),
            steps=self._statement([at]),
            hint=hint,
            unwritten=is_unwritten and not hint,
        )
        return CaseResult(test, "blocked", evidence, next(iter(places), None))

    def _other_spelling(self, name: str) -> str | None:
        """Return a hint if the student has a class or a method whose name is nearly this one."""
        if name in self._build.names:
            return None
        for other in self._build.names:
            if normalize_name(other) == normalize_name(name):
                return printable(f"You have written {other}. The tests need the spelling {name}.")
        return None

    def _method_called(self, ending: Ending) -> Frame | None:
        """Return the student's method that the test called last before it failed."""
        if ending.problem and (frames := (ending.cause or ending.problem).frames):
            first = frames[0]
            named = [
                site
                for site in self._build.sites
                if (site.file, site.function) == (first.file, first.function)
                and site.line <= first.line
            ]
            if named:
                return max(named, key=lambda site: site.line)
        sites = self._build.sites
        entered = [sites[number] for number in ending.entered if 0 <= number < len(sites)]
        entered = [site for site in entered if site.file in self._sources and site.function]
        for frame in ending.test_frames:
            for name in reversed(re.findall(r"(\w+)(?:<[\w<>, ]*>)?\(", self._lines_up_to(frame))):
                if found := next((site for site in entered if site.function == name), None):
                    return found
        return next((site for site in entered if site.function not in _OBJECTS_METHODS), None)

    def _lines_up_to(self, frame: Location) -> str:
        """Return a method of the suite, from its start to the end of the statement at a line."""
        path = frame.file.removeprefix(CHECKS)
        if path not in self._suite.surveys:
            return ""
        starts = [
            method.line
            for owner in self._suite.surveys[path].all_classes
            for method in owner.methods
            if method.line <= frame.line <= method.last_line
        ]
        lines = self._suite.written[path].split("\n")
        start = max(starts, default=frame.line) - 1
        return "\n".join(lines[start : _statement_around(lines, frame.line).stop])

    def _statement(self, frames: Sequence[Location], even_if_private: bool = False) -> str | None:
        """Quote the test's own statement that failed. A private test is never quoted."""
        for frame in reversed(frames):
            path = frame.file.removeprefix(CHECKS)
            if path in self._suite.written and (even_if_private or not is_private(Path(path))):
                lines = self._suite.written[path].split("\n")
                quoted = lines[_statement_around(lines, frame.line)]
                code = "\n    ".join(line.strip() for line in quoted)
                return printable(f"{Path(path).name}:{frame.line}\n  {code}")
        return None

    def _quoted(self, frame: Frame) -> str:
        lines = self._sources.get(frame.file, "").split("\n")[frame.line - 1 : frame.line]
        function = f", in {frame.function}" if frame.function else ""
        quoted = (f"{frame.file}:{frame.line}{function}\n  {code.strip()}" for code in lines)
        return printable("".join(quoted)) if frame.file in self._sources else ""


def in_words(fault: CompileError) -> str:
    return printable(f"Line {fault.line} of {fault.file} does not compile: {_one_line(fault.text)}")


def _what_happened(
    ending: Ending, problem: Problem, called: Frame | None
) -> tuple[str, str | None, str | None]:
    """Return a summary, what was expected and what was seen."""
    is_verdict = "AssertionError" in problem.types or problem.text.startswith(
        "Unexpected exception"
    )
    if problem.kind == "raised" and is_verdict and not (problem.frames and not ending.expected):
        remark, expected, seen = read_comparison(problem.text, ending.expected, ending.seen)
        summary = (
            f"The test failed after calling {called.function}" if called else "The test failed"
        )
        remark = remark if not remark or remark.endswith((".", "?", "!")) else f"{remark}."
        return (f"{summary}: {remark}" if remark else f"{summary}."), expected, seen
    raised = ending.cause or problem
    if not raised.frames:
        subject = called.function if called and raised.kind == "memory" else "The test"
    elif raised.frames[0].function == "<clinit>":
        subject = "A static initialiser"
    else:
        subject = called.function if called else "The test"
    return f"{subject} {raised.in_words()}", None, None


def _statement_around(lines: list[str], line: int) -> slice:
    def ends_one(index: int) -> bool:
        code = re.sub(r"\s*//[^\"]*$", "", lines[index]).strip()
        return not code or code.endswith((";", "{", "}", "*/")) or code.startswith("@")

    start = end = min(line, len(lines)) - 1
    while start > max(0, line - _MOST_STATEMENT_LINES) and not ends_one(start - 1):
        start -= 1
    while end < min(len(lines) - 1, start + _MOST_STATEMENT_LINES) and not ends_one(end):
        end += 1
    return slice(start, end + 1)


def _plain(text: str) -> str:
    return re.sub(r"\bjava\.(?:[a-z]+\.)+", "", text)


def _one_line(message: str) -> str:
    lines = [" ".join(line.split()) for line in _plain(message).split("\n")[:4]]
    return "; ".join(lines).replace(";;", ";").rstrip(".") + "."
