"""The example with a provided file, a bonus and a private check."""

import json

import pytest

from grader.files.storage import files_under
from tests.corpus.cases import ROOT
from tests.own import by_id, grade_all

FOLDER = ROOT / "docs/rainfall"
REFERENCE = (FOLDER / "reference/rain.py").read_text()
# Each fault, as an edit, with the criterion that it costs and the score that is left.
FAULTS = [
    (' if row["mm"]', "", "read", 85),
    ("sums.get(town, 0) + mm", "mm", "totals", 95),
    ("mm > sums[best]", "mm >= sums[best]", "wettest", 95),
    ("return best", "return max(sums, key=sums.get)", "rules.no_max", 100),
    ("sorted(sums.items())", "sums.items()", "report report.unseen", 70),
    ("{mm:.1f}", "{mm}", "report.unseen", 95),
    ("return longest", "return current", "dry_spell", 100),
]


@pytest.fixture(scope="module")
def results():
    edited = [REFERENCE.replace(old, new) for old, new, _, _ in FAULTS]
    texts = [REFERENCE, (FOLDER / "template/rain.py").read_text(), *edited]
    return grade_all(FOLDER, *({"rain.py": text} for text in texts))


def test_the_reference_earns_the_bonus_and_the_template_nothing(results):
    assert [(result.score, result.max_score) for result in results[:2]] == [(105, 100), (0, 100)]


@pytest.mark.parametrize("number", range(len(FAULTS)))
def test_a_fault_costs_its_own_criterion(results, number):
    result, (_, _, lost, score) = results[2 + number], FAULTS[number]
    losses = [name for name, found in by_id(result).items() if found.status != "passed"]
    assert (losses, result.score) == (lost.split(), score)


def test_the_page_shows_the_rubric_and_the_checks_are_short():
    assert (FOLDER / "rubric.yaml").read_text() in (ROOT / "docs/course-files.md").read_text(
        "utf-8"
    )
    assert sum(data.count(b"\n") for data in files_under(FOLDER / "checks").values()) < 150


@pytest.mark.slow
def test_the_audit_is_clean(grader):
    done = grader("audit", FOLDER / "reference", "--assignment", FOLDER, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["survivors"]) == (0, [])
