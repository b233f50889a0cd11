"""Making an assignment from a small suite, and grading some submissions with it."""

from grader.files.storage import write_tree
from grader.packaging.adopting.folder import adopt
from tests.own import by_id, encoded, grade_all


def adopted(top, tests, solution, runs_skipped=False):
    write_tree(top / "tests", encoded(tests))
    write_tree(top / "solution", encoded(solution))
    return adopt(top / "lab3", top / "tests", top / "solution", None, runs_skipped)


def graded(top, submissions):
    return dict(zip(submissions, grade_all(top / "lab3", *submissions.values()), strict=True))


def lost(result):
    return {name: found for name, found in by_id(result).items() if found.status != "passed"}


def last_parts(names):
    return sorted(name.rpartition(".")[2] for name in names)
