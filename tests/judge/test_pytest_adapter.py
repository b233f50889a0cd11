"""`grader doctor` tries each private part of pytest that the grader uses."""

import pytest


@pytest.mark.slow
def test_the_doctor_tells_if_fixtures_cannot_be_ended(grader, tmp_path):
    assert "yes  pytest" in grader("doctor").stdout
    change = "from _pytest.runner import SetupState\ndel SetupState.teardown_exact\n"
    change += "import _pytest.runner\ndel _pytest.runner.pytest_sessionfinish"
    (tmp_path / "sitecustomize.py").write_text(change)
    changed = grader("doctor", PYTHONPATH=str(tmp_path)).stdout
    assert "no   pytest" in changed and "cannot end a check's fixtures" in changed
