import json
import shutil

import pytest

from grader.audit.accepted import read_accepted
from grader.audit.mutants import mutants_of
from grader.audit.pairs import pairs_of
from grader.errors import GraderError
from tests.corpus.cases import ROOT
from tests.own import write_assignment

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
    checks.write_text(checks.read_text().replace("piece.public_fields", "[]"))

    done = grader(*arguments, PYTHONPATH=str(tmp_path / "blunt"))
    audit = json.loads(done.stdout)
    assert done.returncode == 1
    assert [each["name"].partition(": ")[2] for each in audit["survivors"]] == [
        f"private _{side} -> public" for side in ("top", "left", "right", "bottom")
    ]
    assert "+        self.top = top" in audit["survivors"][0]["diff"]
    assert (audit["killed"], audit["accepted"], audit["unfair"]) == (audit["mutants"] - 4, 0, [])


def test_two_faults_are_paired_only_if_they_lie_apart_and_cost_different_criteria():
    source = "def one():\n    return 1 + 1\n\n\ndef two():\n    return 2 * 2\n"
    mutants = mutants_of("a.py", source, set())
    losses = {mutant: frozenset([mutant.scope]) for mutant in mutants}
    (pair,) = pairs_of(losses, count=5, seed=1)
    assert pair.lost == {"one", "two"}
    assert "1 + 1" not in pair.sources["a.py"]
    assert "2 * 2" not in pair.sources["a.py"]
    in_one = [mutant for mutant in mutants if mutant.scope == "one"]
    assert not pairs_of({mutant: frozenset([mutant.name]) for mutant in in_one}, count=5, seed=1)


@pytest.mark.slow
def test_a_pair_is_reported_if_one_fault_hides_the_other(grader, tmp_path):
    declared = 'from grader.api import Assignment\nASSIGNMENT = Assignment(modules=("lab",))\n'
    checks = """
        import lab
        from grader.api import criterion, has_lost

        @criterion("one")
        def test_one():
            assert lab.one() == 1

        @criterion("two")
        def test_two():
            assert has_lost("one") or lab.two() == 2
        """
    solution = {"reference/lab.py": "def one():\n    return 1\n\n\ndef two():\n    return 2\n"}
    write_assignment(tmp_path / "own", declared, checks, solution)
    done = grader("audit", "own/reference", "--assignment", "own")
    assert done.returncode == 1
    assert "Together they no longer cost two." in done.stdout

    name = done.stdout.partition("Wrong pair: ")[2].partition("\n")[0]
    accepted = f"- reason: The second needs the first.\n  mutants: [{json.dumps(name)}]\n"
    (tmp_path / "own/reference/audit.yaml").write_text(accepted)
    assert grader("audit", "own/reference", "--assignment", "own").returncode == 0


def audit_of_one(grader, folder, solution):
    declared = 'from grader.api import Assignment\nASSIGNMENT = Assignment(modules=("lab",))\n'
    checks = """
        import lab
        from grader.api import criterion

        @criterion("one")
        def test_one():
            assert lab.one() == 1
        """
    write_assignment(folder / "own", declared, checks, solution)
    return grader("audit", "own/reference", "--assignment", "own", "--jobs", "1")


@pytest.mark.slow
def test_rewrites_keep_the_files_that_the_solution_opens(grader, tmp_path):
    solution = {
        "reference/lab.py": """
            from pathlib import Path

            def one():
                return int(Path(__file__).with_name("one.txt").read_text())
            """,
        "reference/one.txt": "1",
    }
    done = audit_of_one(grader, tmp_path, solution)
    assert (done.returncode, "Unfair" in done.stdout) == (0, False), done.stdout


@pytest.mark.slow
def test_a_notebook_is_refused_by_name(grader, tmp_path):
    cells = [{"cell_type": "code", "source": ["def one(): return 1"]}]
    done = audit_of_one(grader, tmp_path, {"reference/lab.ipynb": json.dumps({"cells": cells})})
    assert done.returncode == 2
    assert "cannot mutate the notebook lab.ipynb" in done.stderr
