"""What the judge must know of a language: how to get a submission ready, and how to read it."""
