"""Java is graded wherever the JDK and the folders are, and a broken JDK costs no student."""

import json
import os
import shlex
import shutil
import tempfile
import threading
from pathlib import Path

import pytest

from grader.contract.messages import SurveyUsage
from grader.errors import NotGradable
from grader.languages.java import jdk as finding
from grader.languages.java import tools
from grader.languages.java.compiler import Compiler, try_out
from grader.languages.java.jdk import Jvm
from grader.languages.java.worker_jar import worker_jar
from grader.sandbox.sandbox import Sandbox
from tests.corpus import java
from tests.corpus.cases import case

# Stands in for javac: it counts its runs, and writes one class into the folder after -d.
COMPILES = """
echo run >> {runs}
while [ "$1" != -d ]; do shift; done
echo code > "$2/Main.class"
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("grader.languages.java.worker_jar.cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def open_folder():
    """A folder that student code can reach, even if it runs as another user."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def write_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\nPATH={os.defpath}\n{text}\n")
    path.chmod(0o755)
    return str(path)


def counting_javac(folder, first=""):
    runs = folder / "runs"
    javac = write_script(folder / "javac", first + COMPILES.format(runs=shlex.quote(str(runs))))
    return javac, lambda: len(runs.read_text().split())


@pytest.mark.parametrize(
    "damage",
    [
        lambda jar: b"",
        lambda jar: jar[: len(jar) // 2],
        lambda jar: bytes(len(jar)),
        lambda jar: jar[:42] + bytes([jar[42] ^ 1]) + jar[43:],
    ],
    ids=["empty", "cut short", "zeros", "one bit"],
)
def test_a_damaged_jar_in_the_cache_is_rebuilt_once(tmp_path, cache, damage):
    javac, runs = counting_javac(tmp_path)
    whole = worker_jar(javac, 17)
    (kept,) = cache.rglob("*.jar")
    kept.write_bytes(damage(whole))
    assert [worker_jar(javac, 17), worker_jar(javac, 17)] == [whole, whole]
    assert runs() == 2


def test_judges_that_start_together_compile_the_worker_once(tmp_path, cache):
    javac, runs = counting_javac(tmp_path, first="sleep 0.2")
    jars = []
    judges = [threading.Thread(target=lambda: jars.append(worker_jar(javac, 17))) for _ in range(3)]
    for judge in judges:
        judge.start()
    for judge in judges:
        judge.join()
    assert (len(jars), len(set(jars)), runs()) == (3, 1, 1)


def test_the_worker_is_compiled_without_a_cache(tmp_path, cache):
    cache.write_text("A file is in the folder's way.")
    javac, _ = counting_javac(tmp_path)
    assert worker_jar(javac, 17).startswith(b"PK")


@pytest.mark.parametrize(
    ("script", "words"),
    [("exec sleep 20", "did not finish"), ("echo No space left; exit 3", "3. No space left")],
)
def test_a_javac_that_stalls_or_fails_leaves_nothing_in_the_cache(
    tmp_path, cache, monkeypatch, script, words
):
    monkeypatch.setattr(tools, "SECONDS", 0.5)
    with pytest.raises(NotGradable, match=words):
        worker_jar(write_script(tmp_path / "javac", script), 17)
    assert not list(cache.rglob("*.jar"))


def test_a_version_managers_javac_that_stalls_is_named(tmp_path, monkeypatch):
    shim = write_script(tmp_path / "shims/javac", "exec sleep 20")
    monkeypatch.setattr(tools, "SECONDS", 0.2)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(NotGradable, match=f"{shim} did not finish"):
        finding.find_jdk.__wrapped__()


def test_a_version_managers_jdk_is_found_in_any_locale(jdk, tmp_path, monkeypatch):
    home = tmp_path / "Renée"
    home.symlink_to(jdk.home)
    javac = shlex.quote(jdk.tool("javac"))
    write_script(tmp_path / "shims/javac", f'exec {javac} "-J-Djava.home={home}" "$@"')
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert finding.find_jdk.__wrapped__() == jdk


def test_a_compiler_that_dies_while_it_surveys_usage_leaves_the_work_ungraded(jdk, monkeypatch):
    usual = Jvm.runtime

    def broken(*arguments):
        runtime = usual(*arguments)
        return runtime._replace(command=[*runtime.command[:-1], "Absent"])

    monkeypatch.setattr(Jvm, "runtime", broken)
    with Sandbox(seed=0) as sandbox, pytest.raises(NotGradable, match="The Java compiler"):
        sandbox.resident(Compiler).survey_usage(SurveyUsage({}, [], None, []))


def test_a_jdk_may_have_thousands_of_libraries(jdk, monkeypatch, tmp_path):
    usual = Jvm.runtime
    libraries = [str(tmp_path / f"lib{'x' * 100}{number}.so") for number in range(5000)]

    def with_libraries(*arguments):
        runtime = usual(*arguments)
        return runtime._replace(readable=[*libraries, *runtime.readable])

    monkeypatch.setattr(Jvm, "runtime", with_libraries)
    with Sandbox(seed=0) as sandbox:
        assert try_out(sandbox) == []


@pytest.mark.parametrize("name", ["\N{GRINNING FACE}", f"a{os.pathsep}b"])
def test_a_temporary_folder_that_no_jvm_can_use_is_named(jdk, open_folder, monkeypatch, name):
    (open_folder / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(open_folder / name))
    with Sandbox(seed=0) as sandbox, pytest.raises(NotGradable, match=f"{name}.*Set TMPDIR"):
        try_out(sandbox)


@pytest.mark.slow
@pytest.mark.parametrize(("locale", "disabled"), [("C", ""), ("C.UTF-8", "fork")])
def test_no_path_need_be_ascii(jdk, grader, open_folder, locale, disabled):
    top = open_folder / "Renée 学生"
    (top / "tmp").mkdir(parents=True)
    shutil.copytree(jdk.home, top / "jdk", ignore=_not_needed)
    done = grader(
        "check",
        case("mine", java.JIGSAW).write_to(top),
        LC_ALL=locale,
        GRADER_DISABLE=disabled,
        JAVA_HOME=str(top / "jdk"),
        TMPDIR=str(top / "tmp"),
        XDG_CACHE_HOME=str(top / "cache"),
    )
    assert "Score: 100 / 100" in done.stdout, done.stderr


def _not_needed(folder, names):
    gone = [name for name in names if not Path(folder, name).exists()]
    return {"jmods", "src.zip", "man", "docs", "legal", *gone}


@pytest.mark.slow
def test_work_that_a_broken_jdk_left_ungraded_is_graded_by_the_next_run(jdk, grader, open_folder):
    case("mine", java.JIGSAW).write_to(open_folder / "class")
    for name in ("java", "javac"):
        write_script(open_folder / "jdk/bin" / name, "exit 1")
    (open_folder / "jdk/release").write_text('JAVA_VERSION="99"')

    def graded_with(home):
        arguments = "batch", "class", "--out", "out", "--unconfined", "--jobs", "1"
        grader(*arguments, cwd=open_folder, JAVA_HOME=str(home))
        result = json.loads((open_folder / "out/results/mine.json").read_text())
        return result["status"], result["score"]

    assert graded_with(open_folder / "jdk") == ("ungraded", None)
    assert graded_with(jdk.home) == ("graded", 100)
