"""Submissions whose verdict is known: a few whole solutions, and small edits of them."""
