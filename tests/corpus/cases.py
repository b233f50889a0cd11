"""A case is a right solution, some edits, and the criteria that those must cost."""

import ast
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from grader.files.text import decode
from grader.intake.submission import Submission, read_submission

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Case:
    name: str
    solution: str
    edits: tuple
    loses: frozenset
    may_lose: frozenset
    # Words that the feedback must contain.
    says: str

    @property
    def assignment(self):
        return _assignment_of(self.solution)

    def submission(self):
        is_reference = "_" not in self.solution
        home = ROOT / ("reference" if is_reference else "tests/corpus/solutions")
        files = dict(read_submission(home / self.solution).files)
        files.pop("audit.yaml", None)
        for edit in self.edits:
            edit(files)
        return Submission(self.name, files)

    def write_to(self, folder):
        for name, data in self.submission().files.items():
            path = folder / self.name / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return folder / self.name


def _assignment_of(solution):
    return re.split("[_-]", solution)[0]


def case(name, solution, *edits, loses="", may_lose="", says=""):
    def criteria(names):
        return frozenset(f"{_assignment_of(solution)}.{each}" for each in names.split())

    return Case(name, solution, edits, criteria(loses), criteria(may_lose), says)


def rewriting(file, change):
    def edit(files):
        (path,) = (path for path in files if f"/{path}".endswith(f"/{file}"))
        files[path] = change(decode(files[path])).encode()

    return edit


def swap(file, old, new):
    def change(text):
        assert old in text, f"{file} has no {old!r}"
        return text.replace(old, new)

    return rewriting(file, change)


def _block(code, indent=""):
    return textwrap.indent(textwrap.dedent(code).strip("\n"), indent) + "\n"


def _in_function(file, function, code, keeps_body):
    def change(text):
        (node,) = (
            each
            for each in ast.walk(ast.parse(text))
            if getattr(each, "name", "") == function and hasattr(each, "body")
        )
        first = node.body[1 if ast.get_docstring(node) else 0]
        lines = text.splitlines(keepends=True)
        indent = lines[first.lineno - 1][: first.col_offset]
        lines[first.lineno - 1 : first.lineno - 1 if keeps_body else node.end_lineno] = [
            _block(code, indent)
        ]
        return "".join(lines)

    return rewriting(file, change)


def first_in(file, function, code):
    return _in_function(file, function, code, keeps_body=True)


def body_of(file, function, code):
    return _in_function(file, function, code, keeps_body=False)


def above(file, code):
    return rewriting(file, lambda text: _block(code) + text)


def below(file, code, indent=""):
    return rewriting(file, lambda text: text + ("\n" if indent else "\n\n") + _block(code, indent))


def add(path, code):
    return lambda files: files.update({path: _block(code).encode()})


def remove(*names):
    def edit(files):
        for name in names:
            (path,) = (path for path in files if f"/{path}".endswith(f"/{name}"))
            del files[path]

    return edit


def copy(path, to):
    return lambda files: files.update({to: files[path]})


def with_template(assignment, folder):
    def edit(files):
        template = read_submission(ROOT / "student_template" / assignment).files
        files.update({f"{folder}/{path}": data for path, data in template.items()})

    return edit
