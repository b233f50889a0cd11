"""The sources, laid out as JPlag and compare50 read them: one tree for each language."""

import shutil
from pathlib import Path

from grader import catalog
from grader.batch.output import OutputFolder
from grader.batch.record import Record
from grader.judge.assignment import Assignment
from grader.known_languages import LANGUAGES
from grader.storage import files_under, write_tree


def write_similarity_trees(
    output: OutputFolder, assignment: Assignment, record: Record
) -> list[Path]:
    top = output.path / "similarity"
    shutil.rmtree(top, ignore_errors=True)
    trees = set()
    # Partners share one folder, or they would be the closest match of all.
    for name in {grade.submission for grade in record.grades if grade.submission}:
        sources = files_under(output.sources / name)
        for language in LANGUAGES:
            if own := _in_language(sources, language):
                write_tree(top / language / "submissions" / name, own)
                trees.add(language)
    for language in trees:
        template = files_under(catalog.template_of(assignment, language))
        write_tree(top / language / "base", _in_language(template, language))
    return [top / language for language in sorted(trees)]


def _in_language(files: dict[str, bytes], language: str) -> dict[str, bytes]:
    suffix = LANGUAGES[language].suffix
    return {name: data for name, data in files.items() if name.endswith(suffix) and data.strip()}
