"""An example prints an argument after a call only if that shows something."""

from tests.own import as_checks, by_id, grade_all, write_assignment

DECLARED = """
    from grader.api import *
    class Lists(Required, kind="module"):
        @staticmethod
        def move(source: list[int], target: list[int]) -> None: ...
    ASSIGNMENT = Assignment(modules=("lab",), classes=(Lists,))
"""
LAB = """
    kept = []
    def keep(items): kept.append(items)
    def count(items): kept[0].append(0); return 0
    def move(source, target): target.append(0)
    def mark(seen, grid): grid[0].append(0)
    def divide(items): return 1 / 0
"""
MOVED = "items = [2]\nlab.move([1], items)\nprint(items)"
CASES = {
    "earlier": (
        "a = [1]\nlab.keep(a)\nassert lab.count([7]) == 1",
        "lab.keep([1])\nprint(lab.count([7]))",
    ),
    "second": ("b = [2]\nlab.move([1], b)\nassert b == [2, 1]", MOVED),
    "declared": ("b = [2]\nLists.move([1], b)\nassert b == [2, 1]", MOVED),
    "nested": (
        "b = [[2]]\nlab.mark({8, 0}, b)\nassert b == [[2, 1]]",
        "items = [\n    [2],\n]\nlab.mark({0, 8}, items)\nprint(items)",
    ),
    "raises": ("lab.divide([1])", "lab.divide([1])"),
    "should_change": (
        "a = [2, 1]\nlab.keep(a)\nassert a == [1, 2]",
        "items = [2, 1]\nlab.keep(items)\nprint(items)",
    ),
}


def test_only_an_argument_that_changed_or_should_have_is_printed(tmp_path):
    checks = as_checks({name: body for name, (body, _) in CASES.items()})
    imports = "import lab\nfrom grader.api import *\nfrom . import Lists\n"
    write_assignment(tmp_path, DECLARED, imports + checks)
    (result,) = grade_all(tmp_path, {"lab.py": LAB})
    examples = {name: found.evidence.example for name, found in by_id(result).items()}
    assert examples == {name: f"import lab\n{lines}" for name, (_, lines) in CASES.items()}
