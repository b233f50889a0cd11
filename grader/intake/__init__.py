"""Intake: who handed in what, read safely into memory."""
