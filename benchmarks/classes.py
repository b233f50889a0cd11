"""Classes of submissions from the test corpus, no two of them alike."""

from codecs import BOM_UTF8
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from tests.corpus import java, jigsaw, topspin_classes, topspin_games
from tests.corpus.cases import Case, case

# The one solution whose names and prompts the baselines follow.
PLAIN = case("plain", "topspin_plain")

RIGHT = {
    # One prints its whole board at every shift, which would measure its own code and not ours.
    "topspin": [
        solution
        for solution in (case("reference", "topspin"), *topspin_classes.RIGHT, *topspin_games.RIGHT)
        if solution.name != "debug_text_made_beforehand"
    ],
    "jigsaw": [case("reference", "jigsaw"), *jigsaw.RIGHT],
}
FAULTY = {"topspin": [*topspin_classes.FAULTY, *topspin_games.FAULTY], "jigsaw": jigsaw.FAULTY}
RIGHT_IN_JAVA = {
    name: [
        case("reference", f"{name}-java"),
        *(solution for solution in java.RIGHT if solution.assignment == name),
    ]
    for name in RIGHT
}


def signed(original: Case, number: int) -> Case:
    """Return the case with a unique comment in every source file, so no cached result applies."""

    def sign(files: dict[str, bytes]) -> None:
        for name, data in files.items():
            if mark := {".py": b"#", ".java": b"//"}.get(Path(name).suffix):
                bom = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
                files[name] = bom + mark + b" Student %d\n" % number + data.removeprefix(bom)

    return replace(original, name=f"s{number:04}", edits=(*original.edits, sign))


def write_class(folder: Path, cases: list[Case], size: int) -> Path:
    for number, original in enumerate(islice(cycle(cases), size)):
        signed(original, number).write_to(folder)
    return folder
