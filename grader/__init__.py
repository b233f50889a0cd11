"""An auto-grader for programming assignments. Checks are written against `grader.api`."""

__version__ = "0.1.0"
