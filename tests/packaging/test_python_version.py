"""The starter, the bundle and the official run agree on a version of Python."""

import io
import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from dataclasses import replace

import pytest
import yaml

from grader import catalog
from grader.packaging.gradescope import gradescope_bundle
from tests.corpus import jigsaw
from tests.corpus.cases import below, case

MINE = sysconfig.get_python_version()
# These take the place of the image's programs. `offered` lists what apt-get can install.
PYTHON = """#!/bin/bash
case "$*" in
    *version_info*) exec {real} "$@" ;;
    *"-m venv"*) echo "${{0##*/}}" > "$AUTOGRADER/chosen"; mkdir -p "$3/bin"
                 printf '#!/bin/bash\\n' > "$3/bin/python"; chmod +x "$3/bin/python" ;;
esac
"""
APT_GET = """#!/bin/bash
[[ "$3" != python3.*-venv ]] && exit
grep -qx "$3" "$AUTOGRADER/offered" && cp "$AUTOGRADER/bin/python3" "$AUTOGRADER/bin/${3%-venv}"
"""
ADD_REPOSITORY = '#!/bin/bash\necho python3.98-venv >> "$AUTOGRADER/offered"\n'


@pytest.mark.slow
@pytest.mark.parametrize(("rubric", "named"), [("seed: 5", MINE), ('python: "3.10"', "3.10")])
def test_a_starter_and_a_bundle_name_the_rubrics_python_or_else_their_makers(
    grader, tmp_path, rubric, named
):
    (tmp_path / "course.yaml").write_text(rubric)
    made = grader("init", "jigsaw", "starter", "--rubric", "course.yaml")
    assert f"graded with Python {named}." in made.stdout
    starter = tmp_path / "starter"
    assert yaml.safe_load((starter / ".grader/rubric.yaml").read_text())["python"] == named
    assert f'"python:{named}"' in (starter / ".gitlab-ci.yml").read_text()
    grader("bundle", "gradescope", "--assignment=jigsaw", "--rubric=course.yaml", "--out=a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as bundle:
        assert yaml.safe_load(bundle.read("rubric.yaml"))["python"] == named
        assert f"python=python{named}\n" in bundle.read("setup.sh").decode()


@pytest.mark.parametrize(
    ("minor", "chosen", "is_said"),
    [(97, "python3.97", False), (98, "python3.98", False), (99, None, True), (10, "python3", True)],
)
def test_the_bundle_installs_the_rubrics_python_or_says_that_it_cannot(
    tmp_path, minor, chosen, is_said
):
    rubric = replace(catalog.rubric_in_force(), python=(3, minor))
    data = gradescope_bundle(catalog.find("jigsaw"), rubric, with_java=False)
    zipfile.ZipFile(io.BytesIO(data)).extract("setup.sh", tmp_path)
    (tmp_path / "offered").write_text("python3.97-venv\n")
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "chmod", "cp", "grep", "mkdir"):
        (programs / name).symlink_to(shutil.which(name))
    fakes = {"apt-get": APT_GET, "add-apt-repository": ADD_REPOSITORY}
    for name, text in {**fakes, "python3": PYTHON.format(real=sys.executable)}.items():
        (programs / name).write_text(text)
        (programs / name).chmod(0o755)
    done = subprocess.run(
        [programs / "bash", tmp_path / "setup.sh"],
        env={"PATH": str(programs), "AUTOGRADER": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (f"Python 3.{minor}, which the rubric names, cannot be" in done.stderr) == is_said
    assert done.returncode == (0 if chosen else 1)
    record = tmp_path / "chosen"
    assert (record.read_text().strip() if record.exists() else None) == chosen


@pytest.mark.slow
def test_batch_warns_of_an_older_python_and_otherwise_takes_its_own_for_the_courses(
    grader, tmp_path
):
    unused = below(jigsaw.MAIN, "def root(x):\n    import math\n    return math.cbrt(x)")
    case("ann", "jigsaw", unused).write_to(tmp_path / "class")
    usual = grader("batch", "class", "--out", "out", "--unconfined")
    notes = json.loads((tmp_path / "out/results/ann.json").read_text())["notes"]
    assert (usual.stderr, "cbrt" in str(notes)) == ("", MINE == "3.10")
    (tmp_path / "course.yaml").write_text('python: "3.99"')
    older = grader("batch", "class", "--out", "out", "--rubric", "course.yaml")
    assert f"This is Python {MINE}, but the rubric names 3.99" in older.stderr
    assert older.returncode == usual.returncode
