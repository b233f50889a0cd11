"""Reads one hand-in from a folder or an archive, safely and within limits."""
