"""Classes of submissions from the test corpus, no two of them alike."""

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
        each
        for each in (case("reference", "topspin"), *topspin_classes.RIGHT, *topspin_games.RIGHT)
        if each.name != "debug_text_made_beforehand"
    ],
    "jigsaw": [case("reference", "jigsaw"), *jigsaw.RIGHT],
}
FAULTY = {"topspin": [*topspin_classes.FAULTY, *topspin_games.FAULTY], "jigsaw": jigsaw.FAULTY}
RIGHT_IN_JAVA = {
    name: [case("reference", f"{name}-java"), *(x for x in java.RIGHT if x.assignment == name)]
    for name in RIGHT
}


def signed(original: Case, number: int) -> Case:
    """Give every source file a comment of its own, so that no stored result could fit."""

    def sign(files: dict[str, bytes]) -> None:
        for name, data in files.items():
            if mark := {".py": b"#", ".java": b"//"}.get(Path(name).suffix):
                bom = data[:3] * data.startswith(b"\xef\xbb\xbf")
                files[name] = bom + mark + b" Student %d\n" % number + data.removeprefix(bom)

    return replace(original, name=f"s{number:04}", edits=(*original.edits, sign))


def write_class(folder: Path, cases: list[Case], size: int) -> Path:
    for number, each in enumerate(islice(cycle(cases), size)):
        signed(each, number).write_to(folder)
    return folder
