"""Writes the rubric of an assignment that was made from a suite, for its instructor to edit."""

import json
import math
import sysconfig
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from grader.course.adjustments import FINAL
from grader.judge.suite.criteria import short_names_of
from grader.languages.suites import SuiteTest
from grader.packaging.adopting.trial import Trial
from grader.packaging.new_assignment import new_seed
from grader.rubric.model import TOTAL

# A function that has run out of time once gets a tenth of the limit, which must still be enough.
_TIMES_THE_SOLUTION = 10
_LONGEST_CALL_SECONDS = 600
_USUAL_SUBMISSION_SECONDS = 300
_ABOUT_CRITERIA = """\
    # Each criterion is the test of its name. To group tests, give a criterion patterns:
    #   stack: {points: 10, tests: [TestStack, "test_push*"], credit: share}
    # A test that is `off` is not run. Give it points, and it runs even if the suite skips it.
"""
_ABOUT_THE_WORKER = """\
    # These run in the same confined process as the student's code, which could read them or
    # forge their verdicts.
"""


def rubric_text(name: str, trial: Trial, packages: Sequence[str], is_java: bool) -> str:
    seconds = min(
        max(1, math.ceil(trial.slowest_seconds * _TIMES_THE_SOLUTION)), _LONGEST_CALL_SECONDS
    )
    lines = [
        f"seed: {new_seed()}\n",
        f'python: "{sysconfig.get_python_version()}"\n\n',
        f"limits:\n  # Ten times what the solution needs.\n  cpu_seconds: {seconds}\n",
        f"  submission_seconds: {_USUAL_SUBMISSION_SECONDS + seconds * len(trial.tests)}\n\n",
        f"assignments:\n  {json.dumps(name) if name.isdigit() else name}:\n",
    ]
    if packages:
        lines.append(f"    packages: [{', '.join(packages)}]\n")
    if is_java:
        lines += [_ABOUT_THE_WORKER, '    in_worker: ["*"]\n']
    elif trial.in_worker:
        lines += [_ABOUT_THE_WORKER, "    in_worker:\n"]
        names = [test.name for test in trial.tests if test.name in trial.in_worker]
        lines += [f"      - {json.dumps(name, ensure_ascii=False)}\n" for name in names]
    lines += [_ABOUT_CRITERIA, "    criteria:\n"]
    has_weights = any(test.weight for test in trial.tests if test.name not in trial.skipped)
    for test, criterion in zip(trial.tests, criterion_names(trial.tests), strict=True):
        lines.append(f"      {criterion}: {_settings(test, criterion, trial, has_weights)}\n")
    return "".join(lines)


def criterion_names(tests: Sequence[SuiteTest]) -> list[str]:
    """Name each test's criterion by as few parts of its name as tell all the tests apart."""
    options = [short_names_of(test.name) for test in tests]
    uses = Counter(name for own in options for name in own)
    for depth in range(max(map(len, options))):
        names = [own[min(depth, len(own) - 1)] for own in options]
        if all(uses[name] == 1 and name not in (TOTAL, FINAL) for name in names):
            return names
    # Two tests differ only in the case of their letters.
    return [name if uses[name] == 1 else f"{name}-{place}" for place, name in enumerate(names, 1)]


def _settings(test: SuiteTest, criterion: str, trial: Trial, has_weights: bool) -> str:
    points = f"{test.weight or Decimal(0):f}" if has_weights else "1"
    settings = {"points": "off" if test.name in trial.skipped else points}
    if test.is_hidden:
        settings["hidden"] = "true"
    if test.has_cases:
        settings["credit"] = "share"
    if criterion not in short_names_of(test.name):
        settings["tests"] = json.dumps(test.name, ensure_ascii=False)
    if test.name in trial.unloaded and test.rule:
        settings["rule"] = json.dumps(test.rule, ensure_ascii=False)
    text = settings["points"]
    if len(settings) > 1:
        text = "{" + ", ".join(f"{name}: {value}" for name, value in settings.items()) + "}"
    if test.name in trial.skipped:
        worth = f", worth {points}" if has_weights else ""
        text += f"  # skipped{worth}: {' '.join(trial.skipped[test.name].split())}"
    return text
