"""The rubric: points, policies, limits and the seed."""
