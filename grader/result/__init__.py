"""The result of grading one submission. Every report is made from it alone."""
