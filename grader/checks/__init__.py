"""What checks are written with. `grader.api` is the front door, and nothing else here is public."""
