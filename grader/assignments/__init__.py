"""The built-in assignments, one folder each. They use `grader.api` and nothing else."""
