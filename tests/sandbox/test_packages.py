"""The rubric's `packages`: what student code can import, and what that costs it."""

import pytest

from grader import catalog
from grader.errors import GraderError
from tests.own import as_checks, by_id, grade_all, write_assignment

DECLARED = """
    from grader.api import Assignment
    ASSIGNMENT = Assignment(modules=("lab",))
"""
IMPORTS = "import lab, numpy, pytest\nfrom grader.api import criterion\n"
SOLUTION = """
    import importlib.metadata
    import numpy as np
    import pandas as pd
    import matplotlib
    matplotlib.use("TkAgg")
    import matplotlib.pyplot as plt
    from mpl_toolkits.mplot3d import Axes3D

    def doubled(values):
        return values * 2

    def solved(size):
        return float(np.linalg.solve(np.eye(size) * 2, np.ones(size)).sum())

    def means(path):
        return pd.read_csv(path, parse_dates=["day"]).groupby("town")["rain"].mean().to_dict()

    def plot(path):
        plt.rcParams["font.family"] = "Liberation Sans"
        plt.plot([1, 2], [3, 4], label="$x^2$")
        plt.legend()
        plt.title("Rain")
        plt.savefig(path)
        plt.show()
        return len(plt.gca().lines)

    def draws():
        return [np.random.rand(), np.random.default_rng().random()]

    def hold(megabytes):
        return int(np.ones(megabytes * 2**20, np.uint8)[-1])

    def load(name):
        return __import__(name).__name__

    def read(path):
        return open(path + "/__init__.py").read()

    def version():
        return importlib.metadata.version("numpy")
"""
PLOT = """
    (tmp_path, capsys)
    assert lab.plot(tmp_path / "rain.png") == 1
    assert (tmp_path / "rain.png").read_bytes().startswith(b"\\x89PNG")
    assert "non-interactive" not in capsys.readouterr().err
"""
PASSING = {
    "arrays": "assert lab.doubled(numpy.array([[1, 2]])).tolist() == [[2, 4]]",
    "algebra": "assert lab.solved(300) == 150",
    "tables": """
        open("rain.csv", "w").write("day,town,rain\\n2026-01-01,a,1\\n2026-01-02,a,3\\n")
        assert lab.means("rain.csv") == {"a": 2}
    """,
    "plot": PLOT,
    "plot_starts_empty": PLOT,
    "memory": "assert lab.hold(200) == 1",
    "dependency": 'assert lab.load("dateutil") == "dateutil"',
    "no_other": """
        for name in ("yaml", "pytest", "grader", "psutil"):
            with pytest.raises(ModuleNotFoundError):
                lab.load(name)
    """,
    "version": "assert lab.version() == numpy.__version__",
}
FAILING = {
    "too_much_memory": "lab.hold(600)",
    "draws": "assert lab.draws() == []",
}


def assignment(folder, packages, checks, declared=DECLARED):
    write_assignment(folder, declared, IMPORTS + as_checks(checks), limits=f"    {packages}\n")
    return folder


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    checks = {**PASSING, **FAILING, "no_other_file": "lab.read(pytest.__path__[0])"}
    folder = assignment(
        tmp_path_factory.mktemp("own"), "packages: [numpy, pandas, matplotlib]", checks
    )
    return grade_all(folder, {"lab.py": SOLUTION}, {"work/lab.py": SOLUTION, "work/numpy.py": ""})


@pytest.mark.parametrize("name", PASSING)
def test_packages_work_under_confinement(results, name):
    for result in results:
        assert by_id(result)[name].status == "passed", by_id(result)[name].message
        assert result.notes == ()


def test_the_memory_limit_still_holds(results):
    assert "too much memory" in by_id(results[0])["too_much_memory"].message


def test_another_packages_files_cannot_be_read(results):
    if "landlock" not in results[0].confinement:
        pytest.skip("this machine has no Landlock")
    assert "PermissionError" in by_id(results[0])["no_other_file"].message


def test_random_numbers_are_the_same_on_every_run(results):
    first, second = (by_id(result)["draws"].evidence.seen for result in results)
    assert first == second
    assert "0." in first


def test_a_spawned_worker_has_the_packages(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DISABLE", "fork")
    assignment(tmp_path, "packages: [numpy]", {"arrays": PASSING["arrays"]})
    solution = "import numpy\ndef doubled(values): return numpy.add(values, values)"
    assert grade_all(tmp_path, {"lab.py": solution})[0].has_full_marks


def test_a_package_that_is_not_listed_is_flagged(tmp_path):
    assignment(tmp_path, "packages: [numpy]", {"one": "assert lab.one() == 1"})
    (result,) = grade_all(tmp_path, {"lab.py": "import pandas\ndef one(): return 1"})
    assert result.score == 0
    assert "`packages`" in result.flags[0]
    assert "nor in the standard library or the course's packages" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        ("[no-such-package]", "not installed here.*-m pip install no-such-package"),
        ("['numpy<1']", "and not numpy<1.*pip install 'numpy<1'"),
        ("[math]", "in the standard library"),
        ("[yaml]", "write PyYAML in place of yaml"),
        ("numpy", r"rubric.yaml, line \d+: packages should be a list"),
        ("['--index-url x']", r"line \d+: '--index-url x' is not a package"),
        ("['numpy @ https://example.org/x.whl']", "cannot have an address"),
    ],
)
def test_a_bad_package_stops_the_run(tmp_path, listed, words):
    assignment(tmp_path, f"packages: {listed}", {"one": "assert lab.one() == 1"})
    with pytest.raises(GraderError, match=words):
        grade_all(tmp_path, {"lab.py": ""})


def test_checks_that_import_a_missing_package_say_how_to_install_it(tmp_path):
    assignment(tmp_path, "packages: [no_such_package]", {"one": "pass"}, "import no_such_package")
    with pytest.raises(GraderError, match="pip install no_such_package"):
        catalog.read_folder(tmp_path)
