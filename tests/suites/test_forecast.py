"""Calls that are made ahead of a test save round trips, and change no result."""

import re

import pytest

from grader.sandbox.worker import Worker
from tests.suites.adopting import adopted, graded, last_parts, lost

SOLUTION = """
    import time

    class Dial:
        def __init__(self, seen=None, on_turn=None):
            self.at, self.on_turn = 0, on_turn
            self.seen = [] if seen is None else seen

        def turn(self):
            self.at += 1
            self.seen.append(self.at)
            if self.on_turn:
                self.on_turn()

        def read(self):
            return self.at

        def is_done(self):
            return self.at >= 20

        def is_ready(self):
            return True

        def save(self):
            with open("dial.txt", "w") as file:
                file.write(str(self.at))

        def lap(self):
            self.last, before = time.monotonic(), getattr(self, "last", 0)
            return self.last - before
"""
TESTS = """
    from lab import Dial

    LEFT = [1, 2]

    def test_first():
        assert LEFT.pop() == 2

    def test_turns():
        assert LEFT.pop() == 1
        dial = Dial()
        for expected in range(1, 301):
            dial.turn()
            assert dial.read() == expected

    def test_until_done():
        dial = Dial()
        while not dial.is_done():
            dial.turn()
        assert dial.read() >= 10

    def test_stops_when_told():
        dial = Dial()
        for _ in range(20):
            if not dial.is_ready():
                break
            dial.turn()
        assert dial.read() in (3, 20)

    def test_shared_list():
        seen = []
        dial = Dial(seen)
        for expected in range(1, 21):
            dial.turn()
            assert seen.pop() == expected and not seen

    def test_callback():
        calls = []
        dial = Dial(on_turn=lambda: calls.append(1))
        for expected in range(1, 21):
            dial.turn()
            assert len(calls) == expected

    def test_file():
        dial = Dial()
        for expected in range(1, 21):
            dial.turn()
            dial.save()
            with open("dial.txt") as file:
                assert file.read() == str(expected)
"""
TIMED = """
    import time
    from lab import Dial

    def test_laps():
        dial = Dial()
        for _ in range(20):
            dial.read()
        dial.lap()
        time.sleep(0.05)
        assert dial.lap() >= 0.05
"""


def edited(old, new):
    assert old in SOLUTION
    return {"lab.py": SOLUTION.replace(old, new)}


RIGHT = {"lab.py": SOLUTION}
READ = "return self.at\n"
OTHERS = {
    "done_sooner": (edited("self.at >= 20", "self.at >= 12"), []),
    "done_later": (edited("self.at >= 20", "self.at >= 25"), []),
    "stops_early": (edited("return True", "return self.at < 3"), []),
    "chains": (edited("self.on_turn()\n", "self.on_turn()\n            return self\n"), []),
    "wrong": (edited(READ, "return self.at % 200\n"), ["test_turns"]),
    "raises": (edited(READ, "return range(200)[self.at]\n"), ["test_turns"]),
    "exits": (edited(READ, "return self.at if self.at < 200 else exit()\n"), ["test_turns"]),
    "saves_wrongly": (edited("str(self.at))", "str(max(self.at, 2)))"), ["test_file"]),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forecast")
    assert not adopted(folder, {"test_lab.py": TESTS}, RIGHT).trial.in_worker
    return folder


@pytest.fixture
def requests(monkeypatch):
    """For each worker, the requests that it is sent."""
    sent, begin = {}, Worker.begin

    def counted(worker, request):
        sent.setdefault(worker, []).append(request)
        return begin(worker, request)

    monkeypatch.setattr(Worker, "begin", counted)
    return sent


def test_a_loop_takes_one_trip_once_it_has_been_seen(top, requests):
    results = graded(top, {"first": RIGHT, "second": RIGHT})
    first, second = requests.values()
    assert results["first"] == results["second"]
    assert not lost(results["second"])
    assert len(second) < len(first) - 600


def test_no_argument_is_sent_ahead(top, requests):
    graded(top, {"first": RIGHT, "second": RIGHT})
    steps = [getattr(request, "steps", []) for sent in requests.values() for request in sent]
    ahead = [step for together in steps if len(together) > 1 for step in together]
    assert ahead
    assert not any(arguments or keywords for *_, arguments, keywords, _times in ahead)


@pytest.mark.parametrize("name", OTHERS)
def test_a_result_does_not_depend_on_who_was_graded_before(top, name):
    solution, tests = OTHERS[name]
    results = graded(top, {"alone": solution, "right": RIGHT, "after": solution, "again": RIGHT})
    assert results["after"] == results["alone"]
    assert results["again"] == results["right"]
    assert last_parts(lost(results["after"])) == tests


def assert_fails_alike(top, tests, right, faulty, setting=("", "")):
    """Grade a faulty solution first, and again once a right one has left its plan."""
    assert not adopted(top, {"test_lab.py": tests}, {"lab.py": right}).trial.in_worker
    rubric = top / "lab3" / "rubric.yaml"
    rubric.write_text(re.sub(*setting, rubric.read_text()))
    solutions = {"alone": faulty, "right": right, "after": faulty}
    results = graded(top, {name: {"lab.py": code} for name, code in solutions.items()})
    assert lost(results["alone"]) and not lost(results["right"])
    assert results["after"] == results["alone"]


READS = """
    from lab import Dial

    def test_reads():
        dial = Dial()
        for _ in range(499):
            assert isinstance(dial.read(), int)
"""


@pytest.mark.slow
def test_a_numpy_number_is_one_in_a_call_made_ahead(tmp_path):
    pytest.importorskip("numpy")
    faulty = SOLUTION.replace(READ, "import numpy; return numpy.int64(self.at)\n")
    setting = "    criteria:", "    packages: [numpy]\n    criteria:"
    assert_fails_alike(tmp_path, READS, SOLUTION, faulty, setting)


@pytest.mark.containment
def test_a_call_made_ahead_has_no_more_time_than_any_other(tmp_path):
    waits = "import threading; threading.Event().wait(0 if self.at else 1.5); self.at = 1; "
    faulty = SOLUTION.replace(READ, waits + READ)
    setting = r"cpu_seconds: [\d.]+", "cpu_seconds: 0.5"
    assert_fails_alike(tmp_path, READS, SOLUTION, faulty, setting)


@pytest.mark.slow
def test_items_fetched_ahead_count_towards_the_limit_on_an_iteration(tmp_path):
    tests = """
        from lab import lines

        def test_lines():
            found = lines()
            for _ in range(2000):
                assert next(found).strip() == "x"
    """
    right = "def lines():\n    while True:\n        yield 'x'\n"
    assert_fails_alike(tmp_path, tests, right, right.replace("'x'", "'x'.ljust(20_000)"))


def test_a_test_that_catches_what_a_callback_raises_is_run_again(tmp_path):
    tests = """
        from lab import Dial

        def refuse():
            raise AssertionError

        def test_calls_back_late():
            dial, turns = Dial(on_turn=refuse), 0
            try:
                while turns < 20:
                    dial.turn()
                    turns += 1
            except AssertionError:
                pass
            assert turns in (0, 20)
    """
    right = SOLUTION.replace("if self.on_turn:", "if self.at == 21:")
    assert_fails_alike(tmp_path, tests, right, right.replace("== 21", "== 5"))


def test_a_suite_that_uses_a_clock_has_no_call_made_ahead(tmp_path, requests):
    adopted(tmp_path, {"test_lab.py": TIMED}, RIGHT)
    requests.clear()
    results = graded(tmp_path, {"first": RIGHT, "second": RIGHT})
    first, second = requests.values()
    assert not lost(results["second"])
    assert len(first) == len(second)
