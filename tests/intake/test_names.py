"""Names that are not UTF-8, as plain `unzip` makes of a zip from Windows."""

import json
import os
import sys
import zipfile
from xml.etree import ElementTree

import pytest

from grader.files.storage import files_under, write_tree
from grader.intake.entries import opened
from grader.intake.names import as_text
from tests.intake.packers import CODE, tarred, zipped
from tests.week import RIGHT, SATTOLO

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")


def raw(name, encoding="cp437"):
    return os.fsdecode(name.encode(encoding))


def in_folder(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


@pytest.mark.parametrize("encoding", ["cp437", "latin_1", "utf_8"])
@pytest.mark.parametrize("name", ["José", "Müller/Übung è.py", "Ibáñez"])
def test_a_name_is_read_in_the_likelier_encoding(name, encoding):
    assert as_text(raw(name, encoding)) == name


@pytest.mark.parametrize("source", ["class", "class.tgz"])
def test_names_that_read_alike_stay_apart(tmp_path, source):
    files = {
        raw("é.zip", encoding): encoding.encode() for encoding in ("utf_8", "cp437", "latin_1")
    }
    write_tree(tmp_path, {**in_folder("class", files), "class.tgz": tarred(files)})
    with opened(tmp_path / source) as top:
        found = {entry.name: entry.read() for entry in top.children.values()}
    assert found == {"é.zip": b"utf_8", "é_.zip": b"cp437", "é__.zip": b"latin_1"}


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_class_is_graded_and_exported(week, is_packed):
    files = {
        **in_folder(raw("José Sample/Übung"), SATTOLO),
        raw("José Sample/größe.py"): b"#" * 2**21,
        raw("Zoë Model.zip", "latin_1"): zipped(RIGHT),
        raw("René Draft/résumé.pdf"): b"",
        raw("Inés.zip"): b"damaged",
        raw("stray é.py"): CODE,
    }
    source = raw("clé.tgz" if is_packed else "clé")
    week.write(source, tarred(files) if is_packed else files)
    week.write(raw("out/overrides/Zoë Model/añadido.py"), CODE)
    people = ["José Sample", "Zoë Model", "René Draft"]
    rows = [f"{name},{number},A,\n" for number, name in enumerate(people, 1)]
    week.write("gradebook.csv", "".join(["Student,ID,Section,Lab (7)\n", *rows]))
    graded = week.batch("--roster", "gradebook.csv", source=source)
    assert graded.status == 1, graded.text
    assert {row["submission"]: row["score"] for row in week.rows.values()} == {
        "José Sample": "96",
        "Zoë Model": "100",
        "René Draft": "",
        "Inés": "",
    }
    for name in ("größe.py", "résumé.pdf", "stray é.py", "añadido.py"):
        assert name in week.report
    exported = week.export("canvas", "--points", "100")
    assert exported.status == 0, exported.text
    assert "José Sample,1,A,96" in (week.folder / "upload.csv").read_text("utf-8-sig")
    written = files_under(week.out)
    assert any("Übung" in name for name in written)
    assert not any(b"\\udc" in data for data in written.values())


@pytest.mark.slow
def test_check_and_pack_give_clean_names(grader, tmp_path):
    folder = tmp_path / raw("José")
    write_tree(folder, in_folder(raw("Übung"), SATTOLO))
    said = {
        form: grader("check", folder, "--format", form, GITHUB_WORKSPACE=str(tmp_path))
        for form in ("text", "json", "junit", "github", "gradescope")
    }
    assert [done.returncode for done in said.values()] == [1, 1, 1, 1, 0]
    assert json.loads(said["json"].stdout)["submission"] == "José"
    assert ElementTree.fromstring(said["junit"].stdout).find(".//failure") is not None
    assert "file=José/Übung/" in said["github"].stdout
    assert not any("\\udc" in done.stdout for done in said.values())
    assert grader("pack", "--name", "Jo", cwd=folder).returncode == 0
    (archive,) = folder.glob("*.zip")
    assert {name.split("/")[0] for name in zipfile.ZipFile(archive).namelist()} == {"Übung"}
