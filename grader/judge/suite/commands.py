"""Reads the command that a test gives to subprocess or pexpect."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from grader.errors import CheckError
from grader.files.text import decode
from grader.remote.processes import Command
from grader.remote.session import Session

_PYTHON = re.compile(r"(?i)(python[\d.]*|py)(\.exe)?")
_OPTIONS_WITH_A_VALUE = ("-X", "-W")
_OPERATOR = re.compile(r"[|&;<>()]+")
_JUDGES_OWN = dict(os.environ)


@dataclass
class Line:
    """A command, with what a shell would have joined to it."""

    command: Command
    given: bytes | None = None
    output_file: str | None = None


def read_command(
    session: Session, args: Any, uses_shell: bool, cwd: Any, env: Mapping[Any, Any] | None
) -> Line:
    is_one = isinstance(args, str | bytes | os.PathLike)
    words = [os.fsdecode(word) for word in ([args] if is_one else args)]
    line = _shell_line(session, words[0]) if uses_shell else Line(_command(session, words))
    if cwd is not None and not session.files.is_outside(cwd):
        line.command.folder = str(Path(cwd).absolute())
    # Student code gets only what the test has added, and none of the judge's own variables.
    line.command.environment = {
        name: value
        for name, value in (os.environ if env is None else env).items()
        if _JUDGES_OWN.get(name) != value and not name.startswith(("PYTEST", "HYPOTHESIS"))
    }
    return line


def split_words(text: str, has_operators: bool = True) -> list[str]:
    """Split a command as a shell does, though on Windows a backslash is part of a path."""
    lexer = shlex.shlex(text, posix=True, punctuation_chars=has_operators)
    lexer.whitespace_split = True
    lexer.commenters = "#" if has_operators else ""
    lexer.escape = "" if os.sep == "\\" else "\\"
    return list(lexer)


def _shell_line(session: Session, text: str) -> Line:
    merges_errors = "2>&1" in text
    words, given, output_file = split_words(re.sub(r"2>&1|2> ?/dev/null", "", text)), None, None
    if "|" in words:
        given = _output_of(words[: words.index("|")], text)
        words = words[words.index("|") + 1 :]
    while len(words) > 2 and words[-2] in ("<", ">"):
        if words[-2] == "<":
            given = Path(words[-1]).read_bytes()
        else:
            output_file = words[-1]
        del words[-2:]
    if any(map(_OPERATOR.fullmatch, words)):
        raise _refusal(text)
    command = _command(session, words)
    command.merges_errors = merges_errors
    return Line(command, given, output_file)


def _output_of(words: list[str], line: str) -> bytes:
    """Return what the first half of a pipe prints."""
    match words:
        case ["cat", *files]:
            return b"".join(Path(file).read_bytes() for file in files)
        case ["echo", "-e", *rest] | ["echo", *rest]:
            return " ".join(rest).replace("\\n", "\n").encode() + b"\n"
        case ["printf", text]:
            return text.replace("\\n", "\n").encode()
    raise _refusal(line)


def _command(session: Session, words: list[str]) -> Command:
    rest = words[2:] if words[:1] == ["timeout"] else words[:]
    if rest and _PYTHON.fullmatch(PurePath(rest[0]).name):
        rest.pop(0)
        while rest and rest[0].startswith("-") and rest[0] not in ("-m", "-c"):
            del rest[: 2 if rest[0] in _OPTIONS_WITH_A_VALUE else 1]
    requirements, lender = session.project.requirements, session.files.lender
    known = [*requirements.scripts, *requirements.modules]
    match rest:
        case ["-c", code, *arguments]:
            command = Command("-c", code=code)
        case ["-m", module, *arguments] if module in known or f"{module}.__main__" in known:
            main = f"{module}.__main__"
            command = Command(f"{module}.py", module=main if main in known else module)
        case [path, *arguments] if script := _script(session, PurePath(path), known):
            command = script
        case _:
            raise _refusal(shlex.join(words))
    command.arguments = [lender.for_student(word) if lender else word for word in arguments]
    return command


def _script(session: Session, path: PurePath, known: list[str]) -> Command | None:
    """Return the command for a file of the student's, or else for one of the course's."""
    if path.suffix != ".py":
        return None
    name = path.name if path.is_absolute() else str(path)
    dotted = "." + ".".join(path.with_suffix("").parts)
    if fitting := [module for module in known if dotted.endswith(f".{module}")]:
        return Command(name, module=max(fitting, key=len))
    requirements = session.project.requirements
    course = {
        **(requirements.suite.files if requirements.suite else {}),
        **requirements.provided.files,
    }
    codes = [data for file, data in course.items() if PurePath(file).name == path.name]
    return Command(name, code=decode(codes[0])) if codes else None


def _refusal(line: str) -> CheckError:
    return CheckError(
        f"a test may start only Python, on a file of the student's or of the course's: not `{line}`"
    )
