"""The shipped READMEs and scripts, filled in for one assignment."""

from jinja2 import Environment, StrictUndefined

from grader.files.storage import files_under, shipped
from grader.judge.assignment import Assignment
from grader.packaging.packing import has_partners
from grader.packaging.wheel import wheel_name
from grader.rubric.model import Rubric


def filled_in(
    folder: str, assignment: Assignment, rubric: Rubric, **fields: object
) -> dict[str, bytes]:
    """Return the files of a shipped folder, each rendered as a Jinja template."""
    templates = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    fields |= {
        "assignment": assignment.name,
        "wheel": wheel_name(assignment),
        "packages": "".join(
            f' "{package}"' for package in rubric.assignments[assignment.name].packages
        ),
        "python": rubric.python_name,
        "has_partners": has_partners(assignment),
    }
    return {
        name: templates.from_string(data.decode()).render(fields).encode()
        for name, data in files_under(shipped(folder)).items()
    }
