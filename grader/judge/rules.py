"""The rule that students are shown for each criterion."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grader.judge.assignment import Assignment, Rule
from grader.result.scoring import MANUAL_RULE
from grader.rubric.model import AssignmentRubric

if TYPE_CHECKING:
    from grader.judge.collecting import AnyCheck


def stated_rules(
    assignment: Assignment, rubric: AssignmentRubric, checks: "Sequence[AnyCheck] | None" = None
) -> dict[str, Rule]:
    """Return each criterion's rule. The checks are collected if they are needed and not given."""
    rules = dict(assignment.rules(rubric.policies))
    rules |= {name: Rule(text) for name, text in rubric.rules.items()}
    if unstated := [name for name in rubric.checked if name not in rules]:
        if checks is None:
            from grader.judge.collecting import with_checks

            written = with_checks(assignment, rubric, _docstring_rules)
        else:
            written = _docstring_rules(checks)
        rules |= {name: Rule(written.get(name) or "See the handout.") for name in unstated}
    for name, text in rubric.manual.items():
        usual = rules[name].text if name in rules else MANUAL_RULE
        rules[name] = Rule(text or usual, MANUAL_RULE)
    return rules


def _docstring_rules(checks: "Sequence[AnyCheck]") -> Mapping[str, str]:
    """Join the first paragraphs of the docstrings of each criterion's checks."""
    paragraphs: dict[str, list[str]] = {}
    for check in checks:
        paragraph = " ".join(check.docstring.partition("\n\n")[0].split())
        paragraphs.setdefault(check.criterion, []).append(paragraph)
    return {
        name: " ".join(filter(None, dict.fromkeys(found))) for name, found in paragraphs.items()
    }
