"""`grader new` on a JUnit suite, its jars, and the other commands on what it writes."""

import io
import json
import zipfile

import pytest

from grader.errors import GraderError
from grader.files.storage import files_under, write_tree
from grader.intake.zipping import zipped
from grader.languages.java import junit_jars
from grader.languages.java.junit_jars import JUNIT_4, JUPITER, ClassPath
from grader.packaging.adopting.parts import read_parts
from tests.own import encoded
from tests.suites.adopting import adopted, graded

SOLUTION = {"Sign.java": "class Sign { int of(int n) { return Integer.signum(n); } }"}


def suite(body, name="SignTest", imports=""):
    return {
        f"{name}.java": f"{imports} import org.junit.jupiter.api.*;\n"
        f"import static org.junit.jupiter.api.Assertions.*;\nclass {name} {{ {body} }}"
    }


POSITIVE = "@Test void positive() { assertEquals(1, new Sign().of(5)); }"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tests", "words"),
    [
        (
            suite(POSITIVE.replace("(1,", "(2,") + "@Test void other() { new Sign().flip(); }"),
            r"(?s)SignTest.positive.*Expected: 2.*SignTest.other.*no method flip",
        ),
        (suite("Sign unused;"), "no tests were found"),
        (suite("@Test void idle() {}"), "no test uses any of the classes"),
        (suite(f"@Disabled {POSITIVE}"), "--run-skipped"),
        (suite(POSITIVE.replace(";", "")), r"SignTest.java:3: .* does not parse"),
        (
            suite(POSITIVE, imports="import org.mockito.*;"),
            "org.mockito does not exist.*--provided",
        ),
        (suite(POSITIVE, imports="import org.junit.jupiter.api.Later;"), "jars in use lack"),
        ({"test_sign.py": "def test_a(): pass"}, "no Java file"),
    ],
)
def test_a_bad_suite_is_refused_and_nothing_is_written(junit, tmp_path, tests, words):
    with pytest.raises(GraderError, match=words):
        adopted(tmp_path, tests, SOLUTION)
    assert not (tmp_path / "lab3").exists()


def test_a_provided_jar_comes_before_the_systems_and_a_missing_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(junit_jars, "SYSTEM_FOLDER", tmp_path)
    (tmp_path / "hamcrest-core.jar").touch()
    jars = {
        "junit.jar": zipped({"org/junit/Test.class": b""}),
        "buddy.jar": zipped({"net/bytebuddy/ByteBuddy.class": b""}),
        "course.jar": zipped({"course/Graph.class": b""}),
    }
    found = ClassPath([JUNIT_4], jars)
    assert found.provided == ["junit.jar", "buddy.jar"]
    assert found.system == [tmp_path / "hamcrest-core.jar"]
    with pytest.raises(GraderError, match=r"need JUnit 5.*apt install junit5"):
        ClassPath([JUNIT_4, JUPITER], jars)


def test_a_maven_project_is_sorted_into_tests_and_solution(tmp_path):
    files = {
        "src/main/java/Sign.java": "class Sign {}",
        "src/test/java/SignTest.java": suite(POSITIVE)["SignTest.java"],
        "src/test/java/proxies/Sign.java": "package proxies; class Sign {}",
    }
    write_tree(tmp_path, encoded(files))
    parts = read_parts(tmp_path, tmp_path, None)
    assert list(parts.solution) == ["src/main/java/Sign.java"]
    assert sorted(parts.suite) == [f"tests/{path}" for path in files if "/test/" in path]


@pytest.mark.slow
def test_timeouts_factories_and_names_written_in_full_work(junit, tmp_path):
    body = """
        @Test void quick() {
            assertTimeoutPreemptively(java.time.Duration.ofMillis(10), () -> new Sign().of(7));
        }
        @Test @Timeout(1) void named(@org.junit.jupiter.api.io.TempDir java.nio.file.Path folder) {
            org.assertj.core.api.Assertions.assertThat(new Sign().of(0)).isZero();
        }
        @TestFactory java.util.stream.Stream<DynamicTest> made() {
            return java.util.stream.Stream.of(1, 2, 3, 4).map(
                n -> DynamicTest.dynamicTest("of " + n, () -> assertEquals(1, new Sign().of(n))));
        }
    """
    adopted(tmp_path, suite(body), SOLUTION)
    wrong = "class Sign { int of(int n) { while (n == 7) {} return n == 4 ? 4 : n > 0 ? 1 : 0; } }"
    result = graded(tmp_path, {"wrong": {"Sign.java": wrong}})["wrong"]
    assert {found.id: found.score for found in result.criteria} == {
        "quick": 0,
        "named": 1,
        "made": 0.75,
    }


@pytest.mark.slow
def test_every_command_works_on_the_folder(junit, grader, tmp_path):
    negative = "@Test void negative() { assertEquals(-1, new Sign().of(-4242)); }"
    write_tree(tmp_path / "tests", encoded(suite(POSITIVE) | suite(negative, "MoreTest")))
    write_tree(tmp_path / "solution", encoded(SOLUTION))
    assert grader("new", "lab3", "--tests", "tests", "--solution", "solution").returncode == 0
    checks = tmp_path / "lab3/checks"
    (checks / "private").mkdir()
    (checks / "tests/MoreTest.java").rename(checks / "private/MoreTest.java")

    # It would pass the public test if it could load the private one.
    peeks = """class Sign { int of(int n) {
        try { Class.forName("MoreTest"); return n < 0 ? -1 : 1; }
        catch (ClassNotFoundException e) { return 0; } } }"""
    write_tree(tmp_path / "class", encoded({"sam/Sign.java": peeks}))
    done = grader("batch", "class", "--assignment", "lab3", "--out", "out", "--unconfined")
    assert done.returncode == 0
    criteria = json.loads((tmp_path / "out/results/sam.json").read_text())["criteria"]
    assert {one["id"]: one["status"] for one in criteria} == {
        "positive": "failed",
        "negative": "passed",
    }

    assert grader("bundle", "gradescope", "--assignment", "lab3", "--out", "b.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        assert b"jdk-headless" in bundle.read("setup.sh")
        wheel = bundle.read(next(name for name in bundle.namelist() if name.endswith(".whl")))
    carried = {name.rpartition("/")[2] for name in zipfile.ZipFile(io.BytesIO(wheel)).namelist()}
    assert {"MoreTest.java", "junit-jupiter-engine.jar"} <= carried

    assert grader("init", "lab3", "starter").returncode == 0
    assert "signum" not in (tmp_path / "starter/Sign.java").read_text()
    installed = tmp_path / "installed"
    zipfile.ZipFile(next(tmp_path.glob("starter/.grader/*.whl"))).extractall(installed)
    assert not [name for name, data in files_under(installed).items() if b"-4242" in data]
    # The student's machine has no jars of its own.
    module = installed / "grader/languages/java/junit_jars.py"
    module.write_text(module.read_text().replace("/usr/share/java", "/nowhere"))
    write_tree(tmp_path / "starter", encoded(SOLUTION))
    done = grader("check", cwd=tmp_path / "starter", PYTHONPATH=str(installed))
    assert "Score: 1 / 1" in done.stdout
    assert "1 more point" in done.stdout


@pytest.mark.slow
def test_doctor_names_the_jars(junit, grader):
    lines = [line for line in grader("doctor").stdout.splitlines() if "yes  jars" in line]
    for jar in ("junit4", "junit-jupiter-engine", "hamcrest", "assertj-core"):
        assert any(jar in line for line in lines)
