"""A TopSpin class with one of everything that a marker meets. All the people are made up."""

from dataclasses import replace

from grader.intake.zipping import zipped
from tests.corpus import topspin_classes
from tests.corpus.cases import below, case, swap
from tests.lms import gradebooks
from tests.lms.downloads import DUE, IN_TIME, LATE, Upload, blackboard, made_up

GAME = "top_spin_tester.py"
MARKUP = "<img src=x onerror=\"document.title='run'\"></script>"
RUBRIC = f"""
assignments:
  topspin:
    late: {{due: {DUE}}}
    manual:
      design: {{points: 10, rule: Each method does one thing.}}
"""
RIGHT = case("right", "topspin")
SWAPPED = next(one for one in topspin_classes.FAULTY if one.name == "shifts_swapped")
_ASKS = 'ask_choice("Left or right (L/R)? ", ["L", "R"])'
RIDDLE = case("riddle", "topspin", swap(GAME, _ASKS, 'ask_choice("Word? ", ["FEE", "FIE"])[0]'))
WORK = {
    "Alex Sample": SWAPPED,
    "Bea Example": SWAPPED,
    "Cal Instance": case("java", "topspin-java"),
    "Dee Specimen": RIDDLE,
    "Eli Model": case("markup", "topspin", below(GAME, f"# Eli Model wrote {MARKUP}")),
    "Fay Pattern": RIGHT,
    "Gus Mockup": RIGHT,
    "Hal Template": RIGHT,
}
COPIES = "Fay Pattern", "Gus Mockup"
NAMES = [*WORK, "Ivy Draft", "Jo Sketch", "Kim Outline"]
USERS = [made_up(name, place) for place, name in enumerate(NAMES)]
USER = {user.login: user for user in USERS}


def own(work, number):
    """Return the files of a case, with a function that makes them no copy of another's."""
    if work.solution.endswith("java"):
        return work.submission().files
    steps = "".join("    total += 1\n" if bit == "1" else "    pass\n" for bit in f"{number:b}")
    spare = below("board.py", f"def spare(total):\n{steps}    return total")
    return replace(work, edits=(*work.edits, spare)).submission().files


def files(more=()):
    """Return the download, the gradebook and the rubric. `more` has further names and cases.

    Hal is late, Ivy's work came by email under another name, Jo's cannot be read, and Kim has none.
    """
    users = [*USERS, *(made_up(name, len(USERS) + place) for place, (name, _) in enumerate(more))]
    work = WORK | dict(more)
    uploads = [Upload(USER["jsketch"], {"topspin.zip": b"PK, and no more"})]
    for user in users:
        if user.name in work:
            number = 1 if user.name in COPIES else user.user
            time = LATE if user.login == "htemplate" else IN_TIME
            uploads.append(
                Upload(user, {"topspin.zip": zipped(own(work[user.name], number))}, time)
            )
    download = blackboard(uploads) | {"I. Draftt": own(RIGHT, 2)}
    return {
        "class": download,
        "gradebook.csv": gradebooks.blackboard(users),
        "mine.yaml": RUBRIC,
    }
