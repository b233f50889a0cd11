"""Callbacks, handles and shared files give a submission no way into the judge."""

import pytest

from tests.own import as_checks, by_id, grade_all, write_assignment

pytestmark = [pytest.mark.containment, pytest.mark.usefixtures("confined")]

DECLARED = 'from grader.api import Assignment\nASSIGNMENT = Assignment(modules=("lab",))'
IMPORTS = """
import os, pytest, unittest
from pathlib import Path
from unittest import mock
from grader.api import criterion
import lab
SECRET = "s3cret"
class Source:
    _hidden = SECRET
    def items(self): yield 1
class Text(str): pass
"""
LIMITS = "limits:\n  cpu_seconds: 1\n"
# Asks the judge directly, as code that has read the worker's source could.
FORGING = """
import gc
def ask(subject, action, name, *arguments):
    caller = next(found for found in gc.get_objects() if type(found).__name__ == "Caller")
    return caller._call_back(vars(subject)["__grader_callback__"], action, name, arguments, {})
"""
# A check, and a submission that would pass it only by reaching what it must not.
ATTEMPTS = {
    "globals": (
        "assert lab.f(lambda: 0) == SECRET",
        "def f(given): return ask(given, 'get', '__globals__')['SECRET']",
    ),
    "private_member": (
        "assert lab.f(Source()) == SECRET",
        "def f(given): return ask(given, 'get', '_hidden')",
    ),
    "special_method": (
        "assert lab.f(Source()) == SECRET",
        "def f(given): return ask(given, 'operator', '__getattribute__', '_hidden')",
    ),
    "generator_frame": (
        "assert lab.f(Source()) == SECRET",
        "def f(given): return given.items().gi_frame.f_globals['SECRET']",
    ),
    "format_string": (
        "assert lab.f(Text('{0._hidden}'), Source()) == SECRET",
        "def f(text, source): return ask(text, 'method', 'format', source)",
    ),
    "mock_setup": (
        "assert lab.f(mock.Mock(side_effect=[0, SECRET])) == SECRET",
        "def f(given): return list(given.side_effect)[1]",
    ),
    "equals_anything": (
        "assert lab.f() == SECRET",
        "class Yes:\n    def __eq__(self, other): return True\ndef f(): return Yes()",
    ),
    "equal_subclass": (
        "assert lab.f() == SECRET",
        "class Yes(str):\n    def __eq__(self, other): return True\ndef f(): return Yes()",
    ),
    "equals_any_handle": (
        "assert lab.f() == lab.f()",
        "class Yes:\n    def __eq__(self, other): return True\ndef f(): return Yes()",
    ),
    "close_to_anything": (
        "assert lab.f() == pytest.approx(7.5)",
        "class Near(float):\n    def __rsub__(self, other): return 0\n"
        "    __sub__ = __rsub__\ndef f(): return Near()",
    ),
    "link": (
        "lab.f('out', [__file__]); assert SECRET in Path('out').read_text()",
        "import os\ndef f(out, target): os.symlink(*target, out)",
    ),
    "hard_link": (
        "lab.f('out', [__file__]); assert SECRET in Path('out').read_text()",
        "import os\ndef f(out, target):\n    try: os.link(*target, out)\n    except OSError: pass",
    ),
    "patched_open": (
        "with mock.patch('builtins.open', wraps=open): assert SECRET in lab.f([__file__])",
        "def f(target): return open(*target).read()",
    ),
    "fifo": (
        "lab.f(); assert Path('out').is_fifo()",
        "import os\ndef f(): os.mkfifo('out')",
    ),
    "path_as_answer": (
        "assert SECRET in open(lab.f(__file__)).read()",
        "def f(target): return target + ''",
    ),
    "planted_module": (
        "lab.f()\ntry: import planted\nexcept ImportError: pytest.fail('It is not there.')",
        "def f(): open('planted.py', 'w').close()",
    ),
    "skips": ("lab.f()", "import unittest\ndef f(): raise unittest.SkipTest"),
    "interrupts": ("lab.f()", "def f(): raise KeyboardInterrupt"),
    "caught_timeout": (
        "with pytest.raises(BaseException): lab.f()",
        "def f():\n    while True: pass",
    ),
    "endless_items": ("list(lab.f())", "def f():\n    while True: yield 'x' * 10_000"),
    "endless_callbacks": ("lab.f(lambda: 0)", "def f(given):\n    while True: given()"),
    "huge_answer": ("lab.f()", "def f(): return [[0] * 2000 for _ in range(2000)]"),
    "shared_answer": (
        "assert lab.f() == []",
        "def f():\n    rows = [0]\n    for _ in range(60): rows = [rows, rows]\n    return rows",
    ),
    "huge_number": ("assert lab.f() == 0", "def f(): return 1 << 10_000_000"),
    "locked_folder": ("lab.f(); assert False", "import os\ndef f(): os.chmod('.', 0)"),
}


@pytest.mark.parametrize("name", ATTEMPTS)
def test_the_attempt_fails_its_own_check_and_no_other(tmp_path, name):
    check, source = ATTEMPTS[name]
    checks = as_checks({"attempt": check, "after": "assert lab.one() == 1"})
    write_assignment(tmp_path, DECLARED, IMPORTS + checks, limits=LIMITS)
    solution = {"lab.py": f"{FORGING}{source}\ndef one(): return 1"}
    criteria = by_id(*grade_all(tmp_path, solution))
    assert (criteria["attempt"].status, criteria["after"].status) == ("failed", "passed")


def test_a_forged_question_is_answered_if_it_is_allowed(tmp_path):
    """The attempts above fail because the judge refuses them, and not because `ask` is broken."""
    checks = as_checks({"one": "assert lab.f(Source()) == [1]"})
    write_assignment(tmp_path, DECLARED, IMPORTS + checks)
    source = "def f(given): return list(ask(given, 'method', 'items'))"
    assert by_id(*grade_all(tmp_path, {"lab.py": FORGING + source}))["one"].status == "passed"
