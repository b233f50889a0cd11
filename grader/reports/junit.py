"""Formats a result as JUnit XML that GitLab can read, with a test case per criterion."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.reports.feedback import causes_first, plain_feedback
from grader.result.model import Result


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
        if criterion.bonus and criterion.status != "passed" and criterion.score is not None:
            points = f"{criterion.score} of {criterion.max_score} bonus points"
            SubElement(case, "skipped", message=points).text = plain_feedback(criterion)
        elif criterion.status == "review":
            SubElement(case, "skipped", message="Waits for a person").text = plain_feedback(
                criterion
            )
        elif criterion.status != "passed":
            points = f"{criterion.score} of {criterion.max_score} points"
            SubElement(case, "failure", message=points).text = plain_feedback(criterion)
    suite.set("tests", str(len(suite)))
    for attribute, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    written: bytes = tostring(root, "us-ascii", xml_declaration=True)
    return written.decode() + "\n"


def render(result: Result, submission: Path) -> str:
    return to_junit(result)
