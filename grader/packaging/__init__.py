"""Builders of the starter repository, the Gradescope bundle and a student's archive."""
