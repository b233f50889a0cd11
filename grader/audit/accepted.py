"""The reader of audit.yaml, which lists the mutants that may survive and the reason for each."""

from pathlib import Path

from grader.rubric.entries import read_entries

FILE_NAME = "audit.yaml"


def read_accepted(solution: Path) -> set[str]:
    """Return the names of the mutants that the solution's audit.yaml accepts."""
    path = solution / FILE_NAME
    if not path.is_file():
        return set()
    names = set()
    for group in read_entries(path).items():
        parts = group.entries(("reason", "mutants"), "field")
        if len(parts) < 2:
            group.refuse("each entry needs a `reason` and its `mutants`.")
        parts["reason"].text()
        names |= {mutant.text() for mutant in parts["mutants"].items()}
    return names
