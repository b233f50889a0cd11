"""Grades a table of snippets, each against one rule."""

from textwrap import dedent
from typing import NamedTuple

from tests.own import as_checks, by_id, grade_all, write_assignment

# Ends the line that a failure must point at.
MARK = "HERE"


class Case(NamedTuple):
    name: str
    rule: str
    files: dict[str, str]
    # By default a snippet fails if it has a mark, and otherwise passes.
    status: str | None

    def expected(self):
        places = [
            (path, number)
            for path, text in self.files.items()
            for number, line in enumerate(dedent(text).lstrip("\n").split("\n"), start=1)
            if line.endswith(MARK)
        ]
        return self.status or ("failed" if places else "passed"), *places


def grade_table(folder, declared, imports, rules, cases, more=None):
    """Return the criterion that each case is about, by the case's name."""
    write_assignment(folder, declared, f"{imports}\n{as_checks(rules)}", more)
    results = grade_all(folder, *(case.files for case in cases))
    assert len({case.name for case in cases}) == len(cases)
    return {case.name: by_id(one)[case.rule] for case, one in zip(cases, results, strict=True)}


def verdict(criterion, case):
    """Return the status, and the place if the case has marked one."""
    place = criterion.location and (criterion.location.file, criterion.location.line)
    return (criterion.status, place)[: len(case.expected())]
