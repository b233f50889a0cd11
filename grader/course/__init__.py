"""A class: who is in it, whose work is whose, and what is laid over the results."""
