import json
import re
from decimal import Decimal

import pytest

from grader.catalog import find, rubric_in_force, template_of
from grader.errors import GraderError
from grader.packaging.handout import with_rubric
from tests.corpus import jigsaw, topspin_classes
from tests.corpus.cases import ROOT

BUILT_IN = (ROOT / "rubric.yaml").read_text("utf-8")


def edited(tmp_path, old, new):
    assert old in BUILT_IN
    path = tmp_path / "mine.yaml"
    path.write_text(BUILT_IN.replace(old, new, 1), "utf-8")
    return path, BUILT_IN[: BUILT_IN.index(old)].count("\n") + 1


@pytest.mark.parametrize("assignment", ["topspin", "jigsaw"])
@pytest.mark.parametrize("language", ["python", "java"])
def test_the_handout_states_the_rubrics_points(assignment, language):
    handout = (template_of(find(assignment), language) / "HANDOUT.md").read_text("utf-8")
    rewritten = with_rubric(handout.encode(), find(assignment), rubric_in_force(), language)
    assert rewritten.decode() == handout
    rows = re.findall(rf"(?m)^\| (`{assignment}\..*?) \| (\d+)", handout)
    stated = {name: int(points) for names, points in rows for name in re.findall("`(.*?)`", names)}
    assert stated == rubric_in_force().assignments[assignment].points
    assert sum(stated.values()) == 100


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("topspin.array.spin: 7", "topspin.array.spinn: 7", "Did you mean 'topspin.array.spin'?"),
        ("topspin.array.spin: 7", "topspin.array.shift: 7", "is already given on line"),
        ("topspin.array.spin: 7", "topspin.array.spin: -7", "negative points"),
        ("topspin.array.spin: 7", "topspin.array.spin: lots", "cannot be 'lots'"),
        ("topspin.array.spin: 7", "topspin.array.spin: .nan", "cannot be '.nan'"),
        ("topspin.array.spin: 7", "topspin.array.spin: 1,000", "cannot be '1,000'"),
        ("topspin.array.spin: 7", "topspin.array.spin:", "needs one value"),
        ("topspin.array.spin: 7", "topspin.array.spin: 7: 8", "not valid YAML"),
        ("solved: either", "solved: any_rotaton", "Did you mean 'any_rotation'?"),
        ("sattolo_credit: 0.5", "sattolo_credit: 2", "Expected a number <= 1.0"),
        ("cpu_seconds: 1", "cpu_second: 1", "Did you mean 'cpu_seconds'?"),
        ("topspin.array.spin: 7", "topspin.array.spin: {hidden: true}", "needs its points"),
        ('python: "3.10"', "python: 3.1", "Give a version from 3.10 on"),
        ("seed: 1", "seed: soon", "Expected a whole number"),
        ("format: 1", "format: 2", "reads format 1"),
        ("  jigsaw:", "  jigsow:", "Did you mean 'jigsaw'?"),
    ],
)
def test_a_faulty_rubric_is_refused_with_its_line(tmp_path, old, new, cause):
    path, line = edited(tmp_path, old, new)
    with pytest.raises(GraderError) as caught:
        rubric_in_force(None, path)
    assert str(caught.value).startswith(f"{path}, line {line}: ")
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_it_reads_alike_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "mine.yaml"
    path.write_bytes(f"# Zoë's course\n{BUILT_IN}".replace("\n", "\r\n").encode(encoding))
    assert rubric_in_force(None, path) == rubric_in_force()


def test_what_is_left_out_keeps_its_built_in_value(tmp_path):
    (tmp_path / "mine.yaml").write_text("seed: 99\nlimits: {cpu_seconds: 2}")
    rubric, built_in = rubric_in_force(None, tmp_path / "mine.yaml"), rubric_in_force()
    assert (rubric.seed, rubric.limits.cpu_seconds) == (99, 2)
    assert (rubric.assignments, rubric.limits.memory_mb) == (built_in.assignments, 256)


def test_a_decimal_comma_is_a_decimal_point(tmp_path):
    path, _ = edited(tmp_path, "topspin.array.spin: 7", "topspin.array.spin: 2,5")
    points = rubric_in_force(None, path).assignments["topspin"].points
    assert points["topspin.array.spin"] == Decimal("2.5")


def test_fractions_add_up_exactly_and_a_criterion_can_be_switched_off(grader, tmp_path):
    points = "{jigsaw.piece.getters: 0.1, jigsaw.solver.find: 0.2, jigsaw.style.docs: off}"
    (tmp_path / "mine.yaml").write_text(f"assignments: {{jigsaw: {{criteria: {points}}}}}")
    jigsaw.RIGHT[0].write_to(tmp_path / "class")
    batch = grader("batch", "class", "--out", "out", "--rubric", "mine.yaml", "--unconfined")
    assert re.search(r"one_file +0\.3\b", batch.stdout)
    assert "graded,0.3,0.3,0,0.3,0.1,0.2," in (tmp_path / "out/grades.csv").read_text()
    assert '"score": 0.3,' in (tmp_path / "out/results/one_file.json").read_text()


@pytest.mark.parametrize(
    ("old", "new", "case", "lost"),
    [
        (
            "solved: either",
            "solved: starts_at_one",
            topspin_classes.RIGHT[2],
            ["array.solved", "linked.solved"],
        ),
        (
            "solved: either",
            "solved: any_rotation",
            topspin_classes.RIGHT[0],
            ["array.solved", "linked.solved"],
        ),
        ("library_shuffle: true", "library_shuffle: no", jigsaw.RIGHT[0], ["creator.shuffle"]),
        ("sattolo_credit: 0.5", "sattolo_credit: 1", jigsaw.SATTOLO, []),
    ],
)
def test_a_policy_changes_its_own_verdict_alone(grader, tmp_path, old, new, case, lost):
    path, _ = edited(tmp_path, old, new)
    done = grader("check", case.write_to(tmp_path), "--rubric", path, "--format", "json")
    criteria = json.loads(done.stdout)["criteria"]
    assert [
        criterion["id"].partition(".")[2]
        for criterion in criteria
        if criterion["status"] != "passed"
    ] == lost


@pytest.mark.parametrize(
    ("section", "line", "cause"),
    [
        ("criteria: {jigsaw.piece.display: {points: 2, bonus: 3}}", 3, "Expected true or false"),
        ("criteria: {jigsaw.piece.display: {points: 2, credit: shares}}", 3, "mean 'share'?"),
        ("criteria: {jigsaw.piece.display: {points: 2, bonus: true}}", 3, "would be out of 0"),
        ("manual:\n      art:\n        points: 2\n        credit: share", 6, "a person marks art"),
    ],
)
def test_a_faulty_bonus_or_share_is_refused_with_its_line(tmp_path, section, line, cause):
    path = tmp_path / "mine.yaml"
    path.write_text(f"assignments:\n  jigsaw:\n    {section}\n")
    with pytest.raises(GraderError, match=f"line {line}: .*{re.escape(cause)}"):
        rubric_in_force(None, path)


def test_only_a_bonus_or_a_share_in_use_changes_the_digest(tmp_path):
    def digest(settings):
        path, _ = edited(tmp_path, "array.spin: 7", f"array.spin: {{points: 7, {settings}}}")
        return rubric_in_force(None, path).digest("topspin")

    plain = rubric_in_force().digest("topspin")
    assert digest("bonus: false, credit: all") == plain
    assert len({plain, digest("bonus: true"), digest("credit: share")}) == 3
