import json
import shutil

import pytest

from grader.audit.accepted import read_accepted
from grader.audit.mutants import mutants_of
from grader.errors import GraderError
from tests.corpus.cases import ROOT

SOURCE = """
class Counter(Base):
    def step(self, by: int = 1):
        "Count on."
        if by < 0:
            self._left = max(by, self._right)
"""


@pytest.mark.parametrize(
    "change",
    [
        "by < 0 -> by <= 0",
        "by < 0 -> not by < 0",
        "0 -> 1",
        "max(by, self._right) -> max(self._right, by)",
        "self._right -> self._left",
        "self._left = max(by, self._right) -> pass",
        "Base -> object",
        "private _left -> public",
    ],
)
def test_each_kind_of_slip_is_made(change):
    assert any(each.name.endswith(f": {change}") for each in mutants_of("a.py", SOURCE, {"_left"}))


def test_mutants_differ_in_one_place_and_keep_their_documentation():
    mutants = mutants_of("a.py", SOURCE, set())
    assert (
        len({each.name for each in mutants})
        == len({each.source for each in mutants})
        == len(mutants)
    )
    assert all('"Count on."' in each.source and each.diff().count("\n+") == 2 for each in mutants)


def test_an_acceptance_needs_its_reason(tmp_path):
    (tmp_path / "audit.yaml").write_text("- mutants: [a]\n")
    with pytest.raises(GraderError, match="line 1: each entry needs a `reason`"):
        read_accepted(tmp_path)


@pytest.mark.slow
def test_survivors_are_listed_when_a_criterions_checks_cannot_fail(grader, tmp_path):
    arguments = "audit", ROOT / "reference/jigsaw", "--files", "*piece.py", "--format", "json"
    shutil.copytree(ROOT / "grader", tmp_path / "blunt/grader")
    shutil.copy(ROOT / "rubric.yaml", tmp_path / "blunt")
    checks = tmp_path / "blunt/grader/assignments/jigsaw/test_piece.py"
    checks.write_text(checks.read_text().replace("if piece.public_fields:", "if False:"))

    done = grader(*arguments, PYTHONPATH=str(tmp_path / "blunt"))
    audit = json.loads(done.stdout)
    assert done.returncode == 1
    assert [each["name"].partition(": ")[2] for each in audit["survivors"]] == [
        f"private _{side} -> public" for side in ("top", "left", "right", "bottom")
    ]
    assert "+        self.top = top" in audit["survivors"][0]["diff"]
    assert (audit["killed"], audit["accepted"], audit["unfair"]) == (audit["mutants"] - 4, 0, [])
