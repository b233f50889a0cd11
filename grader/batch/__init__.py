"""Grading many submissions at once."""
