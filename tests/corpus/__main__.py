"""Writes sample classes: python -m tests.corpus FOLDER [--misbehaving]"""

import sys
from pathlib import Path

from tests.corpus import jigsaw, misbehaving, topspin_classes, topspin_games

EVERYTHING = [
    *(topspin_classes.RIGHT + topspin_classes.FAULTY + topspin_games.RIGHT + topspin_games.FAULTY),
    *(jigsaw.RIGHT + jigsaw.FAULTY + misbehaving.ALL),
]
DEMO = {
    *("java_style", "protocol", "in_spanish", "spin_stops_at_the_end_of_storage", "shifts_swapped"),
    *("array_does_not_parse", "shift_pops_the_first", "scramble_never_shifts_19"),
    *(
        "one_file",
        "camel_case",
        "sattolo",
        "one_partner_is_missing",
        "solver_matches_printed_digits",
    ),
    *("checker_allows_negative_borders", "public_fields", "endless_loop"),
}

if __name__ == "__main__":
    chosen = [each for each in EVERYTHING if each.name in DEMO]
    if "--misbehaving" in sys.argv:
        chosen = [*misbehaving.ALL, *jigsaw.RIGHT[:3], *topspin_classes.RIGHT[:3]]
    for case in chosen:
        case.write_to(Path(sys.argv[1]) / case.assignment)
