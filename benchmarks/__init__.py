"""Benchmarks of the grader against three ordinary test suites. See docs/speed.md."""
