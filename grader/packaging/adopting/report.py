"""Tells the instructor what `grader new` has made of their suite."""

from collections.abc import Iterator, Mapping

from grader.files.text import counted
from grader.packaging.adopting.folder import Adopted


def lines_about(adopted: Adopted) -> Iterator[str]:
    trial = adopted.trial
    passing = [test for test in trial.tests if test.name not in trial.skipped]
    yield f"The solution passes {counted(len(passing), 'test')}."
    yield f"Students write: {', '.join(adopted.template)}"
    if adopted.parts.provided:
        yield f"Every submission is given: {', '.join(adopted.parts.provided)}"
    if adopted.packages:
        yield f"Student code may import: {', '.join(adopted.packages)}"
    if adopted.parts.language == "java":
        yield "The tests run in the same confined JVM as the student's code."
    yield from _listed(
        "These run in the same confined process as the student's code, and not in the judge:",
        trial.in_worker,
    )
    yield from _listed("These are skipped, and are `off` in the rubric:", trial.skipped)
    if any(test.is_hidden for test in passing):
        yield "\nA starter holds the hidden tests too, unless you move them to checks/private/."


def _listed(heading: str, reasons: Mapping[str, str]) -> Iterator[str]:
    if reasons:
        yield f"\n{heading}"
        yield from (f"  {name}: {' '.join(reason.split())}" for name, reason in reasons.items())
