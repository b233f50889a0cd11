"""Writes the sources in the layout that JPlag and compare50 read: one tree per language."""

import shutil
from pathlib import Path

from grader import catalog
from grader.batch.output import OutputFolder
from grader.batch.run_file import Record
from grader.contract.notebooks import is_notebook
from grader.files.storage import files_under, write_copies
from grader.files.text import decode
from grader.intake.sources import source_text
from grader.judge.assignment import Assignment, provided_for
from grader.known_languages import LANGUAGES
from grader.languages.outline import count_calls

# JPlag stops if the base code has fewer tokens than its shortest match, which is at most 12. Each
# call or definition is at least one token. The filler is code that no solution contains.
_FEWEST_CALLS = 12
_FILLERS = {
    "python": "def filler(x):\n" + "    assert x\n    del x\n" * 8,
    "java": "class Filler {\n  void filler() {\n" + "    synchronized (this) {}\n" * 8 + "  }\n}\n",
}


def write_similarity_trees(
    output: OutputFolder, assignment: Assignment, record: Record
) -> list[Path]:
    top = output.path / "similarity"
    shutil.rmtree(top, ignore_errors=True)
    trees = set()
    provided = provided_for(assignment)
    # Partners share one folder, or they would be the closest match of all.
    for name in {grade.submission for grade in record.grades if grade.submission}:
        sources = provided.without_copies(files_under(output.sources / name))
        for language in LANGUAGES:
            if own := _in_language(sources, language):
                write_copies(top / language / "submissions" / name, own)
                trees.add(language)
    for language in trees:
        template = files_under(catalog.template_of(assignment, language)) | dict(provided.files)
        write_copies(top / language / "base", _base(_in_language(template, language), language))
    return [top / language for language in sorted(trees)]


def _base(template: dict[str, bytes], language: str) -> dict[str, bytes]:
    """Return the template, with a filler if it is too small for JPlag or compare50 to accept."""
    calls = sum(count_calls(name, decode(data)) for name, data in template.items())
    if calls >= _FEWEST_CALLS:
        return template
    return template | {f"Filler{LANGUAGES[language].suffixes[0]}": _FILLERS[language].encode()}


def _in_language(files: dict[str, bytes], language: str) -> dict[str, bytes]:
    suffixes = LANGUAGES[language].suffixes
    texts = {
        # Those tools read no notebooks.
        f"{name}.py" if is_notebook(name) else name: source_text(name, data)
        for name, data in files.items()
        if name.endswith(suffixes)
    }
    return {name: text.encode() for name, text in texts.items() if text.strip()}
