"""Exports an output folder: grades to upload, feedback, and sources to compare."""
