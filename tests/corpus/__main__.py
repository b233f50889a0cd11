"""Writes sample classes: python -m tests.corpus FOLDER"""

import sys
from pathlib import Path

from grader.intake.zipping import zipped
from tests.corpus import jigsaw, misbehaving, topspin_classes, topspin_games
from tests.lms.downloads import DUE, IN_TIME, LATE, Upload, blackboard, made_up

EVERYTHING = [
    *(topspin_classes.RIGHT + topspin_classes.FAULTY + topspin_games.RIGHT + topspin_games.FAULTY),
    *(jigsaw.RIGHT + jigsaw.FAULTY + misbehaving.ALL),
]
TOPSPIN_DEMO = {
    *("java_style", "protocol", "in_spanish", "spin_stops_at_the_end_of_storage", "shifts_swapped"),
    *("array_does_not_parse", "shift_pops_the_first", "scramble_never_shifts_19"),
}
# Made-up students, each with the case that they hand in.
JIGSAW_DEMO = {
    "Alex Sample": "one_file",
    "Bea Example": "sattolo",
    "Cal Instance": "camel_case",
    "Dee Specimen": "sattolo",
    "Eli Model": "solver_matches_printed_digits",
    "Fay Pattern": "checker_allows_negative_borders",
    "Gus Mockup": "sattolo",
    "Hal Template": "public_fields",
    "Ivy Draft": "solver_matches_printed_digits",
    "Jo Sketch": "one_partner_is_missing",
    "Kim Outline": "endless_loop",
}
JIGSAW_RUBRIC = f"""\
assignments:
  jigsaw:
    late:
      due: {DUE}
    manual:
      comments: {{points: 5, rule: "Comments say why, where the code cannot."}}
"""


def write_jigsaw_class(folder):
    """Write a Blackboard download with a pair, a late one, a broken one and a missing one."""
    by_name = {each.name: each for each in EVERYTHING if each.assignment == "jigsaw"}
    names = [*JIGSAW_DEMO, "Lou Trial", "Max Proxy", "Nia Token"]
    people = {name: made_up(name, number) for number, name in enumerate(names)}
    uploads = []
    for name, case in JIGSAW_DEMO.items():
        stem = "JigsawPuzzle_Sample_Trial" if name == "Alex Sample" else "jigsaw"
        files = {f"{stem}.zip": zipped(by_name[case].submission().files)}
        uploads.append(Upload(people[name], files, LATE if name == "Hal Template" else IN_TIME))
    uploads.append(Upload(people["Max Proxy"], {"jigsaw.zip": b"PK, and no more"}))
    (folder / "jigsaw.zip").write_bytes(zipped(blackboard(uploads)))
    rows = [f"{each.login},{each.name},{'AB'[each.user % 2]}\n" for each in people.values()]
    (folder / "roster.csv").write_text("".join(["username,name,section\n", *rows]))
    (folder / "rubric.yaml").write_text(JIGSAW_RUBRIC)


if __name__ == "__main__":
    top = Path(sys.argv[1])
    chosen = [each for each in EVERYTHING if each.name in TOPSPIN_DEMO]
    for case in chosen:
        case.write_to(top / case.assignment)
    write_jigsaw_class(top)
