"""Warnings of syntax and library names that the course's Python lacks."""

import ast
import pkgutil
import sys

import pytest

from grader.workers.python.newer_library import ADDED_IN, newer_library
from grader.workers.python.newer_syntax import newer_syntax
from grader.workers.python.trees import nodes_in
from tests.own import as_checks, grade_all, write_assignment

# The source, the line that is warned of, and the version that first accepts it.
NEWER = [
    ("try:\n    pass\nexcept* OSError:\n    pass\n    pass", 3, 11),
    ("x = grid[*place]", 1, 11),
    ("def f(\n    *items: *Ts): ...", 2, 11),
    ("x = 1\ntype Pair = tuple[int, int]", 2, 12),
    ("def first[T](items):\n    pass", 1, 12),
    ("class Stack[T]:\n    pass", 1, 12),
    ('x = 1\ny = f"{row["name"]}"', 2, 12),
    ("y = f'{f'{x}'}'", 1, 12),
    ('''y = f"{f'{row["a"]}'}"''', 1, 12),
    ("""y = f"{x:{row["width"]}}" """, 1, 12),
    ("""y = f"{'"'}" """, 1, 12),
    ("""y = f"{'\\n'.join(x)}" """, 1, 12),
    ("""y = f"{f'{x}\\n'}" """, 1, 12),
    ('y = f"""\n{x  # why\n}"""', 2, 12),
    ('y = f"{x +\n    1}"', 1, 12),
    ('y = f"""{x + \\\n    1}"""', 2, 12),
    ("def first[T = int](items): ...", 1, 13),
    ("try:\n    pass\nexcept OSError, ValueError:\n    pass", 3, 14),
    ('y = t"{x}"', 1, 14),
]
OLD = [
    """y = f"{row['name']}\\n{x!r:>{width}} # {{}} {'#'} {x:#x} \\"{x=}\\"" """,
    'y = f"""{row["name"]} {x +\n 1}\n{x}\n"""',
    'y = f"one \\\n{x}" f\'{x}\' "{"',
    """y = rf"\\d{x}" + f"\\N{BULLET} {x:\\t>3}" """,
    'y = (f"{x}"  # why\n     f"é{x}")',
    "try:\n    pass\nexcept (OSError, ValueError):\n    pass\nexcept ():\n    pass",
    "x = grid[(*place, 1)], grid[1, 2]\ntype = 3",
]


def found_in(source):
    return sorted(newer_syntax(nodes_in(ast.parse(source)), source))


@pytest.mark.parametrize(("source", "line", "minor"), NEWER)
def test_newer_syntax_is_found_by_each_python_that_accepts_it(source, line, minor):
    if sys.version_info < (3, minor):
        with pytest.raises(SyntaxError):
            ast.parse(source)
    else:
        assert max((one.minor, one.line) for one in found_in(source)) == (minor, line)


@pytest.mark.parametrize("source", OLD)
def test_older_syntax_is_not(source):
    assert found_in(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import os, tomllib", {(1, "`tomllib`")}),
        ("from itertools import (\n    chain,\n    batched as b)", {(3, "`itertools.batched`")}),
        ("import math as m\nm.sqrt(m.cbrt(8))", {(2, "`math.cbrt`")}),
        ("from math import *\ncbrt(8)", {(2, "`math.cbrt`")}),
        ("import os.path\nos.path.splitroot('')", {(2, "`os.path.splitroot`")}),
        ("from datetime import date\ndate.strptime", {(2, "`datetime.date.strptime`")}),
        ("raise ExceptionGroup('', [])", {(1, "`ExceptionGroup`")}),
        ("from math import *\ndef cbrt(x): ...\ncbrt(8)", set()),
        ("copy = 'a'\ncopy.replace('a', 'b')", set()),
        ("import compression\nfrom . import tomllib", set()),
        ("from typing import Self, override", set()),
    ],
)
def test_newer_library_names_are_found(source, expected):
    found = newer_library(nodes_in(ast.parse(source)), own_modules={"compression"})
    assert {(one.line, one.name) for one in found} == expected


def test_the_table_of_names_agrees_with_this_python():
    def exists(name):
        try:
            pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            return False
        return True

    wrong = [
        name for name, minor in ADDED_IN.items() if exists(name) != (sys.version_info[1] >= minor)
    ]
    assert wrong == []


def test_each_feature_past_the_rubrics_python_gets_one_note(tmp_path):
    write_assignment(
        tmp_path,
        'from grader.api import *\nASSIGNMENT = Assignment(modules=("lab",))',
        "import lab\nfrom grader.api import *\n" + as_checks({"one": "assert lab.one == 1"}),
        limits='python: "3.11"\n',
    )
    source = """
        import itertools, math
        one = 1
        def unused(x):
            math.cbrt(x), itertools.batched(x, 2)
            itertools.batched(x, 3), math.fma(x, x, x)
    """
    (result,) = grade_all(tmp_path, {"lab.py": source})
    needs = "of lab.py needs a newer Python than 3.11, which grades this course:"
    assert result.has_full_marks
    assert result.notes == (
        f"Line 4 {needs} `itertools.batched` came with 3.12.",
        f"Line 5 {needs} `math.fma` came with 3.13.",
    )
