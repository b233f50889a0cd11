"""TopSpin: a ring puzzle on an array and on a linked list, with a menu game."""

from pathlib import Path

from grader.api import Assignment

from . import classes
from .handout import rules, rulings
from .model import Policies, Ring

ASSIGNMENT = Assignment(
    name="topspin",
    checks=Path(__file__).parent,
    classes=(
        classes.TopSpin,
        classes.InvalidTopSpinException,
        classes.ArrayTopSpin,
        classes.DoublyLinkedNode,
        classes.LLTopSpin,
    ),
    program="TopSpinTester",
    stand_ins={classes.ArrayTopSpin: Ring, classes.LLTopSpin: Ring},
    policies=Policies,
    rules=rules,
    rulings=rulings,
    archive="TopSpin_{name}",
)
