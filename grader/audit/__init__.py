"""Testing the checks: faults that they must catch, and rewrites that they must allow."""
