"""Tests that start the student's program, and get a confined one."""

import pytest

from grader.errors import GraderError
from tests.suites.adopting import adopted, graded, last_parts, lost

SOLUTION = """
    import sys

    def main():
        if sys.argv[1:]:
            print(len(open(sys.argv[1]).read().split()))
            return
        total = 0
        while (line := input("Number: ")) != "q":
            if not line.isdigit():
                sys.exit("not a number")
            total += int(line)
            print("Total", total)

    if __name__ == "__main__":
        main()
"""
TESTS = {
    "numbers.txt": "1\n2\nq\n",
    "test_adder.py": r"""
        import os, sys
        from pathlib import Path
        from subprocess import PIPE, Popen, check_output, run

        import pexpect

        HERE = Path(__file__).parent

        def test_run():
            done = run([sys.executable, HERE.parent / "adder.py"], input="2\n3\nq\n", text=True,
                       capture_output=True, timeout=0.0001, check=True)
            assert done.stdout.endswith("Total 5\nNumber: ")

        def test_status():
            done = run(["python3", "-u", "adder.py"], input=b"x\n", capture_output=True)
            assert (done.returncode, done.stderr) == (1, b"not a number\n")

        def test_shell():
            assert b"Total 3" in check_output("python adder.py < tests/numbers.txt", shell=True)
            assert os.system("printf '4\\nq\\n' | python3 adder.py > out.txt") == 0
            assert "Total 4" in open("out.txt").read()

        def test_argument():
            assert check_output(["python", "adder.py", HERE / "numbers.txt"]).strip() == b"3"

        def test_turns():
            with Popen(["python", "-m", "adder"], stdin=PIPE, stdout=PIPE, text=True) as child:
                child.stdin.write("7\n")
                child.stdin.flush()
                assert child.stdout.readline() == "Number: Total 7\n"
                child.stdin.write("q\n")
                assert child.wait() == 0

        def test_terminal():
            child = pexpect.spawn("python3 adder.py", encoding="utf-8")
            child.expect("Number: ")
            child.sendline("6")
            child.expect(r"6\r\nTotal (\d+)")
            assert child.match[1] == "6"
            child.sendline("q")
            child.expect(pexpect.EOF)
            child.close()
            assert child.exitstatus == 0
    """,
}
ADDING = ["test_run", "test_shell", "test_terminal", "test_turns"]


def edited(old, new):
    assert old in SOLUTION
    return {"adder.py": SOLUTION.replace(old, new)}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    return tmp_path_factory.mktemp("suite")


@pytest.fixture(scope="module")
def results(top):
    assert adopted(top, TESTS, {"adder.py": SOLUTION}).trial.in_worker == {}
    escape = f"open({str(top / 'escaped')!r}, 'w')"
    return graded(
        top,
        {
            "nested": {"week/Adder (2).py": SOLUTION},
            "wording": edited('"Total"', '"Sum"'),
            "raises": edited("int(line)", "line"),
            "hangs": edited('sys.exit("not a number")', "while True: pass"),
            "escapes": edited("total = 0", f"total = 0; {escape}"),
            "absent": {"other.py": ""},
        },
    )


@pytest.mark.parametrize(
    ("name", "tests"),
    [("nested", []), ("wording", ADDING), ("raises", ADDING), ("hangs", ["test_status"])],
)
def test_a_fault_costs_the_tests_that_meet_it(results, name, tests):
    assert last_parts(lost(results[name])) == tests


def test_a_failure_has_the_transcript_and_a_crash_its_line(results):
    waiting = lost(results["wording"])["test_terminal"].evidence
    assert waiting.transcript == "$ python adder.py\nNumber: «6»\nSum 6\nNumber: "
    assert "Total" in waiting.expected
    for failed in lost(results["raises"]).values():
        assert "raised TypeError" in failed.message
        assert str(failed.location) == "adder.py:11"
    assert {found.status for found in results["absent"].criteria} == {"blocked"}


def test_the_program_is_confined(confined, top, results):
    assert "PermissionError" in lost(results["escapes"])["test_run"].message
    assert not (top / "escaped").exists()


@pytest.mark.parametrize(
    "line",
    [
        'subprocess.run(["sh", "-c", "python3 adder.py"])',
        'subprocess.run("python3 adder.py; true", shell=True)',
        'os.posix_spawn(sys.executable, ["python", "adder.py"], {})',
        'exec(open("adder.py").read()); raise ValueError',
        'sys.path.insert(0, "."); import planted; raise ValueError',
    ],
)
def test_no_other_way_runs_student_code_unconfined(confined, tmp_path, line):
    escape = f"open({str(tmp_path / 'escaped')!r}, 'w')"
    tests = {
        "test_it.py": f"import os, subprocess, sys\nFILE = 'adder.py'\ndef test_it():\n    {line}"
    }
    with pytest.raises(GraderError, match="test_it"):
        adopted(tmp_path, tests, {"adder.py": escape, "planted.py": escape})
    assert not (tmp_path / "escaped").exists()
