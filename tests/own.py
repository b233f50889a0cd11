"""Writing a small assignment of one's own, and grading a submission against it."""

import re
import subprocess
import sys
from textwrap import dedent, indent

from grader import catalog
from grader.files.storage import write_tree
from grader.intake.submission import Submission
from grader.judge.grading import with_judge


def encoded(files):
    return {name: dedent(text).lstrip("\n").encode() for name, text in files.items()}


def write_assignment(folder, declared, checks, more=None, limits=""):
    """The rubric gets a point for each criterion that the checks name."""
    names = dict.fromkeys(re.findall(r'@criterion\("([\w.]+)"', checks) or ["one"])
    points = "".join(f"      {name}: 1\n" for name in names)
    files = {
        "rubric.yaml": f"assignments:\n  own:\n    criteria:\n{points}{limits}",
        "checks/__init__.py": declared,
        "checks/test_own.py": checks,
    }
    write_tree(folder, encoded(files | (more or {})))


def grade_all(folder, *solutions):
    assignment = catalog.read_folder(folder)
    submissions = [Submission("mine", encoded(files)) for files in solutions]
    return with_judge(
        assignment,
        catalog.rubric_in_force(assignment),
        lambda judge: list(map(judge.grade, submissions)),
    )


def as_checks(bodies):
    """Make a check of each body, by its criterion. A first line in brackets names fixtures."""
    checks = []
    for name, body in bodies.items():
        fixtures, body = re.match(r"(?s)(?:\(([\w, ]+)\)\n)?(.*)", dedent(body).strip()).groups("")
        checks.append(
            f'@criterion("{name}")\ndef test_{name}({fixtures}):\n{indent(body, "    ")}\n'
        )
    return "\n".join(checks)


def by_id(result):
    assert result.status == "graded", result.log or result.reason
    return {criterion.id: criterion for criterion in result.criteria}


def run_example(criterion, solution, folder, typed=""):
    """Run a failure's lines as a student would, and return all that they print."""
    assert criterion.evidence.example, criterion.message
    write_tree(folder, encoded({**solution, "example.py": criterion.evidence.example}))
    command = [sys.executable, "example.py"]
    done = subprocess.run(command, cwd=folder, input=typed, capture_output=True, text=True)
    return done.stdout + done.stderr
