"""Checks that import the student's module, and use it as any test would."""

import subprocess
import sys

import pytest

from tests.own import as_checks, by_id, grade_all, run_example, write_assignment

DECLARED = 'from grader.api import Assignment\nASSIGNMENT = Assignment(modules=("lab",))'
IMPORTS = """
import copy, inspect, io, json, math, unittest
from collections import Counter, namedtuple
from collections.abc import Generator
from datetime import datetime
from fractions import Fraction
from functools import partial
from itertools import islice
from unittest import mock
from zoneinfo import ZoneInfo
import pytest
from hypothesis import strategies as st
from grader.api import *
import lab
from lab import Account, Overdrawn, Suit, total_of
"""
LAB = """
import collections, contextlib, dataclasses, enum, itertools, json, random, sys

LIMIT = 100
Ends = collections.namedtuple("Ends", "low high")

class Suit(enum.IntEnum):
    CLUBS = 1
    HEARTS = 2

class Overdrawn(ValueError):
    def __init__(self, short):
        super().__init__(f"short by {short}")
        self.short = short

@dataclasses.dataclass(order=True)
class Account:
    "Holds money."
    owner: str
    balance: int = 0

    @property
    def greeting(self): return f"Dear {self.owner}"
    @classmethod
    def empty(cls): return cls("nobody")
    def takeOut(self, amountDue):
        if amountDue > self.balance: raise Overdrawn(amountDue - self.balance)
        self.balance -= amountDue
    def __add__(self, other): return Account(self.owner, self.balance + other.balance)
    def __iter__(self): return iter([self.owner, self.balance])
    def __len__(self): return self.balance

class Keeper:
    def __init__(self, items): self.items = items
    def add(self, item): self.items.append(item)

@contextlib.contextmanager
def logged(log):
    log.append("in"); yield 5; log.append("out")

def totalOf(accounts): return sum(account.balance for account in accounts)
def ends(items): return Ends(min(items), max(items))
def squares(): return (n * n for n in itertools.count())
def apply(function, *values): return function(*values)
def adder(n): return lambda m: n + m
def roll(): return random.randint(1, 6)
def two_rolls(): return roll() + roll()
def parse(text): return json.loads(text)
def leave(): sys.exit(3)
def read(file): return file.readline()
def double_input(): print(2 * int(input("Number? ")))
def half(n): return n / 2
def think(): sum(range(10**7))
def lines_in(path):
    with open(path) as file: return [line.strip() for line in file]

class Counts(collections.defaultdict): pass

class Odd:
    def __dict__(self): return {}
    def one(self): return 1
"""
RIGHT = {
    "attributes": """
        account = Account(owner="Ann")
        account.owner = "Bo"
        assert (account.greeting, lab.LIMIT, Account.empty().balance) == ("Dear Bo", 100, 0)
        assert Account.__doc__ == "Holds money." and not hasattr(account, "nothing")
        """,
    "spelling": """
        account = Account("a", 5)
        account.take_out(amount_due=2)
        assert total_of([account, account]) == 6
        """,
    "operators": """
        both = Account("a", 2) + Account("a", 3)
        assert isinstance(both, Account) and type(both) is Account
        assert both == Account("a", 5) != Account("a", 6) and both < Account("a", 6)
        assert (list(both), len(both), bool(Account("a"))) == (["a", 5], 5, False)
        assert repr(both) == "Account(owner='a', balance=5)"
        assert copy.deepcopy(both) == both and copy.copy(both) is not both
        """,
    "exceptions": """
        with pytest.raises(Overdrawn, match="short by 4") as raised:
            Account("a", 1).take_out(5)
        assert raised.value.short == 4 and isinstance(raised.value, ValueError)
        with pytest.raises(json.JSONDecodeError):
            lab.parse("{")
        with pytest.raises(SystemExit) as stop:
            lab.leave()
        assert stop.value.code == 3
        with raises(Overdrawn):
            Account("a").take_out(1)
        """,
    "subclasses": """
        ends = lab.ends([2, 1, 3])
        assert ends == (1, 3) and ends.high == 3
        assert lab.Counts(int)['new'] == 0
        assert Suit.HEARTS == 2 and Suit(1) is Suit.CLUBS and len(list(Suit)) == 2
        """,
    "generators": """
        assert isinstance(lab.squares(), Generator) and inspect.isgenerator(lab.squares())
        assert list(islice(lab.squares(), 4)) == [0, 1, 4, 9]
        """,
    "functions": """
        assert lab.apply(lambda x: x / 3, Fraction(1)) == Fraction(1, 3)
        assert lab.apply(lab.adder(1), 2) == 3 and lab.apply(sorted, {2, 1}) == [1, 2]
        with pytest.raises(ZeroDivisionError):
            lab.apply(lambda: 1 / 0)
        assert lab.read(io.StringIO("a\\nb")) == "a\\n"
        """,
    "kept_argument": """
        items = []
        keeper = lab.Keeper(items)
        keeper.add(1)
        items.append(2)
        keeper.add(3)
        assert items == [1, 2, 3] and keeper.items is items
        """,
    "context": """
        log = []
        with lab.logged(log) as five:
            assert (five, log) == (5, ["in"])
        assert log == ["in", "out"]
        """,
    "patches": """
        (monkeypatch)
        monkeypatch.setattr(lab, "roll", lambda: 4)
        assert lab.two_rolls() == 8
        monkeypatch.undo()
        with mock.patch("lab.random.randint", side_effect=[1, 2]) as randint:
            assert lab.two_rolls() == 3
        randint.assert_called_with(1, 6)
        """,
    "console": """
        (capsys)
        with mock.patch("builtins.input", return_value="21") as asked:
            lab.double_input()
        assert capsys.readouterr().out == "42\\n"
        asked.assert_called_once_with("Number? ")
        """,
    "mocked_file": """
        with mock.patch("builtins.open", mock.mock_open(read_data="a\\nb\\n")) as opened:
            assert lab.lines_in("/data/words.txt") == ["a", "b"]
            lab.think()
        opened.assert_called_once_with("/data/words.txt")
        """,
    "odd_class": "assert lab.Odd().one() == 1",
    "helpers": """
        assert lab.half(1) == pytest.approx(0.5)
        assert set(tally(lab.roll, times=300)) == {1, 2, 3, 4, 5, 6}
        expect_steady_work(lambda size: partial(lab.Keeper([0] * size).add, 1))
        """,
}
STYLES = """
@pytest.fixture(scope="session")
def account():
    return Account("a", 5)

@criterion("fixture")
@pytest.mark.parametrize(("kind", "amount"), [(Account, 2), (lab.Account, 3)])
def test_fixture(account, kind, amount):
    account.take_out(amount)
    assert account == kind("a", 5 - amount)

@criterion("property")
@for_all(st.integers())
def test_property(n):
    assert lab.adder(n)(1) == n + 1

@criterion("case")
class AccountTest(unittest.TestCase):
    "Money can be taken out."

    def setUp(self):
        self.account = Account("a", 5)
        patch = mock.patch("lab.LIMIT", 1)
        patch.start()
        self.addCleanup(patch.stop)

    def test_taking(self):
        for amount in (1, 2):
            with self.subTest(amount):
                self.account.take_out(amount)
        self.assertEqual(2, self.account.balance)

    def test_refusing(self):
        with self.assertRaisesRegex(Overdrawn, "short"):
            self.account.take_out(9)
"""
# The check, what the student is told, and what the pasted example prints.
WRONG = {
    "answer": ("assert total_of([Account('a', 2)]) == 2", "Expected: 2\nSeen: 3", "3"),
    "left": ("n = 1; assert n + 1 == total_of([Account('a', 2)])", "Expected: 2\nSeen: 3", "3"),
    "mirrored": ("assert 3 < total_of([])", "Expected: more than 3\nSeen: 1", "1"),
    "chained": ("assert 5 <= total_of([]) <= 9", "Expected: at least 5\nSeen: 1", "1"),
    "none": ("assert lab.half(2) == 1", "lab.half gave the wrong answer", "None"),
    "unusable": ("assert lab.half(2) + 1 == 2", "could not use what lab.half returned", "None"),
    "raises": ("lab.parse('{')", "lab.parse raised JSONDecodeError", "JSONDecodeError"),
    "lets_by": (
        "with pytest.raises(Overdrawn): lab.adder(1)",
        "should reject this input",
        "lambda",
    ),
    "items": ("assert list(Account('a', 1)) == [1, 'a']", "Seen: ['a', 1]", "['a', 1]"),
    "some_items": ("assert list(islice(lab.squares(), 2)) == [1, 4]", "lab.squares gave", "0\n1"),
    "function": ("assert lab.apply(lambda x: x + 1, math.inf) == 0", "Seen: inf", "inf"),
    "zone": (
        "assert lab.apply(lambda t: t.hour, datetime(2020, 1, 1, 7, tzinfo=ZoneInfo('UTC'))) == 0",
        "Seen: 7",
        "7",
    ),
    "changed": ("items = [1]; lab.push(items); assert items == [1]", "Seen: [1, 0]", "[1, 0]"),
    "attribute": (
        "with pytest.raises(Overdrawn) as raised: Account('a').take_out(2)\n"
        "assert raised.value.short == 3",
        "Seen: 2",
        "2",
    ),
    "printed": (
        "(capsys, monkeypatch)\nmonkeypatch.setattr('sys.stdin', io.StringIO('4'))\n"
        "lab.double_input(); assert capsys.readouterr().out == '9'",
        "did not print what it should",
        "Number? 8",
    ),
}
FAULTY = {
    "My Lab (1).py": LAB
    + "def totalOf(accounts): return 1 + sum(account.balance for account in accounts)\n"
    + "def half(n): n / 2\ndef push(items): items.append(0)\n"
}


def graded(folder, checks, *solutions, more=None):
    write_assignment(folder, DECLARED, IMPORTS + checks, more)
    return list(map(by_id, grade_all(folder, *solutions)))


@pytest.fixture(scope="module")
def right(tmp_path_factory):
    checks = as_checks(RIGHT) + STYLES
    return graded(tmp_path_factory.mktemp("right"), checks, {"lab.py": LAB}, {"src/Lab.py": LAB})


@pytest.fixture(scope="module")
def wrong(tmp_path_factory):
    checks = as_checks({name: row[0] for name, row in WRONG.items()})
    return graded(tmp_path_factory.mktemp("wrong"), checks, FAULTY)[0]


@pytest.mark.parametrize("name", [*RIGHT, "fixture", "property", "case"])
def test_right_code_passes_each_time(right, name):
    for criteria in right:
        assert criteria[name].status == "passed", criteria[name].message


def test_a_class_states_its_rule(right):
    assert right[0]["case"].rule == "Money can be taken out."


@pytest.mark.parametrize("name", WRONG)
def test_a_failure_is_explained_with_lines_that_show_it(wrong, name, tmp_path):
    _, says, prints = WRONG[name]
    assert wrong[name].status == "failed"
    assert says in wrong[name].message
    assert wrong[name].location.file == "My Lab (1).py"
    printed = run_example(wrong[name], FAULTY, tmp_path, typed="4\n")
    assert prints in "\n".join(printed.splitlines()[-1 - prints.count("\n") :])


def test_a_test_case_shows_both_sides(tmp_path):
    lenient = LAB.replace("self.balance -= amountDue", "self.balance -= 1")
    (criteria,) = graded(tmp_path, STYLES, {"lab.py": lenient})
    assert "Expected: 2\nSeen: 3" in criteria["case"].message


def test_what_is_missing_costs_only_the_checks_that_use_it(tmp_path):
    checks = as_checks(
        {
            "above": "assert lab.half(2) == 1",
            "below": "assert total_of([]) == 0",
            "absent": "with pytest.raises(Overdrawn): lab.half(None)",
            "hidden": "with pytest.raises(Exception): total_of([])",
        }
    )
    partly = "def half(n): return n / 2\nimport nowhere\ndef total_of(accounts): return 0"
    loads, broken, other = graded(
        tmp_path, checks, {"lab.py": partly}, {"lab.py": "def half(:"}, {"other.py": "x = 1"}
    )
    assert [criterion.status for criterion in loads.values()] == ["passed"] + 3 * ["blocked"]
    assert "Line 2 of lab.py raised ModuleNotFoundError" in loads["below"].message
    assert "lab has no Overdrawn" in loads["absent"].message
    assert all("is not valid Python" in criterion.message for criterion in broken.values())
    assert all("No file is called lab.py" in criterion.message for criterion in other.values())


def test_a_module_of_any_name_is_found_by_what_the_template_defines(tmp_path):
    template = {"template/lab.py": "def half(n): ...\ndef roll(): ..."}
    checks = as_checks({"one": "assert lab.half(2) == 1"})
    (criteria,) = graded(tmp_path, checks, {"homework3.py": LAB, "notes.py": ""}, more=template)
    assert criteria["one"].status == "passed"


def test_one_student_cannot_change_the_checks_data_for_the_next(tmp_path):
    checks = "DATA = [3, 1]\n" + as_checks({"one": "assert lab.ends(DATA) == (1, 3)"})
    destroys = LAB + "def ends(items): items.clear()"
    first, second = graded(tmp_path, checks, {"lab.py": destroys}, {"lab.py": LAB})
    assert (first["one"].status, second["one"].status) == ("failed", "passed")


def test_pytest_itself_runs_such_checks(tmp_path):
    more = {"reference/lab.py": LAB, "checks/conftest.py": "from lab import Account"}
    files = as_checks({"files": "(tmp_path)\nassert lab.apply(str, tmp_path) == str(tmp_path)"})
    write_assignment(tmp_path, DECLARED, IMPORTS + as_checks(RIGHT) + STYLES + files, more)
    command = [sys.executable, "-m", "pytest", "checks"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_only_the_first_string_of_a_module_is_its_docstring(tmp_path):
    checks = as_checks({"one": "assert lab.usage() == 'Usage: lab FILE'"})
    lab = '"""Usage: lab FILE"""\ndef usage(): return __doc__\n"""\nold = 1\n"""'
    (criteria,) = graded(tmp_path, checks, {"lab.py": lab})
    assert criteria["one"].status == "passed", criteria["one"].message


def test_a_check_reads_the_students_own_docstrings_and_author(tmp_path):
    checks = "import inspect\nLISTED = [lab.area]\n" + as_checks(
        {
            "module": "assert lab.__doc__ == inspect.getdoc(lab) == vars(lab)['__doc__'] == 'Lab.'",
            "listed": "assert LISTED[0].__doc__ == 'Area.'",
            "any": "assert lab.__doc__ or LISTED[0].__doc__",
            "author": "assert lab.__author__ == 'Sam'",
        }
    )
    written = '"""Lab."""\n__author__ = "Sam"\ndef area():\n  """Area."""\n  return 1'
    full, bare = graded(tmp_path, checks, {"lab.py": written}, {"lab.py": "def area(): return 1"})
    assert {name: found.message for name, found in full.items() if found.status != "passed"} == {}
    assert {found.status for found in bare.values()} == {"failed"}


def test_student_code_can_call_import_with_keywords(tmp_path):
    checks = as_checks({"one": "assert lab.root(9) == 3"})
    lab = "def root(n): return __import__('math', globals=globals(), locals={}).sqrt(n)"
    (criteria,) = graded(tmp_path, checks, {"lab.py": lab})
    assert criteria["one"].status == "passed", criteria["one"].message


def test_a_module_named_like_a_standard_one_leaves_other_imports_alone(tmp_path):
    checks = """
        import queue
        from grader.api import criterion
        from .queue import SIZE

        @criterion("one")
        def test_one():
            assert queue.size() == SIZE == __import__("math", globals=globals()).isqrt(9)
    """
    declared = DECLARED.replace("lab", "queue")
    write_assignment(tmp_path, declared, checks, {"checks/queue.py": "SIZE = 3"})
    (result,) = grade_all(tmp_path, {"queue.py": "def size(): return 3"})
    assert by_id(result)["one"].status == "passed", by_id(result)["one"].message


def test_each_temporary_folder_is_new(tmp_path):
    body = """
        (tmp_path_factory)
        first, second = tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("data")
        first.rmdir()
        assert tmp_path_factory.mktemp("data") != second
    """
    (criteria,) = graded(tmp_path, as_checks({"one": body}), {"lab.py": LAB})
    assert criteria["one"].status == "passed", criteria["one"].message
