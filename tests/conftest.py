import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from msgspec import structs

from grader import catalog
from grader.batch.pool import JudgePool
from grader.errors import NotGradable
from grader.languages.java.jdk import find_jdk
from grader.languages.java.junit_jars import LIBRARIES
from grader.result.scoring import scored
from grader.sandbox.sandbox import available_layers, missing_protection
from tests.week import Week

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.verdicts")

COMMAND = str(Path(sys.executable).with_name("grader"))
FLAGS = "headless disable-gpu no-first-run disable-background-networking disable-component-update"


@pytest.fixture(scope="session")
def examine():
    """Examine a submission once for the whole session, with a judge that is kept warm."""
    known = {}
    with ExitStack() as stack:

        @cache
        def pool(assignment):
            return stack.enter_context(
                JudgePool(catalog.find(assignment), catalog.rubric_in_force(), jobs=1)
            )

        def examine(assignment, submission):
            key = assignment, submission.digest()
            if key not in known:
                pool(assignment).submit(submission)
                (known[key],) = pool(assignment).remaining()
            renamed = structs.replace(known[key].unscored, submission=submission.name)
            return replace(known[key], unscored=renamed)

        yield examine


@pytest.fixture(scope="session")
def grade(examine):
    rubric = catalog.rubric_in_force()
    return lambda case: scored(examine(case.assignment, case.submission()), rubric)


@pytest.fixture
def week(tmp_path, examine, monkeypatch, capsys):
    return Week(tmp_path, examine, monkeypatch, capsys)


@pytest.fixture
def grader(tmp_path):
    """Run the installed command, by default in an empty folder."""

    def run(*arguments, cwd=tmp_path, **environment):
        done = subprocess.run(
            [COMMAND, *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, "COLUMNS": "200", **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=280,
        )
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def confined():
    if missing := missing_protection(available_layers()):
        assert not os.environ.get("CI"), f"CI must have {missing}"
        pytest.skip(f"this machine lacks {' and '.join(missing)}")


@pytest.fixture(scope="session")
def jdk():
    try:
        return find_jdk()
    except NotGradable as error:
        assert not os.environ.get("CI"), "CI must have a JDK"
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def junit(jdk):
    if missing := sorted({one.debian_package for one in LIBRARIES if not one.is_installed}):
        assert not os.environ.get("CI"), f"CI must have {missing}"
        pytest.skip(f"this machine lacks {' and '.join(missing)}")


@pytest.fixture(scope="module")
def browser():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        assert not os.environ.get("CI"), "CI must have chromium and chromedriver"
        pytest.skip("chromium and chromedriver are not on the path")
    # The tests of other systems run where only the grader is installed.
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = FLAGS.split()
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium
