"""An auto-grader. A submission flows through these packages, and imports point the same way:

lms, course -> intake -> languages -> judge <-> sandbox <-> workers -> result -> reports

Checks are written with `grader.api`, which is the only public module.
"""

__version__ = "0.1.0"
