"""Runs an instructor's existing tests. The judge uses the parts that need no worker."""
