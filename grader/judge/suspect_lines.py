"""Chooses the line to mark, from the lines that a failing example ran."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from grader.contract.descriptions import MethodInfo
from grader.contract.names import CONSTRUCTOR, TEXT, normalize_name
from grader.contract.problems import Frame, Location
from grader.languages.facts import ClassInfo
from grader.languages.project import Project
from grader.remote.log import Stack, Trail, Turn

# Comments, and the headings that run as a Python class is loaded.
_NOT_STATEMENTS = ("//", "/*", "*", "def ")


def line_in_program(trail: Trail, project: Project) -> Location | None:
    """Return a line of the branch that the last turn took, outside the declared classes.

    Of the lines that only this turn ran, that is the last to change a declared object or, if the
    program has ended, to use one. Otherwise it is the last of them.
    """
    methods = _functions_of(
        project, lambda method: bool(method.declared) or method.file != project.program
    )

    def own_lines(turn: Turn) -> list[Frame]:
        lines = []
        for stack in turn.stacks:
            inside = [(frame.file, frame.function) in methods for frame in stack]
            lines += stack[: inside.index(True) if any(inside) else None][-1:]
        return [line for line in lines if line.file not in project.provided]

    earlier = {line for turn in trail.turns[:-1] for line in own_lines(turn)}
    latest = own_lines(trail.turns[-1])
    new = [line for line in latest if line not in earlier]
    declared = [
        method
        for declaration in project.declarations
        for method in declaration.methods
        if method.name not in (CONSTRUCTOR, TEXT)
    ]
    wanted = [method for method in declared if method.returns_nothing or trail.has_ended]
    names = [name for method in wanted for name in method.names]
    if calling := [line for line in new if _calls_one_of(names, line, project)]:
        return _location(calling[-1])
    # A turn that goes on to a new question has run more than its own branch.
    is_branch = len(trail.turns) > 1 and new and (trail.has_ended or latest[-1] in earlier)
    return _location(new[-1]) if is_branch else None


def line_in_method(
    method: MethodInfo,
    failing: Sequence[Stack],
    passing: Iterable[Sequence[Stack]],
    project: Project,
) -> Location | None:
    """Return the first line that a method ran in the failing example and in no passing one.

    `passing` gives the stacks of each passing example, and is read only while such a line is left.
    """
    # Another declared method is no helper. It has a criterion of its own.
    others = _functions_of(project, lambda other: bool(other.declared) and other != method)
    new = [
        line
        for line in _lines_under(method, failing)
        if _is_in(method, line) or (line.file, line.function) not in others
    ]
    passed: set[Frame] = set()
    for stacks in passing:
        passed.update(frame for stack in stacks for frame in stack)
        if not (new := [line for line in new if line not in passed]):
            return None
    if not any(_is_in(method, frame) for frame in passed):
        return None
    own = [line for line in new if _is_in(method, line)]
    known = {(frame.file, frame.function) for frame in passed}
    in_new_helper = [line for line in new if (line.file, line.function) not in known]
    if in_new_helper and len(own) <= 1:
        return _location(in_new_helper[0])
    return _location((own or new)[0])


def line_like(
    pattern: re.Pattern[str], method: MethodInfo | None, stacks: Sequence[Stack], project: Project
) -> Location | None:
    """Return the first line of code that fits a pattern: under the method, or else anywhere."""
    # Another public method has a criterion of its own.
    others = _functions_of(
        project,
        lambda other: (
            not (other.declared in (None, CONSTRUCTOR) or other.private or other == method)
        ),
    )
    ran = dict.fromkeys(frame for stack in stacks for frame in stack)
    for frame in [*(_lines_under(method, stacks) if method else []), *ran]:
        if (frame.file, frame.function) not in others and frame.file not in project.provided:
            for line in _lines_at(frame, project):
                code = project.code_at(line)
                if pattern.search(code) and not code.startswith(_NOT_STATEMENTS):
                    return line
    return None


def line_calling_into(
    members: frozenset[str], frames: Sequence[Frame], project: Project
) -> Location | None:
    """Return the line by which an exception's frames enter one of these classes or methods.

    A check that leans on them has failed with their stand-ins too, so the fault is in the caller.
    """
    leant_on = [
        method
        for name, info in project.classes.items()
        if isinstance(info, ClassInfo)
        for method in info.methods
        if method.declared and members & {name, f"{name}.{method.declared}"}
    ]
    functions = _functions_of(project, leant_on.__contains__)
    inside = [(frame.file, frame.function) in functions for frame in frames]
    return _location(frames[inside.index(True) - 1]) if any(inside) and not inside[0] else None


def line_that_prints(
    method: MethodInfo, stacks: Sequence[Stack], project: Project
) -> Location | None:
    lines = _lines_under(method, stacks)
    names = ("print", "println", "printf", "write")
    return next((_location(line) for line in lines if _calls_one_of(names, line, project)), None)


def _functions_of(
    project: Project, is_wanted: Callable[[MethodInfo], bool]
) -> set[tuple[str, str]]:
    """Return the files and names that some methods of the declared classes have in a stack."""
    functions = set()
    for info in project.classes.values():
        if isinstance(info, ClassInfo):
            for method in filter(is_wanted, info.methods):
                functions.add((method.file, method.name))
                if method.declared == CONSTRUCTOR:
                    functions.add((method.file, info.name))
    return functions


def _lines_under(method: MethodInfo, stacks: Sequence[Stack]) -> list[Frame]:
    """List the lines that a method and its helpers ran, in the order of their first run."""
    lines: list[Frame] = []
    for stack in stacks:
        inside = [_is_in(method, frame) for frame in stack]
        if any(inside):
            lines += stack[inside.index(True) :]
    # A comprehension is a function of its own in some versions of Python.
    return [line for line in dict.fromkeys(lines) if not line.function.startswith("<")]


def _lines_at(frame: Frame, project: Project) -> Iterator[Location]:
    """Yield a line that ran and, if a trace sees only some lines, those indented below it."""
    yield _location(frame)
    if project.traces_every_line:
        return
    lines = project.sources.get(frame.file, "").expandtabs().split("\n")[frame.line - 1 :]
    for offset, text in enumerate(lines[1:], start=1):
        if text.strip() and _indent(text) <= _indent(lines[0]):
            return
        yield Location(frame.file, frame.line + offset)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _is_in(method: MethodInfo, frame: Frame) -> bool:
    return (frame.file, frame.function) == (method.file, method.name)


def _calls_one_of(names: Iterable[str], line: Frame, project: Project) -> bool:
    called = re.findall(r"\b(\w+)\s*\(", project.code_at(_location(line)))
    return not set(map(normalize_name, names)).isdisjoint(map(normalize_name, called))


def _location(frame: Frame) -> Location:
    return Location(frame.file, frame.line)
