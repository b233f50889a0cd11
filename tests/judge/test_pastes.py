"""Which code counts as pasted from the checks."""

import re
import time

import pytest

from grader import catalog
from grader.files.storage import files_under
from grader.files.text import decode
from grader.judge.pastes import ShippedCode, shipped_code
from tests.corpus.cases import ROOT
from tests.judge.disguises import DISGUISES, taken

SOLUTIONS = [*(ROOT / "tests/corpus/solutions").iterdir(), *(ROOT / "reference").iterdir()]


def checks_file(assignment, path):
    return (catalog.find(assignment).checks / path).read_text("utf-8")


def flags_on(assignment, **files):
    work = {f"{name}.py": text for name, text in files.items()}
    return shipped_code(catalog.find(assignment)).flags(work)


def python_in(folder):
    return {path: decode(data) for path, data in files_under(folder).items() if path[-3:] == ".py"}


@pytest.mark.parametrize("disguise", DISGUISES)
@pytest.mark.parametrize(
    ("assignment", "path", "names"),
    [
        ("jigsaw", "model.py", ""),
        ("jigsaw", "stand_ins.py", ""),
        ("jigsaw", "model.py", "assemble"),
        ("jigsaw", "model.py", "cut"),
        ("jigsaw", "model.py", "fits"),
        ("jigsaw", "stand_ins.py", "CreatorStandIn SolverStandIn"),
        ("topspin", "model.py", ""),
        ("topspin", "model.py", "after Ring"),
    ],
)
def test_a_paste_is_flagged_however_it_is_disguised(assignment, path, names, disguise):
    text = checks_file(assignment, path)
    (flag,) = flags_on(assignment, mine=disguise(taken(text, *names.split()) if names else text))
    assert f"checks/{path}: see mine.py line" in flag


def test_the_flag_gives_the_lines_of_the_paste():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    own = 'def greet():\n    """Two\n    lines."""\n    print("Hello", \\\n  1)\n'
    # The signature and the docstring come first.
    first, last = own.count("\n") + 3, (own + fits).count("\n")
    assert flags_on("jigsaw", checker=own + fits + own) == [
        "It shares a long run of code with the starter's checks/model.py: "
        f"see checker.py lines {first}-{last}."
    ]


def test_pieces_add_up_across_files_but_one_piece_repeated_does_not():
    model = checks_file("topspin", "model.py")
    moves, ring = taken(model, "after"), taken(model, "Ring")
    assert flags_on("topspin", array=ring, linked=ring, third=ring) == []
    (flag,) = flags_on("topspin", moves=moves, ring=ring)
    assert "moves.py lines" in flag and "ring.py lines" in flag


def test_each_file_that_was_pasted_from_is_named_the_most_used_first():
    draw = taken(checks_file("topspin", "boards.py"), "draw")
    flags = flags_on("topspin", mine=draw + checks_file("topspin", "model.py"))
    assert [re.findall(r"checks/(\S+):", flag) for flag in flags] == [["model.py"], ["boards.py"]]


def test_a_function_that_became_a_method_and_reads_getters_is_flagged():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    method = re.sub(r"piece\.(\w+)", r"piece.get_\1()", fits).replace("fits(", "check(self, ")
    assert len(flags_on("jigsaw", mine="class Checker:\n " + method.replace("\n", "\n "))) == 1


def test_a_bracket_left_open_does_not_hide_what_follows():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    assert len(flags_on("jigsaw", mine=f"x = [(1,\n{fits}")) == 1


@pytest.mark.parametrize("folder", SOLUTIONS, ids=lambda folder: folder.name)
def test_a_right_solution_shares_no_run(folder):
    assignment = catalog.find(re.split("[_-]", folder.name)[0])
    assert shipped_code(assignment).overlaps(python_in(folder)) == {}


@pytest.mark.parametrize("folder", ["docs/tutorial", "grader/data/skeleton"])
def test_work_that_is_the_same_as_a_tiny_model_is_not_flagged(folder):
    checks = python_in(ROOT / folder / "checks")
    assert ShippedCode(checks, {}).flags({"mine.py": checks["__init__.py"]}) == []


def test_the_same_shape_with_one_variable_throughout_is_no_paste():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    assert flags_on("jigsaw", mine=re.sub(r"\b(lines?|starts?|ends?|piece|row)\b", "x", fits)) == []


@pytest.mark.parametrize("row", ["{0}", "'{0}': {0}", "({0}, 'x')", "[{0}, -{0}]"])
def test_a_table_from_the_handout_is_no_paste(row):
    table = "TABLE = {" + ", ".join(map(row.format, range(200))) + "}\n"
    assert ShippedCode({"model.py": table}, {}).flags({"mine.py": table}) == []


def test_the_part_of_a_function_that_the_template_gives_does_not_count():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    begun = fits[: fits.index("    for line in")] + "    raise NotImplementedError\n"
    assert ShippedCode({"model.py": fits}, {}).flags({"mine.py": fits}) != []
    assert ShippedCode({"model.py": fits}, {"mine.py": begun}).flags({"mine.py": fits}) == []


def test_a_flag_stays_short():
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    (flag,) = flags_on("jigsaw", **{f"copy{number}": fits for number in range(30)})
    assert flag.endswith(" and 22 more.")


@pytest.mark.parametrize("junk", ["(", "a.", "'", '"""\\', "x:", "def ", "\\\n", "1:", "a=b[c]\n"])
def test_junk_neither_hides_a_paste_nor_takes_long(junk):
    fits = taken(checks_file("jigsaw", "model.py"), "fits")
    started = time.process_time()
    assert len(flags_on("jigsaw", junk=junk * (100_000 // len(junk)), mine=fits)) == 1
    assert time.process_time() - started < 2
