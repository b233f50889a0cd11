"""The grader beside three ordinary test suites. docs/speed.md has the method and the figures."""
