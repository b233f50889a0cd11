import pytest

from grader.intake.submission import read_submission


@pytest.fixture
def read(tmp_path):
    def read(name, data, **options):
        (tmp_path / name).write_bytes(data)
        return read_submission(tmp_path / name, **options)

    return read
