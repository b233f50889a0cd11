"""Grades with an instructor's existing tests, which know nothing of the grader."""
