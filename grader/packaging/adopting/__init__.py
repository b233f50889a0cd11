"""Makes an assignment from an instructor's existing tests and a solution to them."""
