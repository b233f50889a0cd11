"""JUnit: reads a suite, compiles it against a submission, and runs it in the worker."""
