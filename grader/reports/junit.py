"""Formats a result as JUnit XML that GitLab can read, with a test case per criterion."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.reports.feedback import causes_first, plain_feedback
from grader.result.model import CriterionResult, Result


def to_junit(result: Result) -> str:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=result.assignment or "grader")
    if result.reason:
        case = SubElement(suite, "testcase", classname="grader", name="graded")
        SubElement(case, "error", message="Not graded").text = result.reason
    for criterion in causes_first(result.criteria):
        group, _, name = criterion.id.rpartition(".")
        case = SubElement(suite, "testcase", classname=group, name=name)
        if criterion.location:
            case.set("file", criterion.location.file)
        if criterion.status != "passed":
            tag, message = _verdict(criterion)
            SubElement(case, tag, message=message).text = plain_feedback(criterion)
    suite.set("tests", str(len(suite)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    written: bytes = tostring(root, "us-ascii", xml_declaration=True)
    return written.decode() + "\n"


def _verdict(criterion: CriterionResult) -> tuple[str, str]:
    """Return the tag and the message for a criterion that has not passed."""
    points = f"{criterion.score} of {criterion.max_score}"
    if criterion.bonus and criterion.score is not None:
        return "skipped", f"{points} bonus points"
    if criterion.status == "review":
        return "skipped", "Waits for a person"
    return "failure", f"{points} points"


def render(result: Result, submission: Path) -> str:
    return to_junit(result)
