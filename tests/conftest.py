import os
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from grader import catalog
from grader.batch.pool import JudgePool
from grader.sandbox.sandbox import available_layers, missing_protection

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.verdicts")

COMMAND = str(Path(sys.executable).with_name("grader"))


@pytest.fixture(scope="session")
def grade():
    """Grade a case with a judge that is kept warm for the whole session."""
    with ExitStack() as stack:

        @cache
        def pool(assignment):
            return stack.enter_context(JudgePool(assignment, catalog.rubric_in_force(), jobs=1))

        def grade(case):
            (result,) = pool(case.assignment).grade([case.submission()])
            return result

        yield grade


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
            text=True,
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
