"""Sources that come in a jar, as .txt, or in an archive under another name."""

import gzip

import pytest

from grader.errors import NotGradable
from grader.files.storage import write_tree
from grader.intake import collector
from grader.intake.provided import Provided
from grader.intake.submission import read_submission
from grader.languages.detection import require_source
from tests.corpus.cases import ROOT
from tests.intake.packers import CODE, seven_zipped, tarred, zipped
from tests.week import RIGHT, SATTOLO

STACK, OLD_STACK, NODE = b"public class Stack {}", b"class Stack { int old; }", b"class Node {}"
DOCUMENT = zipped({"[Content_Types].xml": b"", "word/embeddings/a.py": CODE})
LIBRARY = zipped({"Stack.java": OLD_STACK, "Stack.class": b"", "StdOut.java": b"class StdOut {}"})


@pytest.fixture
def folder(tmp_path):
    def read(files, **options):
        write_tree(tmp_path / "sam", files)
        return read_submission(tmp_path / "sam", **options)

    return read


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: tarred(files, "w"), seven_zipped])
@pytest.mark.parametrize("name", ["sam", "sam.txt", "sam.zip.txt", "sam.py", "sam.docx", "sam.jar"])
def test_an_archive_is_read_whatever_its_name(read, folder, name, pack):
    data = pack({"a.py": CODE, "data.csv": b"1"})
    alone = read("alone" + name[3:], data)
    assert (alone.name, alone.files) == ("alone", {"a.py": CODE, "data.csv": b"1"})
    assert folder({name: data}).files == {"sam/a.py": CODE, "sam/data.csv": b"1"}


@pytest.mark.parametrize(("name", "source"), [("a.py.txt", "a.py"), ("A.JAVA.TXT", "A.java")])
def test_a_source_is_read_without_its_txt(read, folder, name, source):
    alone = read(name, CODE)
    assert (alone.name, alone.files) == (name[0], {source: CODE})
    assert folder({name: CODE, "b.py": b"1"}).files == {source: CODE, "b.py": b"1"}


@pytest.mark.parametrize("name", ["old/a.py.txt", "first_try.py.txt"])
def test_a_txt_never_outranks_the_source_itself(folder, name):
    files = {"a.py": CODE, name: CODE + b"# longer"}
    submission = folder(files)
    assert submission.files == files
    assert submission.skipped == (
        f"{name} was left out: other files hold another version of its code.",
    )


def test_a_jar_adds_only_what_the_loose_sources_lack(folder):
    jar = zipped({"Stack.java": OLD_STACK, "Node.java": NODE, "Node.class": b""})
    found = folder({"src/Stack.java": STACK, "hw.jar": jar})
    assert found.files == {"src/Stack.java": STACK, "hw/Node.java": NODE}


def test_a_class_that_has_moved_is_not_taken_from_an_old_jar(folder):
    jar = zipped({"Stack.java": OLD_STACK, "Node.java": NODE})
    files = {"Stack.java": STACK + b"\n" + NODE, "hw.jar": jar}
    assert folder(files).files == files


@pytest.mark.parametrize(
    "other",
    [
        {"lib.jar": zipped({"org/x/Util.java": b"package org.x; class Util {}"})},
        {"lib.jar": zipped({f"{n}.java": b"/" * 900_000 for n in range(3)})},
        {"lib.jar": zipped({"A.class": b""})[:-30]},
        {"report.docx": DOCUMENT},
        {"tool.whl": zipped({"tool.py": CODE, "tool-1.dist-info/WHEEL": b""})},
        {"arrays.npz": zipped({"a.npy": b"1"}), "words.gz": gzip.compress(b"words" * 200)},
    ],
)
def test_a_library_a_document_or_data_stays_as_it_is(folder, other):
    files = {"Stack.java": STACK, **other}
    submission = folder(files)
    assert (submission.files, submission.skipped) == (files, ())


@pytest.mark.parametrize(
    "copy", [{"algs.jar": zipped({"Queue.java": b""})}, {"libs/algs (1).jar": LIBRARY}]
)
def test_a_provided_jar_is_never_the_students_work(folder, copy):
    files = {"Node.java": NODE, **copy}
    assert folder(files, provided=Provided({"lib/algs.jar": LIBRARY})).files == files


def test_the_limit_on_source_holds_for_all_forms_together(folder, monkeypatch):
    monkeypatch.setattr(collector, "MOST_SOURCE_BYTES", 100)
    submission = folder({"a.py": b"#" * 60, "b.py.txt": b"#" * 50})
    assert "b.py" not in submission.files
    assert "b.py.txt was left out: the limit is" in submission.skipped[0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"hw.docx": DOCUMENT, "film.mov": bytes(2**21)}, "came: film.mov, hw.docx."),
        ({"hw.jar": zipped({"A.class": b""})}, "came: hw.jar."),
        ({"hw.zip": zipped({"A.class": b""})}, "came: hw/A.class."),
        ({"hw.rar": b"Rar!", "a.pdf": b""}, "zip or tar. The files that came: a.pdf, hw.rar."),
        ({f"{n}.png": b"" for n in range(9)}, "7.png and more."),
        ({".a.py": CODE}, "All that came is ignored: .a.py."),
        ({}, "It is empty."),
    ],
)
def test_where_nothing_can_be_read_the_files_are_named(folder, files, words):
    with pytest.raises(NotGradable) as refusal:
        require_source(folder(files))
    assert words in str(refusal.value)


@pytest.mark.parametrize("pack", [None, zipped, seven_zipped])
def test_a_class_in_every_form(week, pack):
    files = {
        "al.7z": seven_zipped(RIGHT),
        "bo.smith": zipped(SATTOLO),
        "cy.zip.txt": tarred(RIGHT),
        "di.jar": zipped(SATTOLO),
        **{f"ed/{name}.txt": data for name, data in RIGHT.items()},
        "flo/essay.docx": DOCUMENT,
        "syllabus.docx": DOCUMENT,
    }
    week.write("class", pack(files) if pack else files)
    said = week.batch().text
    right, faulty = "100", "96"
    assert week.finals == {
        "al": right,
        "bo.smith": faulty,
        "cy": right,
        "di": faulty,
        "ed": right,
        "flo": "ungraded",
    }
    assert "The files that came: essay.docx." in said
    assert "syllabus.docx" in said


def test_the_name_of_a_jar_can_name_partners(week):
    week.write("roster.csv", "username\nal\nbo\n")
    week.write("class/JigsawPuzzle_al_bo.jar", zipped(RIGHT))
    week.batch("--roster", "roster.csv")
    assert week.finals == {"al": "100", "bo": "100"}


@pytest.mark.slow
def test_the_commands_tell_a_jar_of_work_from_the_courses(jdk, grader, tmp_path):
    tutorial = read_submission(ROOT / "docs/tutorial").files
    work = zipped(read_submission(ROOT / "docs/tutorial/reference-java").files)
    library = zipped({"BoundedQueue.java": b"public class BoundedQueue {}"})
    write_tree(tmp_path / "lab", {**tutorial, "provided/course.jar": library})
    handed_in = {"al/course.jar": library, "al/hw.jar": work, "bo/course.jar": library}
    write_tree(tmp_path / "class", {**handed_in, "course.jar": library})
    grader("batch", "class", "--assignment", "lab", "--out", "out", "--unconfined")
    rows = (tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[1:4] for row in rows] == [
        ["al", "graded", "100"],
        ["bo", "ungraded", ""],
    ]
    assert "came: course.jar." in grader("check", "class/bo", "--assignment", "lab").stderr
