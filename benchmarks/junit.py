"""python -m benchmarks.junit [SIZE]: a JUnit suite under the grader, and on its own."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks import baselines, classes
from benchmarks.measuring import Cost, measure, typical
from benchmarks.suites import cpu_in_batch
from grader.languages.java.jdk import find_jdk
from grader.languages.java.junit_jars import JUPITER, SYSTEM_FOLDER

_SUITE = baselines.SUITES / "junit"
_SOLUTION = classes.RIGHT_IN_JAVA["topspin"][0]
_CONSOLE_JARS = (
    *("junit-platform-console", "junit-platform-reporting", "picocli"),
    *("opentest4j-reporting-events", "opentest4j-reporting-schema"),
)
_ROUNDS = 3
_BOUND = 0.5


def report(size: int = 100) -> bool:
    """Print the CPU for each submission. Return whether it is within the bound."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        # The suite runs alone before and after the batch, so that both see the same load.
        before = [_alone(top / "before", number) for number in range(_ROUNDS)]
        graded = cpu_in_batch(top, _SUITE, _SOLUTION, size)
        after = [_alone(top / "after", number) for number in range(_ROUNDS)]
    alone = typical(before + after).cpu
    print("| A JUnit suite, for each submission | CPU, s | The grader's, to that |")
    print("|---|--:|--:|")
    print(f"| `grader batch` | {graded:.3f} | |")
    print(f"| `javac` and the console launcher | {alone:.3f} | {graded / alone:.2f} |")
    is_within = graded <= alone * _BOUND
    print(f"\nThe bound is {_BOUND}.{'' if is_within else ' MISSED'}")
    return is_within


def _alone(top: Path, number: int) -> Cost:
    """Compile one submission with the suite, and run JUnit's console launcher on it."""
    work, jdk = classes.signed(_SOLUTION, number).write_to(top), find_jdk()
    jars = [*JUPITER.system_jars, *(SYSTEM_FOLDER / f"{name}.jar" for name in _CONSOLE_JARS)]
    environment = {"CLASSPATH": os.pathsep.join(["classes", *map(str, jars)])}
    sources = [*work.glob("*.java"), *_SUITE.glob("*.java")]
    compiling = measure([jdk.tool("javac"), "-d", "classes", *sources], work, environment)
    launcher = ["org.junit.platform.console.ConsoleLauncher", "--scan-classpath", "classes"]
    running = measure([jdk.tool("java"), *launcher], work, environment)
    if "20 tests successful" not in (printed := (work / "log.txt").read_text()):
        raise SystemExit(f"JUnit failed a right solution:\n{printed}")
    return Cost(compiling.cpu + running.cpu, compiling.wall + running.wall, running.peak_mb)


if __name__ == "__main__":
    sys.exit(0 if report(*map(int, sys.argv[1:])) else 1)
