"""A student's own data files are found by their relative names, wherever the work lies."""

import json
from textwrap import dedent

import pytest

from grader.intake.provided import Provided
from grader.languages.own_data import data_for_top, folders_from
from tests.own import as_checks, by_id, grade_all, write_assignment
from tests.suites.adopting import adopted, graded, lost

DECLARED = """
    from grader.api import *
    class Words(Required):
        def __init__(self) -> None: ...
        def own(self) -> str: ...
        def given(self) -> str: ...
        def spoil(self) -> None: ...
    ASSIGNMENT = Assignment(classes=(Words,), program="words")
"""
DECLARED_CHECKS = "from grader.api import *\nfrom . import Words\n" + as_checks(
    {
        "spoil": 'Words().spoil()\nassert open("one.txt").read() == "spoilt"',
        "own": 'assert Words().own() == "ox ant"',
        "given": 'assert Words().given() == "course"',
        "program": 'run_program().expect("ox ant")',
    }
)
PYTHON = """
    "Words."
    from pathlib import Path

    TWO = open("data/two.txt").read()

    class Words:
        def own(self): return open("one.txt").read() + " " + TWO
        def given(self): return open("given.txt").read()
        def spoil(self): Path("one.txt").write_text("spoilt")

    if __name__ == "__main__":
        print(Words().own())
"""
JAVA = """
    import java.nio.file.*;
    public class Words {
        static final String TWO = read("data/two.txt");
        static String read(String name) {
            try { return Files.readString(Path.of(name)); }
            catch (java.io.IOException error) { throw new IllegalStateException(error); }
        }
        public String own() { return read("one.txt") + " " + TWO; }
        public String given() { return read("given.txt"); }
        public void spoil() throws Exception { Files.writeString(Path.of("one.txt"), "spoilt"); }
        public static void main(String[] arguments) { System.out.println(new Words().own()); }
    }
"""
JAVA_WITH_RESOURCE = JAVA.replace(
    'read("data/two.txt")',
    'new java.util.Scanner(Words.class.getResourceAsStream("/2.txt")).next()',
)
DATA = {"one.txt": "ox", "data/two.txt": "ant", "given.txt": "edited"}


def inside(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def notebook(code):
    return json.dumps({"cells": [{"cell_type": "code", "source": dedent(code)}]})


def assert_all_pass(folder, solutions):
    for name, result in zip(solutions, grade_all(folder, *solutions.values()), strict=True):
        assert {key: found.message for key, found in lost(result).items()} == {}, name


@pytest.fixture
def declared(tmp_path):
    write_assignment(tmp_path, DECLARED, DECLARED_CHECKS, {"provided/given.txt": "course"})
    return tmp_path


def test_python_classes_and_programs_find_their_data(declared):
    flat = {"words.py": PYTHON, **DATA}
    solutions = {
        "flat": flat,
        "wrapped": inside("My Work/lab3", flat),
        "run from the root": inside("lab3", {"src/words.py": PYTHON, **DATA}),
        "older data above": {"one.txt": "old", **inside("lab3", flat)},
        "notebook": inside("lab3", {"words.ipynb": notebook(PYTHON), **DATA}),
    }
    assert_all_pass(declared, solutions)


def test_another_folders_data_does_not_stand_for_a_missing_file(declared):
    files = {"lab3/words.py": PYTHON, "lab3/data/two.txt": "ant", "lab2/one.txt": "ox"}
    (result,) = grade_all(declared, files)
    assert "FileNotFoundError" in by_id(result)["own"].message


@pytest.mark.slow
def test_java_finds_its_data_and_its_resources(jdk, declared):
    packaged = {"edu/Words.java": f"package edu; {JAVA}", "edu/one.txt": "not this"}
    maven = {"java/Words.java": JAVA_WITH_RESOURCE, "resources/2.txt": "ant"}
    solutions = {
        "plain": inside("lab3", {"Words.java": JAVA, **DATA}),
        "package": inside("lab3", packaged | DATA),
        "IDE": inside("lab3", inside("src", packaged) | DATA),
        "Maven": inside("me/lab3", inside("src/main", maven) | DATA),
    }
    assert_all_pass(declared, solutions)


def test_an_imported_module_finds_its_data(tmp_path):
    checks = "from kit import lab\nfrom grader.api import *\n" + as_checks(
        {"own": 'assert lab.Words().own() == "ox ant"'}
    )
    modules = 'from grader.api import *\nASSIGNMENT = Assignment(modules=("kit.lab",))'
    write_assignment(tmp_path, modules, checks)
    solutions = {
        "package": inside("lab3", {"kit/lab.py": PYTHON, "kit/one.txt": "not this", **DATA}),
        "no package": inside("lab3", {"lab.py": PYTHON, **DATA}),
    }
    assert_all_pass(tmp_path, solutions)


@pytest.mark.slow
def test_a_suite_in_the_judge_and_in_the_worker(tmp_path):
    tests = """
        import subprocess, sys
        import lab

        def test_judge():
            assert lab.__doc__ == "Words."
            assert lab.Words().own() == "ox ant"

        def test_process():
            assert subprocess.check_output([sys.executable, "lab.py"], text=True) == "ox ant\\n"

        def test_worker():
            class More(lab.Words): pass
            assert lab.__doc__ == "Words."
            assert More().own() == "ox ant"
    """
    solution = '"Words."\nclass Words:\n  def own(self): return "ox ant"\nprint(Words().own())'
    adopted(tmp_path, {"test_lab.py": tests}, {"lab.py": solution})
    results = graded(tmp_path, {"wrapped": inside("lab3", {"lab.py": PYTHON, **DATA})})
    assert len(by_id(results["wrapped"])) == 3
    assert list(lost(results["wrapped"])) == []


@pytest.mark.slow
def test_a_junit_suite(junit, tmp_path):
    test = """
        import org.junit.jupiter.api.*;
        class WordsTest {
            @Test void own() { Assertions.assertEquals("ox ant", new Words().own()); }
        }
    """
    solution = 'public class Words { public String own() { return "ox ant"; } }'
    adopted(tmp_path, {"WordsTest.java": test}, {"Words.java": solution})
    maven = {"java/Words.java": JAVA_WITH_RESOURCE, "resources/2.txt": "ant"}
    solutions = {
        "plain": inside("lab3", {"Words.java": JAVA, **DATA}),
        "Maven": inside("lab3", inside("src/main", maven) | DATA),
    }
    assert_all_pass(tmp_path / "lab3", solutions)


def copies(files, work, provided=()):
    return data_for_top(files, Provided(dict(provided)), [work], folders_from([work]))


def test_nothing_is_copied_for_work_at_the_top_or_without_data():
    assert copies({"lab.py": b"", "one.txt": b"", "old/two.txt": b""}, "lab.py") == {}
    assert copies({"w/A.java": b"", "w/A.class": b"", "w/lib/a.jar": b""}, "w/A.java") == {}


def test_a_copy_replaces_neither_a_provided_file_nor_one_beside_the_work():
    files = {"w/a.txt": b"mine", "w/b.txt": b"outer", "w/w/b.txt": b"inner"}
    provided = {"a.txt": b"top", "w/a.txt": b"deeper"}
    assert copies(files, "w/lab.py", provided) == {"b.txt": b"outer"}


def test_a_deep_tree_is_not_copied_once_for_every_folder():
    folder = "deep/" * 100
    copied = copies({f"{folder}big.txt": bytes(2**20)}, f"{folder}lab.py")
    assert "big.txt" in copied and len(copied) < 50
