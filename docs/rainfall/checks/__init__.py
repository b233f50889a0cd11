from grader.api import Assignment

ASSIGNMENT = Assignment(modules=("rain",))
