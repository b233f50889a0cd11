"""TopSpin: a ring puzzle on an array and on a linked list, with a menu game."""

from grader.api import Assignment

from . import classes
from .handout import passages, rules
from .model import Policies, Ring

ASSIGNMENT = Assignment(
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
    passages=passages,
    archive="TopSpin_{name}",
)
